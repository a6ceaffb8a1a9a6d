#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/features/dense_map.h"
#include "core/solvers/solution.h"

namespace bochner {

struct PathProblem {
  Matrix targets;                         ///< The targets, less their mean.
  std::vector<std::vector<Index>> folds;  ///< The rows that are held out in turn.
  std::vector<double> penalties;
};

/// The mean of centred targets over the rows that are not in the fold.
RowVector meanWithout(const std::vector<Index>& fold, const Matrix& targets);

/// Results for several penalties stand side by side, each with a column for every output.
struct PathSolution {
  /// For each fold, the scores of its rows by the fit to the other rows' targets, centred anew.
  std::vector<Matrix> heldOut;

  /// In the primal, the weights of each fold's fits, with which other rows can be scored.
  std::vector<Matrix> foldWeights{};

  /// The weights of the fits to all the rows, if they were asked for. In the dual, there is a
  /// weight for each row.
  Matrix weights{};
  std::vector<SolveSummary> summaries{};
};

/// Ridge for several values of λ, with every fold held out in turn, all from one Gram matrix.
class RidgePath {
 public:
  enum class Scope { Folds, FoldsAndWhole };

  /// Works on ZᵀZ, which is summed fold by fold. A fold trains on the whole sum less its own share.
  /// `heldOutRows` has a matrix for each fold, which begins with a copy of that fold's rows.
  static std::unique_ptr<RidgePath> primal(const std::shared_ptr<const DenseMap>& map,
                                           const Rows& rows, std::span<const OwnedRows> heldOutRows,
                                           PathProblem problem, const Execution& execution);
  /// Works on the lower triangle of the rows' kernel matrix. Every λ must be at least
  /// Tridiagonal::kLeastShift times its trace.
  static std::unique_ptr<RidgePath> dual(Matrix kernelMatrix, PathProblem problem);

  RidgePath() = default;
  RidgePath(const RidgePath&) = delete;
  RidgePath& operator=(const RidgePath&) = delete;
  virtual ~RidgePath() = default;

  /// The lower triangle of ZᵀZ, or of the kernel matrix, of all the rows.
  virtual const Matrix& gram() const = 0;
  virtual PathSolution solve(Scope scope, const Execution& execution) const = 0;
};

}  // namespace bochner
