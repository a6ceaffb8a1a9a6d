#include "core/linalg/wave_pass.h"

#include <numeric>

#include <hwy/aligned_allocator.h>

namespace bochner {
namespace {

constexpr Index kRows = simd::WaveTile::kRows;
constexpr Index kChunk = simd::WaveTile::kChunk;

bool isSparseFlag(const Eigen::Ref<const Vector>& input) {
  return (input.array() == 0 || input.array() == 1).all() && input.mean() < 0.5;
}

/// Where a tile keeps a column of Z.
Index packedPosition(Index column) {
  const Index draw = column / 2;
  return (2 * (draw / kChunk) + column % 2) * kChunk + draw % kChunk;
}

}  // namespace

WavePass::Floats WavePass::zeros(Index count) {
  Floats floats = hwy::AllocateAligned<float>(count);
  if (!floats) throw std::bad_alloc();
  std::fill_n(floats.get(), count, 0.0F);
  return floats;
}

WavePass::WavePass(const ConstMatrixRef& rows, const Matrix& frequencies,
                   const Execution& execution)
    : rows_(rows.rows()),
      inputs_(rows.cols()),
      draws_(frequencies.cols()),
      chunks_(Partition{draws_, kChunk}.count()),
      frequencies_(zeros(chunks_ * inputs_ * kChunk)) {
  std::vector<char> isFlag(inputs_);
  execution.forEach(inputs_, [&](Index m, int) { isFlag[m] = isSparseFlag(rows.col(m)) ? 1 : 0; });
  std::vector<Index> order(inputs_);
  std::iota(order.begin(), order.end(), 0);
  denseInputs_ =
      std::stable_partition(order.begin(), order.end(), [&](Index m) { return isFlag[m] == 0; }) -
      order.begin();

  for (Index j = 0; j < frequencies.cols(); ++j) {
    for (Index m = 0; m < inputs_; ++m) {
      frequencies_[(j / kChunk * inputs_ + m) * kChunk + j % kChunk] =
          static_cast<float>(frequencies(order[m], j));
    }
  }
  packRows(rows, order, execution);
}

void WavePass::packRows(const ConstMatrixRef& rows, const std::vector<Index>& order,
                        const Execution& execution) {
  const Partition blocks{rows_, 1024};
  const auto forEachFlag = [&](Block block, const auto& visit) {
    for (Index m = denseInputs_; m < inputs_; ++m) {
      const double* values = rows.col(order[m]).data();
      for (Index i = block.begin; i < block.end(); ++i) {
        if (values[i] != 0) visit(i, m);
      }
    }
  };
  dense_ = largeMatrix<float>(denseInputs_, rows_ + kRows);
  dense_.rightCols(kRows).setZero();
  flagsBegin_.assign(rows_ + kRows + 1, 0);
  execution.forEachBlock(blocks, [&](Block block, int) {
    for (Index m = 0; m < denseInputs_; ++m) {
      columnsOf(dense_, block).row(m) = rowsOf(rows, block).col(order[m]).cast<float>();
    }
    forEachFlag(block, [&](Index i, Index) { ++flagsBegin_[i]; });
  });
  // Each row's list is filled from its end, which leaves the position of its beginning.
  std::partial_sum(flagsBegin_.begin(), flagsBegin_.end(), flagsBegin_.begin());
  flags_.resize(flagsBegin_.back());
  execution.forEachBlock(blocks, [&](Block block, int) {
    forEachFlag(block,
                [&](Index i, Index m) { flags_[--flagsBegin_[i]] = static_cast<std::int32_t>(m); });
  });
}

Index WavePass::packedColumns() const {
  return 2 * chunks_ * kChunk;
}

simd::WaveTile WavePass::tileFor(Index outputs) const {
  return {.chunks = chunks_,
          .denseInputs = denseInputs_,
          .inputs = inputs_,
          .outputs = outputs,
          .frequencies = frequencies_.get(),
          .flags = flags_.data()};
}

void WavePass::addRows(simd::WaveTile tile, Block rows, const MatrixOf<float>& offsets) const {
  MatrixOf<float> tileOffsets = MatrixOf<float>::Zero(kRows, tile.outputs);
  tile.offsets = tileOffsets.data();
  for (Index row = rows.begin; row < rows.end(); row += kRows) {
    tile.rows = std::min(kRows, rows.end() - row);
    tile.dense = dense_.data() + row * denseInputs_;
    tile.flagsBegin = &flagsBegin_[row];
    if (offsets.size() > 0) tileOffsets.topRows(tile.rows) = offsets.middleRows(row, tile.rows);
    simd::addWaveProduct(tile);
  }
}

Matrix WavePass::operator()(const Matrix& v, const Matrix& offsets,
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
      packed[output * packedSize + packedPosition(c)] = static_cast<float>(v(c, output) / unit);
  }

  const MatrixOf<float> narrowOffsets = (offsets / unit).cast<float>();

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
    addRows(tile, block, narrowOffsets);
    auto sums = MatrixOf<float>::Map(worker.sums.get(), packedSize, outputs);
    worker.total += sums.cast<double>();
    sums.setZero();
  });

  Matrix product = Matrix::Zero(v.rows(), outputs);
  for (const Worker& worker : workers) {
    for (Index c = 0; worker.sums && c < v.rows(); ++c)
      product.row(c) += unit * worker.total.row(packedPosition(c));
  }
  return product;
}

Matrix WavePass::groupSums(Index groupRows, const ConstMatrixRef& u) const {
  const Partition groups{rows_, groupRows};
  const MatrixOf<float> offsets = u.cast<float>();
  simd::WaveTile tile = tileFor(u.cols());
  const Floats packed = zeros(packedColumns() * u.cols());
  const Floats scratch = zeros(tile.scratchSize());
  tile.sums = packed.get();
  tile.scratch = scratch.get();
  auto sums = MatrixOf<float>::Map(packed.get(), packedColumns(), u.cols());
  Matrix all(2 * draws_, groups.count() * u.cols());
  for (Index g = 0; g < groups.count(); ++g) {
    addRows(tile, groups[g], offsets);
    for (Index output = 0; output < u.cols(); ++output) {
      for (Index c = 0; c < all.rows(); ++c)
        all(c, g * u.cols() + output) = sums(packedPosition(c), output);
    }
    sums.setZero();
  }
  return all;
}

double WavePass::operationsPerWave(const ConstMatrixRef& rows) {
  constexpr double kForTheWaves = 21;
  const auto sample = rows.topRows(std::min<Index>(rows.rows(), 256));
  double operations = kForTheWaves + kOperationsPerOutput;
  for (Index m = 0; m < rows.cols(); ++m)
    operations += isSparseFlag(sample.col(m)) ? sample.col(m).mean() : 2;
  return operations;
}

}  // namespace bochner
