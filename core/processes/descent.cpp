#include "core/processes/descent.h"

#include <cmath>
#include <stdexcept>
#include <tuple>

#include <LBFGSB.h>

namespace bochner {

Vector descend(const SmoothLoss& loss, Vector start, const Vector& low, const Vector& high,
               int steps, const Execution& execution) {
  struct Ended {};
  Vector best = start;
  double least = INFINITY;
  int step = 0;
  bool inSolver = true;
  auto watched = [&](const Vector& point, Vector& gradient) {
    inSolver = false;
    const double value = loss(point, gradient);
    if (!std::isfinite(value) || !gradient.allFinite()) throw Ended();
    if (value < least) std::tie(least, best) = std::tie(value, point);
    execution.report(static_cast<double>(++step) / steps);
    if (step == steps) throw Ended();
    inSolver = true;
    return value;
  };
  LBFGSpp::LBFGSBParam<double> parameters;
  parameters.m = 10;
  parameters.epsilon_rel = 0;
  parameters.delta = 1e-6;
  // LBFGS++ throws either of the two standard kinds when a line search can get no further.
  try {
    double value = 0;
    LBFGSpp::LBFGSBSolver<double>(parameters).minimize(watched, start, value, low, high);
  } catch (const Ended&) {
  } catch (const std::runtime_error&) {
    if (!inSolver) throw;
  } catch (const std::logic_error&) {
    if (!inSolver) throw;
  }
  return best;
}

}  // namespace bochner
