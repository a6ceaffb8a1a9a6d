#include "core/linalg/rounded_gram.h"

#include <cmath>
#include <limits>
#include <vector>

#include "core/linalg/blas.h"
#include "core/linalg/rounded_rows.h"
#include "core/linalg/symmetric.h"

namespace bochner {
namespace {

using simd::RoundedRows;

/// Adds up ZᵀZ and Zᵀy, a batch of rows at a time. The threads first share out the batch's rows, to
/// make and round them, and then the tiles of ZᵀZ.
class RoundedAccumulator {
 public:
  RoundedAccumulator(const TransposedRowMaker& makeRows, Index columns,
                     const ConstMatrixRef& targets, Index leastRows, const Execution& execution)
      : makeRows_(makeRows),
        targets_(targets),
        execution_(execution.quiet()),
        unit_(std::max(targets.cwiseAbs().maxCoeff(), std::numeric_limits<double>::min())),
        partRows_((targets.rows() - 1) / Partition{targets.rows(), RoundedRows::kMostRows}.count() +
                  1),
        blockRows_(partRows_ * Partition{std::min(leastRows, targets.rows()), partRows_}.count()),
        gram_(zeroSymmetric(columns, execution)),
        squaredErrors_(Vector::Zero(columns)),
        workers_(execution.threads()) {}

  Index batchRows() const {
    constexpr Index kRowsPerThread = 1536;
    return execution_.threads() * blockRows_ * std::max<Index>(kRowsPerThread / blockRows_, 1);
  }

  void add(Block batch) {
    parts_.resize(Partition{batch.size, partRows_}.count());
    execution_.forEachBlock({batch.size, blockRows_}, [&](Block rows, int worker) {
      makeAndRound({batch.begin + rows.begin, rows.size}, &parts_[rows.begin / partRows_],
                   workers_[worker]);
    });
    constexpr Index kStrip = RoundedRows::kStrip;
    const Index strips =
        std::clamp<Index>(gram_.rows() / (4 * kStrip * execution_.threads()), 1, 4);
    forEachLowerTile(gram_.rows(), strips * kStrip, execution_, [&](Block down, Block across) {
      simd::addRoundedGram(parts_, down, across, simd::viewOf(gram_));
    });
    for (const RoundedRows& part : parts_) {
      for (Index j = 0; j < gram_.rows(); ++j) squaredErrors_(j) += part.squaredError(j);
    }
  }

  NormalEquations take() {
    Matrix rightSide = Matrix::Zero(gram_.rows(), targets_.cols());
    for (const Worker& worker : workers_) {
      if (worker.rightSide.size() > 0) rightSide += unit_ * worker.rightSide;
    }
    // The errors cancel out on average, except where each is multiplied by itself.
    gram_.diagonal() -= squaredErrors_;
    return {std::move(gram_), std::move(rightSide),
            std::sqrt(squaredErrors_.sum() / static_cast<double>(targets_.rows()))};
  }

 private:
  struct Worker {
    MatrixOf<float> features;
    Matrix rightSide;
  };

  void makeAndRound(Block rows, RoundedRows* parts, Worker& worker) const {
    const Index columns = gram_.rows();
    const Index padded = Partition{columns, RoundedRows::kStrip}.count() * RoundedRows::kStrip;
    if (worker.features.size() == 0) {
      // A stride that is a power of two would put all the rows in the same places of the cache.
      worker = {largeMatrix<float>(padded + 16, blockRows_),
                Matrix::Zero(columns, targets_.cols())};
      worker.features.middleRows(columns, padded - columns).setZero();
    }
    auto zt = worker.features.topLeftCorner(columns, rows.size);
    makeRows_(rows, zt);
    const Partition cuts{rows.size, partRows_};
    for (Index p = 0; p < cuts.count(); ++p)
      parts[p].assign({&zt(0, cuts[p].begin), padded, cuts[p].size, zt.outerStride()},
                      rows.begin + cuts[p].begin);
    MatrixOf<float> product(columns, targets_.cols());
    blas::multiply(blas::Product::AB, zt, (rowsOf(targets_, rows) / unit_).cast<float>(), product);
    worker.rightSide += product.cast<double>();
  }

  const TransposedRowMaker& makeRows_;
  const ConstMatrixRef& targets_;
  Execution execution_;
  double unit_;  ///< The targets are divided by this, as they may lie outside a float's range.
  Index partRows_;
  Index blockRows_;
  Matrix gram_;
  Vector squaredErrors_;
  std::vector<Worker> workers_;
  std::vector<RoundedRows> parts_;
};

}  // namespace

NormalEquations accumulateRounded(const TransposedRowMaker& makeRows, Index columns,
                                  const ConstMatrixRef& targets, const Execution& execution,
                                  Index leastRows) {
  RoundedAccumulator accumulator(makeRows, columns, targets, leastRows, execution);
  const Partition batches{targets.rows(), accumulator.batchRows()};
  for (Index b = 0; b < batches.count(); ++b) {
    accumulator.add(batches[b]);
    execution.report(static_cast<double>(b + 1) / static_cast<double>(batches.count()));
  }
  return accumulator.take();
}

}  // namespace bochner
