#pragma once

#include <functional>
#include <map>

#include "core/analyses/curve.h"
#include "core/analyses/fits.h"

namespace bochner {

/// Kernel error and test error at D = 1, 2, 4, ….
struct ErrorCurves {
  Index largestDraws = 0;
  Index trainRows = 0;  ///< Test error is measured on a sample if the data has more.
  std::map<const Method*, Curve> kernelError{};
  std::map<const Method*, Curve> testError{};
  /// The test error of each method on the exact kernel, on the same rows.
  std::map<const Method*, double> levels{};
};

/// The points that have been traced. Each is kept in `stages` as it is finished, so moving D costs
/// nothing, and an interrupted curve goes on where it stopped.
ErrorCurves knownCurves(const Fits& fits, Stages& stages, const Execution& execution);

void traceKernelErrors(const Fits& fits, Stages& stages, const Execution& execution);
/// Calls `onPoint` whenever every method has one more point.
void traceTestErrors(const Fits& fits, Stages& stages, const Execution& execution,
                     const std::function<void()>& onPoint);

}  // namespace bochner
