#pragma once

#include <memory>
#include <optional>

#include "core/linalg/cholesky.h"
#include "core/linalg/conjugate_gradients.h"
#include "core/solvers/ridge_plan.h"
#include "core/solvers/rounding_effect.h"
#include "core/solvers/solution.h"

namespace bochner {

/// The Gaussian-process evidence of a ridge fit, from the system that was solved for it:
///
///   dual:    (ZZᵀ + λI)·solved = rightSide, where rightSide is the targets y;
///   primal:  (ZᵀZ + λI)·solved = rightSide, where rightSide is Zᵀy.
///
/// `logDeterminant` is that of the system's matrix. For the primal, the result is absent if λ is 0,
/// or if the fit is so close that its loss is lost in the rounding of `precision`.
std::optional<Evidence> ridgeEvidence(const ConstMatrixRef& targets,
                                      const ConstMatrixRef& rightSide, const ConstMatrixRef& solved,
                                      double logDeterminant, double lambda, Precision precision);

/// Minimises ‖Zw − y‖² + λ‖w‖², by the smaller of the primal (ZᵀZ) and dual (ZZᵀ) systems, in the
/// way that planRidge finds cheapest. The Gram matrix is kept between solves, so that it need not
/// be formed again for another λ. If it was made from rounded features and that turns out to
/// matter, the weights are refined or, failing that, the matrix is formed again in double.
class RidgeProblem {
 public:
  RidgeProblem(std::unique_ptr<const Design> design, Matrix targets);

  Solution solve(double lambda, const Execution& execution, Solver solver = Solver::Auto);

  /// Whether the Gram matrix that this λ needs is already held, so that solve() would cost only a
  /// factorisation.
  bool holdsGramFor(double lambda, Solver solver) const;

 private:
  bool dual() const { return design_->rows() < design_->columns(); }
  Index size() const { return std::min(design_->rows(), design_->columns()); }

  Solution iterate(double lambda, const RidgePlan& plan, const Execution& execution) const;
  IterativeSolution iterateOnDual(double lambda, const RidgePlan& plan,
                                  const Execution& execution) const;
  IterativeSolution iterateOnPrimal(double lambda, const RidgePlan& plan,
                                    const Execution& execution) const;
  Solution factorise(double lambda, const RidgePlan& plan, const Execution& execution);
  bool refine(Matrix& weights, const Cholesky& factor, double lambda, const RoundingEffect& effect,
              const Execution& execution) const;
  void formEquations(Precision precision, const Execution& execution);

  std::unique_ptr<const Design> design_;
  Matrix targets_;
  std::optional<NormalEquations> equations_;
  Precision precision_ = Precision::Double;  ///< The precision in which `equations_` was formed.
  /// NormalEquations::rounding in single precision. It is 0 until they have been formed in that.
  double singleRounding_ = 0;
  double singleSeconds_ = 0;   ///< The time that forming the equations in single precision took.
  double doubleSeconds_ = 0;   ///< The time that forming them in double precision took.
  double formingSeconds_ = 0;  ///< The total time spent forming equations, over all solves.
};

}  // namespace bochner
