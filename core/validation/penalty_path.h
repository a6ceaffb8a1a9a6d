#pragma once

#include <span>

#include "core/solvers/ridge_path.h"
#include "core/training/fit.h"
#include "core/validation/fold_plan.h"

namespace bochner {

/// The validator's short cut for ridge. It gives the scores that a fit for each fold and each λ
/// would give, but takes them all from one Gram matrix. The penalties replace the key's own.
///
/// The constructor and fits() are timed, so only solve() should run beside other work.
class PenaltyPath {
 public:
  /// Whether the key has a path, and it is quicker than a fit for each fold and λ.
  static bool suits(const FitKey& key, std::span<const double> penalties);

  /// Whether the key's path works on ZᵀZ, which one pass over the features sums fold by fold. Such
  /// a path suits any number of penalties.
  static bool takesOnePass(const FitKey& key);
  /// The nominal flops of that pass, and of solving each fold for every λ.
  static double onePassWork(const FitKey& key, const FoldPlan& plan);

  /// A path that takes one pass needs `heldOutRows`, the inputs of each of the plan's folds.
  PenaltyPath(const FitKey& key, std::span<const double> penalties, const FoldPlan& plan,
              std::span<const OwnedRows> heldOutRows, RidgePath::Scope scope,
              const Execution& execution);

  /// The out-of-fold scores for each penalty.
  std::vector<Matrix> solve(const Execution& execution);

  /// The fit to all the rows for each penalty, with the times that a direct fit for one λ takes.
  /// It needs the scope FoldsAndWhole, and solve() must have run.
  std::vector<Fit> fits(const Execution& execution) const;
  /// What each of those fits predicts for the rows.
  std::vector<Predictions> predict(const Rows& rows, const Execution& execution) const;

 private:
  FitKey key_;
  std::vector<double> penalties_;
  RidgePath::Scope scope_;
  std::vector<std::vector<Index>> folds_;
  bool keepsClassBalance_;
  CentredTargets targets_;
  DrawnFeatures drawn_;
  std::unique_ptr<RidgePath> path_;
  PathSolution solution_;
  StageSeconds seconds_;
};

}  // namespace bochner
