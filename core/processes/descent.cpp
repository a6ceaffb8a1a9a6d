#include "core/processes/descent.h"

#include <cmath>
#include <stdexcept>
#include <tuple>
#include <typeinfo>

#include <LBFGSB.h>

namespace bochner {

Vector descend(const std::function<double(const Vector& place, Vector& slopes)>& loss, Vector place,
               const Vector& low, const Vector& high, int steps, const Execution& execution) {
  struct Ended {};
  Vector best = place;
  double least = INFINITY;
  int step = 0;
  auto watched = [&](const Vector& at, Vector& slopes) {
    const double value = loss(at, slopes);
    if (!std::isfinite(value) || !slopes.allFinite()) throw Ended();
    if (value < least) std::tie(least, best) = std::tie(value, at);
    execution.report(static_cast<double>(++step) / steps);
    if (step == steps) throw Ended();
    return value;
  };
  LBFGSpp::LBFGSBParam<double> parameters;
  parameters.m = 10;
  parameters.epsilon_rel = 0;
  parameters.delta = 1e-6;
  try {
    double value = 0;
    LBFGSpp::LBFGSBSolver<double>(parameters).minimize(watched, place, value, low, high);
  } catch (const Ended&) {
  } catch (const std::exception& fault) {
    // LBFGS++ throws these plain types when a line search can get no further.
    if (typeid(fault) != typeid(std::runtime_error) &&
        dynamic_cast<const std::logic_error*>(&fault) == nullptr)
      throw;
  }
  return best;
}

}  // namespace bochner
