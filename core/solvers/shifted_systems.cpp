#include "core/solvers/shifted_systems.h"

#include <algorithm>

#include "core/linalg/blas.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/conjugate_gradients.h"
#include "core/linalg/symmetric.h"

namespace bochner {

ShiftedSystems::ShiftedSystems(const Matrix& a, std::vector<double> lambdas,
                               const Execution& execution)
    : a_(a), lambdas_(std::move(lambdas)), leastShift_(Tridiagonal::kLeastShift * a.trace()) {
  if (std::ranges::count_if(lambdas_, [this](double lambda) { return standsClear(lambda); }) >=
      Tridiagonal::kFewestShifts)
    form_.emplace(a, execution);
}

ShiftedSolutions ShiftedSystems::solve(const Matrix& b, const Execution& execution) const {
  const Index count = std::ssize(lambdas_);
  ShiftedSolutions found{Matrix::Zero(b.rows(), b.cols() * count), std::vector<double>(count),
                         std::vector<double>(count)};
  const auto solutionOf = [&](Index p) { return found.x.middleCols(p * b.cols(), b.cols()); };
  if (form_) {
    const Matrix rotated = form_->rotated(b);
    for (Index p = 0; p < count; ++p) {
      if (!standsClear(lambdas_[p])) continue;
      const ShiftedTridiagonal factor = form_->shifted(lambdas_[p]);
      solutionOf(p) = factor.solve(rotated);
      found.logDeterminants[p] = factor.logDeterminant();
    }
    found.x = form_->unrotated(std::move(found.x));
  }
  execution.forEach(count, [&](Index p, int) {
    if (form_ && standsClear(lambdas_[p])) return;
    const Cholesky factor([&] { return a_; }, lambdas_[p], execution);
    solutionOf(p) = factor.solve(b, execution);
    found.logDeterminants[p] = factor.logDeterminant();
    found.jitters[p] = factor.jitter();
  });
  return found;
}

std::optional<Matrix> ShiftedSystems::iterateOn(Subset& subset, double tolerance,
                                                const Execution& execution) const {
  constexpr Index kFewestSteps = 5;
  const Index count = std::ssize(lambdas_);
  const Index outputs = subset.rightSide.cols();
  const Index affordableSteps = a_.rows() / (4 * count * outputs);
  if (!form_ || !standsClear(std::ranges::min(lambdas_)) || affordableSteps < kFewestSteps)
    return std::nullopt;

  mirror(subset.gram, execution);
  std::vector<ShiftedTridiagonal> factors;
  Vector shifts(count * outputs);
  for (Index p = 0; p < count; ++p) {
    factors.push_back(form_->shifted(lambdas_[p] / subset.share));
    shifts.segment(p * outputs, outputs).setConstant(lambdas_[p]);
  }
  const auto times = [&](const Matrix& v) -> Matrix {
    return blas::productOf(blas::Product::AB, subset.gram, v) + v * shifts.asDiagonal();
  };
  const auto precondition = [&](const Matrix& v) {
    Matrix rotated = form_->rotated(v / subset.share);
    for (Index p = 0; p < count; ++p) {
      auto ofLambda = rotated.middleCols(p * outputs, outputs);
      ofLambda = factors[p].solve(ofLambda);
    }
    return form_->unrotated(std::move(rotated));
  };
  IterativeSolution found =
      conjugateGradients({times, subset.rightSide.replicate(1, count), precondition,
                          subset.squaredTargets.replicate(1, count)},
                         {tolerance, affordableSteps}, execution);
  return found.converged ? std::optional(std::move(found.x)) : std::nullopt;
}

}  // namespace bochner
