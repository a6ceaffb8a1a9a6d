#pragma once

#include <memory>
#include <optional>

#include "core/linalg/cholesky.h"
#include "core/linalg/conjugate_gradients.h"
#include "core/solvers/ridge_plan.h"
#include "core/solvers/solution.h"

namespace bochner {

/// The share by which that rounding of a Gram matrix moves the weights.
double driftFrom(double rounding, const Cholesky& factor, Index size, const Execution& execution);

/// From the system that was solved: the dual one, whose right side is the targets, or the primal.
std::optional<Evidence> ridgeEvidence(const ConstMatrixRef& targets,
                                      const ConstMatrixRef& rightSide, const ConstMatrixRef& solved,
                                      double logDeterminant, double lambda, Precision precision);

/// min ‖Zw − y‖² + λ‖w‖², by the smaller of the primal (ZᵀZ) and dual (ZZᵀ) systems, in the way
/// that planRidge finds cheapest. A Gram matrix is kept between solves, so another λ makes no
/// features again. If it is in single precision and its rounding turns out to matter, the weights
/// are refined or, failing that, it is made again in double.
class RidgeProblem {
 public:
  RidgeProblem(std::unique_ptr<const Design> design, Matrix targets);

  Solution solve(double lambda, const Execution& execution, Solver solver = Solver::Auto);

  /// Whether that λ would cost only a factorisation.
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
  bool refine(Matrix& weights, const Cholesky& factor, double lambda,
              const Execution& execution) const;
  void formEquations(Precision precision, const Execution& execution);

  std::unique_ptr<const Design> design_;
  Matrix targets_;
  std::optional<NormalEquations> equations_;
  Precision precision_ = Precision::Double;  ///< Of the equations.
  double singleRounding_ =
      0;  ///< Their rounding error in single precision, once they have been so formed.
  double singleSeconds_ = 0;  ///< The time to form them in each precision.
  double doubleSeconds_ = 0;
  double formingSeconds_ = 0;  ///< All the time that has gone on that.
};

}  // namespace bochner
