#pragma once

#include <span>

#include "core/solvers/ridge_path.h"
#include "core/training/fit.h"
#include "core/validation/fold_plan.h"

namespace bochner {

/// Whether all penalties and folds come from one Gram matrix per fold, made in one pass.
bool sharesOnePass(const FitKey& key);

/// A ridge method's fits and held-out scores for several values of λ, in place of the key's own.
/// The constructor and fits() are timed, so only solve() should run beside other work.
class PenaltyPath {
 public:
  /// Whether there is such a path, and it is quicker than a fit for each fold and λ.
  static bool suits(const FitKey& key, std::span<const double> penalties);

  PenaltyPath(const FitKey& key, std::span<const double> penalties, Folds folds,
              RidgePath::Scope scope, const Execution& execution);

  HeldOutScores solve(const Execution& execution);

  /// These follow solve(), if the whole was in scope. Each fit has the times that a direct fit for
  /// one λ takes.
  std::vector<Fit> fits(const Execution& execution) const;
  std::vector<Predictions> predict(const Rows& rows, const Execution& execution) const;

 private:
  FitKey key_;
  std::vector<double> penalties_;
  RidgePath::Scope scope_;
  std::vector<std::vector<Index>> folds_;
  CentredTargets targets_;
  DrawnFeatures drawn_;
  std::unique_ptr<RidgePath> path_;
  PathSolution solution_;
  StageSeconds seconds_;
};

}  // namespace bochner
