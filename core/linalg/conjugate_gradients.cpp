#include "core/linalg/conjugate_gradients.h"

#include <cmath>
#include <utility>

namespace bochner {

IterativeSolution conjugateGradients(const std::function<Vector(const Vector&)>& apply,
                                     const Vector& b, IterationLimits limits,
                                     const Execution& execution) {
  Vector x = Vector::Zero(b.size());
  const double initial = b.squaredNorm();
  if (initial == 0) return {x, 0, true};

  Vector residual = b;
  Vector direction = b;
  double squaredNorm = initial;
  const auto relative = [&] { return std::sqrt(squaredNorm / initial); };
  double progress = 0;
  for (Index step = 0; step < limits.steps && relative() > limits.tolerance; ++step) {
    execution.checkStop();
    const Vector image = apply(direction);
    const double length = squaredNorm / direction.dot(image);
    x += length * direction;
    residual -= length * image;
    const double previous = std::exchange(squaredNorm, residual.squaredNorm());
    direction = residual + (squaredNorm / previous) * direction;

    progress = std::max({progress, std::log(relative()) / std::log(limits.tolerance),
                         static_cast<double>(step) / static_cast<double>(limits.steps)});
    execution.report(std::min(progress, 1.0));
  }
  return {x, relative(), relative() <= limits.tolerance};
}

}  // namespace bochner
