#pragma once

#include <memory>
#include <optional>

#include "core/features/design.h"
#include "core/learn/solution.h"

namespace bochner {

/// min ‖Zw − y‖² + λ‖w‖², by the smaller of the primal (ZᵀZ) and dual (ZZᵀ) systems. The Gram
/// matrix is kept between solves, so another λ makes no features again.
///
/// A large primal Gram matrix is multiplied out in single precision, and again in double if that
/// rounding would move the weights by more than 0.1%. A large sparse Z is solved by conjugate
/// gradients, until they have cost as much as factorising would.
class RidgeProblem {
 public:
  RidgeProblem(std::unique_ptr<const Design> design, Matrix targets);

  Solution solve(double lambda, const Execution& execution);

 private:
  bool dual() const { return design_->rows() < design_->columns(); }
  Index size() const { return std::min(design_->rows(), design_->columns()); }

  Index iterationBudget() const;
  bool canFactorise() const;
  Solution iterate(double lambda, Index steps, const Execution& execution) const;
  Solution factorise(double lambda, const Execution& execution);
  double formEquations(Precision precision, const Execution& execution);

  std::unique_ptr<const Design> design_;
  Matrix targets_;
  std::optional<NormalEquations> equations_;
  double firstRounding_ = 0;  ///< Of the equations as first formed, and the time that they took.
  double firstSeconds_ = 0;
  double againSeconds_ = 0;  ///< To form them again in double.
};

}  // namespace bochner
