#include "core/solvers/core_set.h"

#include "core/base/errors.h"
#include "core/base/memory_shortage.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/linalg/blas.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/symmetric.h"

namespace bochner {
namespace {

class CoreProblem {
 public:
  CoreProblem(const Kernel& kernel, const Rows& rows, const Bounds& bounds, double cost,
              double tolerance, const Execution& execution)
      : gram_(largeMatrix(rows.rows(), rows.rows())),
        bounds_(bounds),
        cost_(cost),
        tolerance_(tolerance),
        execution_(execution) {
    forEachLowerTile(rows.rows(), kernel.tileSide(rows), execution, [&](Block down, Block across) {
      const Matrix tile = kernel(OwnedRows(rows.block(down)), rows.block(across)).array() + 1;
      tileOf(gram_, down, across) = tile;
      tileOf(gram_, across, down) = tile.transpose();
    });
  }

  /// Coordinate descent on the dual, in random order. It takes some multiple of 2C + 1 sweeps.
  bool descend(Vector& weights) const {
    constexpr int kMostSweeps = 5000;

    Vector scores = times(weights);
    for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
      if (solved(weights, scores)) return true;
      for (const Index i : shuffledIndices(weights.size(), {Purpose::Probe, 0, sweep})) {
        const double others = scores(i) - gram_(i, i) * weights(i);
        const double best = (std::clamp(others, bounds_.low(i), bounds_.high(i)) - others) /
                            (gram_(i, i) + 1 / cost_);
        const double step = best - weights(i);
        if (std::abs(step) * (gram_(i, i) + 1 / cost_) < tolerance_ / 4) continue;
        execution_.checkStop();
        scores += step * gram_.col(i);
        weights(i) = best;
      }
    }
    return false;
  }

  /// Newton's method on the primal (Keerthi and DeCoste 2005). Each step is kernel ridge on the
  /// rows that are out of bounds, and a few are enough for any C.
  bool newton(Vector& weights) const {
    constexpr int kMostSteps = 100;
    Vector scores = times(weights);
    for (int step = 0; step < kMostSteps; ++step) {
      const Vector goal = ridgeOnRowsOutOfBounds(scores);
      const Vector goalScores = times(goal);
      if (solved(goal, goalScores)) {
        weights = goal;
        return true;
      }
      const double length = bestLength(goal - weights, scores, goalScores - scores);
      weights += length * (goal - weights);
      scores += length * (goalScores - scores);
    }
    return false;
  }

 private:
  Vector times(const Vector& weights) const {
    Vector scores(weights.size());
    execution_.forEachBlock({scores.size(), 256}, [&](Block block, int) {
      blas::multiply(blas::Product::AtB, ConstMatrixRef(columnsOf(gram_, block)),
                     ConstMatrixRef(weights), MatrixRef(rowsOf(scores, block)));
    });
    return scores;
  }

  bool solved(const Vector& weights, const Vector& scores) const {
    return (weights / cost_ - bounds_.shortfall(scores)).cwiseAbs().maxCoeff() <= tolerance_;
  }

  Vector ridgeOnRowsOutOfBounds(const Vector& scores) const {
    const Vector shortfall = bounds_.shortfall(scores);
    std::vector<Index> active;
    for (Index i = 0; i < scores.size(); ++i) {
      if (shortfall(i) != 0) active.push_back(i);
    }
    Vector weights = Vector::Zero(scores.size());
    if (active.empty()) return weights;
    const auto activeGram = [&] {
      Matrix part = largeMatrix(std::ssize(active), std::ssize(active));
      execution_.forEachBlock({part.cols(), 128}, [&](Block block, int) {
        for (Index j = block.begin; j < block.end(); ++j) {
          for (Index i = j; i < part.rows(); ++i) part(i, j) = gram_(active[i], active[j]);
        }
      });
      return part;
    };
    weights(active) =
        Cholesky(activeGram, 1 / cost_, execution_).solve((scores + shortfall)(active), execution_);
    return weights;
  }

  /// Where along a step the objective's slope is 0.
  double bestLength(const Vector& step, const Vector& scores, const Vector& change) const {
    double low = 0;
    double high = 1;
    while (high - low > 1e-9) {
      const double middle = (low + high) / 2;
      const Vector there = scores + middle * change;
      (step.dot(there) > cost_ * bounds_.shortfall(there).dot(change) ? high : low) = middle;
    }
    return high;
  }

  Matrix gram_;  ///< k + 1.
  const Bounds& bounds_;
  double cost_;
  double tolerance_;
  const Execution& execution_;
};

}  // namespace

bool solveCoreSet(const Kernel& kernel, const Rows& rows, const Bounds& bounds, double cost,
                  double tolerance, Vector& weights, const Execution& execution) {
  const auto size = static_cast<double>(rows.rows());
  // A factorisation takes as long as one sweep for every hundred rows or so.
  const bool descends = size > 300 * (2 * cost + 1);
  if (const auto shortage = memoryShortage("A core set of " + counted(rows.rows(), "row"),
                                           (descends ? 1 : 2) * sizeof(double) * size * size)) {
    throw SettingsError(*shortage + " Train on fewer rows.");
  }
  const CoreProblem problem(kernel, rows, bounds, cost, tolerance, execution);
  return descends ? problem.descend(weights) : problem.newton(weights);
}

}  // namespace bochner
