#include "core/solvers/kernel_tiles.h"

#include <algorithm>

#include "core/linalg/blas.h"

namespace bochner {
namespace {

constexpr Index kFloatTileSide = 192;

/// A term's inputs, centred and in its own units.
Matrix scaledFor(const KernelTerm& term, const Rows& rows) {
  Matrix x = (term.directions ? Rows(term.directions->project(rows)) : rows).dense();
  x.rowwise() -= x.colwise().mean().eval();
  return x * (term.recipe().scale / term.lengthScale);
}

bool suitsFloats(const Kernel& kernel, const Rows& rows) {
  return !rows.isSparse() && std::ranges::all_of(kernel.terms(), [](const KernelTerm& term) {
    return term.shape->recipe != nullptr && term.recipe().decay != Recipe::Decay::ByFormula;
  });
}

/// ‖x − y‖² = ‖x‖² + ‖y‖² − 2x·y is quicker for many inputs, but its rounding error grows with
/// ‖x‖². A kernel that has a cusp at 0 would also magnify that error.
bool suitsProduct(const Recipe& recipe, const Matrix& centred) {
  constexpr Index kFewestInputs = 12;
  constexpr double kLargestMeanSquare = 20;
  constexpr double kLargestSquare = 1000;
  const Vector squares = centred.rowwise().squaredNorm();
  return recipe.fold == simd::Fold::SumOfSquares && centred.cols() >= kFewestInputs &&
         (recipe.decay == Recipe::Decay::Exponential || recipe.linear == 1) &&
         squares.mean() < kLargestMeanSquare && squares.maxCoeff() < kLargestSquare;
}

}  // namespace

KernelTiles::KernelTiles(Kernel kernel, const Rows& rows, Precision precision)
    : kernel_(std::move(kernel)), rows_(rows), blocks_{rows.rows(), kernel_.tileSide(rows)} {
  if (precision == Precision::Double || !suitsFloats(kernel_, rows)) return;
  // A float holds a position to 1e-7 of its size, which must stay a tiny part of the length scale.
  constexpr double kFarthest = 100;
  std::vector<Matrix> inputs;
  for (const KernelTerm& term : kernel_.terms()) {
    if (inputs.emplace_back(scaledFor(term, rows)).cwiseAbs().maxCoeff() > kFarthest) return;
  }
  blocks_.blockSize = kFloatTileSide;
  for (std::size_t t = 0; t < inputs.size(); ++t)
    floatTerms_.push_back(inFloats(kernel_.terms()[t], inputs[t]));
}

KernelTiles::FloatTerm KernelTiles::inFloats(const KernelTerm& term, const Matrix& x) const {
  FloatTerm floats{term.recipe(), static_cast<float>(term.amplitude * term.amplitude), {}, {}};
  const bool byProduct = suitsProduct(floats.recipe, x);
  for (Index b = 0; b < blocks_.count(); ++b) {
    const MatrixOf<float> block = rowsOf(x, blocks_[b]).cast<float>();
    if (!byProduct) {
      floats.blocks.push_back(block);
      continue;
    }
    // The product of (x, ‖x‖², 1) and (−2y, 1, ‖y‖²) is ‖x − y‖².
    const auto ones = Eigen::VectorXf::Ones(block.rows());
    floats.blocks.emplace_back(block.rows(), block.cols() + 2) << block,
        block.rowwise().squaredNorm(), ones;
    floats.rightBlocks.emplace_back(block.rows(), block.cols() + 2) << -2 * block, ones,
        block.rowwise().squaredNorm();
  }
  return floats;
}

void KernelTiles::fill(Index down, Index across, MatrixOf<float>& tile,
                       MatrixOf<float>& scratch) const {
  for (const FloatTerm& term : floatTerms_) {
    const bool first = &term == floatTerms_.data();
    MatrixOf<float>& values = first ? tile : scratch;
    values.resize(tile.rows(), tile.cols());
    const Recipe& recipe = term.recipe;
    if (term.rightBlocks.empty()) {
      simd::foldPairs(recipe.fold, simd::viewOf(term.blocks[down]),
                      simd::viewOf(term.blocks[across]), 1, simd::viewOf(values));
    } else {
      blas::multiply(blas::Product::ABt, term.blocks[down], term.rightBlocks[across], values);
      if (recipe.decay == Recipe::Decay::OfRoot) values = values.cwiseMax(0);
    }
    if (recipe.decay == Recipe::Decay::Exponential) simd::negativeExp(simd::viewOf(values));
    if (recipe.decay == Recipe::Decay::OfRoot)
      simd::polynomialTimesExpOfRoot(simd::viewOf(values), static_cast<float>(recipe.linear),
                                     static_cast<float>(recipe.quadratic));
    if (!first) {
      tile += term.variance * values;
    } else if (term.variance != 1) {
      tile *= term.variance;
    }
  }
}

void KernelTiles::fill(Index down, Index across, Matrix& tile, Matrix& /*scratch*/) const {
  kernel_.evaluate(rows_.block(blocks_[down]), rows_.block(blocks_[across]), tile);
}

// The blocks are dealt into bands. As in a round-robin tournament, round r pairs each band a with
// band r − a, so that no band is in two pairs of one round.
template <class Visit>
void KernelTiles::forEachTile(const Execution& execution, const Visit& visit) const {
  const Index bands = std::clamp<Index>(blocks_.count() / 3, 1, kMostThreads);
  const auto visitPair = [&](Index a, Index b, auto tile) {
    auto scratch = tile;
    for (Index across = startOfPart(blocks_.count(), b, bands);
         across < startOfPart(blocks_.count(), b + 1, bands); ++across) {
      const Index past = std::min(startOfPart(blocks_.count(), a + 1, bands), across + 1);
      for (Index down = startOfPart(blocks_.count(), a, bands); down < past; ++down) {
        execution.checkStop();
        tile.resize(blocks_[down].size, blocks_[across].size);
        fill(down, across, tile, scratch);
        visit(blocks_[down], blocks_[across], tile);
      }
    }
  };
  for (Index round = 0; round < bands; ++round) {
    execution.quiet().forEach(bands, [&](Index a, int) {
      const Index b = (round + bands - a) % bands;
      if (a > b) return;
      floatTerms_.empty() ? visitPair(a, b, Matrix()) : visitPair(a, b, MatrixOf<float>());
    });
  }
}

Matrix KernelTiles::times(const Matrix& v, const Execution& execution) const {
  // Columns of unit size neither overflow nor vanish in single precision.
  const RowVector sizes = v.cwiseAbs().colwise().maxCoeff().cwiseMax(1e-300);
  const Matrix unit = v.array().rowwise() / sizes.array();
  Matrix product = Matrix::Zero(v.rows(), v.cols());
  forEachTile(execution, [&]<class Real>(Block down, Block across, const MatrixOf<Real>& tile) {
    const auto add = [&](blas::Product kind, Block from, Block to) {
      const MatrixOf<Real> factor = rowsOf(unit, from).template cast<Real>();
      MatrixOf<Real> part(to.size, v.cols());
      blas::multiply(kind, tile, factor, part);
      rowsOf(product, to) += part.template cast<double>();
    };
    add(blas::Product::AB, across, down);
    if (down.begin != across.begin) add(blas::Product::AtB, down, across);
  });
  return product * sizes.asDiagonal();
}

std::vector<std::vector<Index>> KernelTiles::nearestEarlierRows(Index count,
                                                                const Execution& execution) const {
  // Each row has a heap of (value, row), with the least value on top.
  using Entry = std::pair<float, std::int32_t>;
  constexpr Entry kEmpty{-INFINITY, -1};
  std::vector<Entry> heaps(rows_.rows() * count, kEmpty);
  forEachTile(execution, [&](Block down, Block across, const auto& tile) {
    for (Index j = 0; j < across.size; ++j) {
      const std::span heap = std::span(heaps).subspan((across.begin + j) * count, count);
      const Index earlier = down.begin == across.begin ? j : down.size;
      if (earlier == 0 || tile.col(j).head(earlier).maxCoeff() <= heap[0].first) continue;
      for (Index i = 0; i < earlier; ++i) {
        if (!(tile(i, j) > heap[0].first)) continue;
        std::ranges::pop_heap(heap, std::greater());
        heap.back() = {static_cast<float>(tile(i, j)), static_cast<std::int32_t>(down.begin + i)};
        std::ranges::push_heap(heap, std::greater());
      }
    }
  });
  std::vector<std::vector<Index>> neighbours(rows_.rows());
  for (Index k = 0; k < std::ssize(heaps); ++k) {
    if (heaps[k] != kEmpty) neighbours[k / count].push_back(heaps[k].second);
  }
  return neighbours;
}

double KernelTiles::flopsPerValue(const Kernel& kernel, const Rows& rows, Precision precision) {
  return kernel.flopsPerValue(rows) *
         (precision == Precision::Single && suitsFloats(kernel, rows) ? 0.45 : 1);
}

}  // namespace bochner
