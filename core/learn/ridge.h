#pragma once

#include <memory>
#include <optional>

#include "core/learn/ridge_plan.h"
#include "core/learn/solution.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/conjugate_gradients.h"

namespace bochner {

/// min ‖Zw − y‖² + λ‖w‖², by the smaller of the primal (ZᵀZ) and dual (ZZᵀ) systems, in the way
/// that planRidge finds cheapest. A Gram matrix is kept between solves, so another λ makes no
/// features again. If it is in single precision and its rounding turns out to matter, the weights
/// are refined or, failing that, it is made again in double.
class RidgeProblem {
 public:
  RidgeProblem(std::unique_ptr<const Design> design, Matrix targets);

  Solution solve(double lambda, const Execution& execution, Solver solver = Solver::Auto);

  /// Whether another λ costs only a factorisation.
  bool holdsGram() const { return equations_.has_value(); }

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
  double formEquations(Precision precision, const Execution& execution);

  std::unique_ptr<const Design> design_;
  Matrix targets_;
  std::optional<NormalEquations> equations_;
  double firstRounding_ = 0;  ///< Of the equations as first formed, and the time that they took.
  double firstSeconds_ = 0;
  double againSeconds_ = 0;  ///< To form them again in double.
};

}  // namespace bochner
