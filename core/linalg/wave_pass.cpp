#include "core/linalg/wave_pass.h"

#include <array>
#include <numeric>
#include <span>
#include <utility>

#include <hwy/aligned_allocator.h>

namespace bochner {
namespace {

constexpr Index kRows = simd::WaveTile::kRows;
constexpr Index kChunk = simd::WaveTile::kChunk;

/// The share of an input's values that are not 0, judged by the first rows.
double densityOf(const ConstMatrixRef& rows, Index input) {
  const Index sample = std::min<Index>(rows.rows(), 128);
  return static_cast<double>((rows.col(input).head(sample).array() != 0).count()) /
         static_cast<double>(sample);
}
constexpr double kLeastDensity = 0.5;  // An input with less is sparse.

}  // namespace

WavePass::Floats WavePass::zeros(Index count) {
  Floats floats = hwy::AllocateAligned<float>(count);
  if (!floats) throw std::bad_alloc();
  std::fill_n(floats.get(), count, 0.0F);
  return floats;
}

WavePass::WavePass(const ConstMatrixRef& rows, const Matrix& frequencies, const RowVector& phases,
                   double amplitude, const Execution& execution)
    : rows_(rows.rows()),
      inputs_(rows.cols()),
      draws_(frequencies.cols()),
      columnsPerDraw_(phases.size() > 0 ? 1 : 2),
      chunks_(Partition{draws_, kChunk}.count()),
      amplitude_(amplitude),
      frequencies_(zeros(chunks_ * (inputs_ + 1) * kChunk)) {
  std::vector<Index> order(inputs_);
  std::iota(order.begin(), order.end(), 0);
  denseInputs_ =
      std::stable_partition(order.begin(), order.end(),
                            [&](Index m) { return densityOf(rows, m) >= kLeastDensity; }) -
      order.begin();

  for (Index j = 0; j < frequencies.cols(); ++j) {
    float* packed = &frequencies_[j / kChunk * (inputs_ + 1) * kChunk + j % kChunk];
    for (Index m = 0; m < inputs_; ++m)
      packed[m * kChunk] = static_cast<float>(frequencies(order[m], j));
    if (phases.size() > 0) packed[inputs_ * kChunk] = static_cast<float>(phases(j));
  }
  packRows(rows, order, execution);
}

void WavePass::packRows(const ConstMatrixRef& rows, const std::vector<Index>& order,
                        const Execution& execution) {
  constexpr Index kBlockRows = 1024;
  const Partition blocks{rows_, kBlockRows};
  dense_ = largeMatrix<float>(denseInputs_, rows_ + kRows);
  dense_.rightCols(kRows).setZero();
  entriesOfBlock_.resize(blocks.count());
  entriesOfRow_.resize(rows_ + kRows);
  Matrix reaches = Matrix::Zero(inputs_, blocks.count());
  // A block's inputs are read once, a column at a time. Their entries are then sorted by row.
  std::vector<std::vector<std::pair<Index, Entry>>> unsorted(execution.threads());
  execution.forEach(blocks.count(), [&](Index b, int worker) {
    const Block block = blocks[b];
    for (Index m = 0; m < denseInputs_; ++m) {
      const auto values = Vector::Map(rows.col(order[m]).data() + block.begin, block.size);
      columnsOf(dense_, block).row(m) = values.cast<float>();
      reaches(order[m], b) = values.cwiseAbs().maxCoeff();
    }
    std::vector<std::pair<Index, Entry>> found = std::move(unsorted[worker]);
    found.clear();
    std::array<Index, kBlockRows> places;
    std::array<Index, kBlockRows> sizes{};
    for (Index m = denseInputs_; m < inputs_; ++m) {
      const double* values = rows.col(order[m]).data() + block.begin;
      // This loop has no branch, as the processor could not predict one.
      Index count = 0;
      for (Index i = 0; i < block.size; ++i) {
        places[count] = i;
        count += std::abs(values[i]) > 0 ? 1 : 0;
      }
      for (const Index i : std::span(places).first(count)) {
        found.push_back({i, {static_cast<std::int32_t>(m), static_cast<float>(values[i])}});
        ++sizes[i];
        reaches(order[m], b) = std::max(reaches(order[m], b), std::abs(values[i]));
      }
    }
    std::vector<Entry>& entries = entriesOfBlock_[b];
    entries.resize(found.size());
    std::exclusive_scan(sizes.begin(), sizes.end(), places.begin(), Index{0});
    for (Index i = 0; i < block.size; ++i)
      entriesOfRow_[block.begin + i] = std::span(entries).subspan(places[i], sizes[i]);
    for (const auto& [row, entry] : found) entries[places[row]++] = entry;
    unsorted[worker] = std::move(found);
  });
  reach_ = reaches.rowwise().maxCoeff();
}

Index WavePass::packedColumns() const {
  return 2 * chunks_ * kChunk;
}

Index WavePass::packedPosition(Index column) const {
  const Index draw = column / columnsPerDraw_;
  return (2 * (draw / kChunk) + column % columnsPerDraw_) * kChunk + draw % kChunk;
}

void WavePass::unpack(const float* packed, Index panelStride, float* out) const {
  const auto amplitude = static_cast<float>(amplitude_);
  for (Index first = 0; first < draws_; first += kChunk, packed += 2 * panelStride) {
    const Index count = std::min(kChunk, draws_ - first);
    if (columnsPerDraw_ == 1) {
      for (Index j = 0; j < count; ++j) *out++ = amplitude * packed[j];
      continue;
    }
    for (Index j = 0; j < count; ++j) {
      *out++ = amplitude * packed[j];
      *out++ = amplitude * packed[panelStride + j];
    }
  }
}

simd::WaveTile WavePass::tileFor(Index outputs) const {
  return {.chunks = chunks_,
          .denseInputs = denseInputs_,
          .inputs = inputs_,
          .outputs = outputs,
          .frequencies = frequencies_.get()};
}

void WavePass::addRows(simd::WaveTile tile, Block rows, const ConstRefOf<float>& offsets) const {
  MatrixOf<float> tileOffsets = MatrixOf<float>::Zero(kRows, tile.outputs);
  tile.offsets = tileOffsets.data();
  for (Index row = rows.begin; row < rows.end(); row += kRows) {
    tile.rows = std::min(kRows, rows.end() - row);
    tile.dense = dense_.data() + row * denseInputs_;
    tile.entries = &entriesOfRow_[row];
    if (offsets.size() > 0)
      tileOffsets.topRows(tile.rows) = offsets.middleRows(row - rows.begin, tile.rows);
    simd::addWaveProduct(tile);
  }
}

Matrix WavePass::normalProduct(const Matrix& v, const Matrix& offsets,
                               const Execution& execution) const {
  const Index outputs = v.cols();
  const Index packedSize = packedColumns();
  // The values may lie outside a float's range.
  const double unit =
      std::max({v.cwiseAbs().maxCoeff(), offsets.size() == 0 ? 0 : offsets.cwiseAbs().maxCoeff(),
                std::numeric_limits<double>::min()});
  const Floats packed = zeros(packedSize * outputs);
  for (Index output = 0; output < outputs; ++output) {
    for (Index c = 0; c < v.rows(); ++c)
      packed[output * packedSize + packedPosition(c)] =
          static_cast<float>(amplitude_ * v(c, output) / unit);
  }

  const MatrixOf<float> narrowOffsets = offsets.size() > 0
                                            ? MatrixOf<float>((offsets / unit).cast<float>())
                                            : MatrixOf<float>(rows_, 0);

  struct Worker {
    Matrix total;
    Floats sums;
    Floats scratch;
  };
  std::vector<Worker> workers(execution.threads());
  const Index tilesPerBlock =
      std::clamp<Index>(400'000 / (chunks_ * (denseInputs_ + 20 + 4 * outputs)), 1, 256);
  execution.forEachBlock({rows_, kRows * tilesPerBlock}, [&](Block block, int index) {
    Worker& worker = workers[index];
    simd::WaveTile tile = tileFor(outputs);
    if (!worker.sums)
      worker = {Matrix::Zero(packedSize, outputs), zeros(packedSize * outputs),
                zeros(tile.scratchSize())};
    tile.v = packed.get();
    tile.sums = worker.sums.get();
    tile.scratch = worker.scratch.get();
    addRows(tile, block, rowsOf(narrowOffsets, block));
    auto sums = MatrixOf<float>::Map(worker.sums.get(), packedSize, outputs);
    worker.total += sums.cast<double>();
    sums.setZero();
  });

  Matrix product = Matrix::Zero(v.rows(), outputs);
  for (const Worker& worker : workers) {
    for (Index c = 0; worker.sums && c < v.rows(); ++c)
      product.row(c) += amplitude_ * unit * worker.total.row(packedPosition(c));
  }
  return product;
}

void WavePass::write(Block rows, RefOf<float> out) const {
  simd::WaveTile tile = tileFor(0);
  const Floats scratch = zeros(tile.scratchSize());
  tile.scratch = scratch.get();
  const Partition tiles{rows.size, kRows};
  for (Index t = 0; t < tiles.count(); ++t) {
    const Block some = tiles[t];
    addRows(tile, {rows.begin + some.begin, some.size}, MatrixOf<float>());
    for (Index i = 0; i < some.size; ++i)
      unpack(&scratch[i * kChunk], kRows * kChunk, out.col(some.begin + i).data());
  }
}

// The signs are the first output, whose sums start again with each group. The targets are the rest.
Matrix WavePass::sketch(Block rows, Index groupRows, const MatrixOf<float>& signsAndTargets,
                        RefOf<float> out) const {
  simd::WaveTile tile = tileFor(signsAndTargets.cols());
  const Floats packed = zeros(packedColumns() * tile.outputs);
  const Floats scratch = zeros(tile.scratchSize());
  tile.sums = packed.get();
  tile.scratch = scratch.get();
  const Partition groups{rows.size, groupRows};
  for (Index g = 0; g < groups.count(); ++g) {
    addRows(tile, {rows.begin + groups[g].begin, groups[g].size},
            rowsOf(signsAndTargets, groups[g]));
    unpack(tile.sums, kChunk, out.col(g).data());
    std::fill_n(tile.sums, packedColumns(), 0.0F);
  }
  MatrixOf<float> rightSide(columns(), tile.outputs - 1);
  for (Index c = 0; c < rightSide.cols(); ++c)
    unpack(tile.sums + (1 + c) * packedColumns(), kChunk, rightSide.col(c).data());
  return rightSide.cast<double>();
}

double WavePass::operationsPerWave(const ConstMatrixRef& rows) {
  constexpr double kForTheWaves = 21;
  double operations = kForTheWaves + kOperationsPerOutput;
  for (Index m = 0; m < rows.cols(); ++m) {
    const double density = densityOf(rows, m);
    operations += density < kLeastDensity ? 2 * density : 2;
  }
  return operations;
}

}  // namespace bochner
