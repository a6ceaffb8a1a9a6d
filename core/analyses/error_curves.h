#pragma once

#include <functional>
#include <map>

#include "core/analyses/curve.h"
#include "core/analyses/fits.h"

namespace bochner {

/// Kernel error and test error at D = 1, 2, 4, ….
struct ErrorCurves {
  Index largestDraws = 0;
  /// How many rows the fits for test error train on: a sample, if the data is large.
  Index trainRows = 0;
  std::map<const Method*, Curve> kernelError{};
  std::map<const Method*, Curve> testError{};
  /// The test error of each method on the exact kernel, on the same rows.
  std::map<const Method*, double> levels{};
};

/// The points of the curves that have been traced so far. Each point is kept in `stages` as it is
/// finished, so changing D costs nothing, and an interrupted curve goes on where it stopped.
ErrorCurves knownCurves(const Fits& fits, Stages& stages, const Execution& execution);

/// Measures the missing points of each feature map's kernel error, and keeps them in `stages`.
void traceKernelErrors(const Fits& fits, Stages& stages, const Execution& execution);
/// Measures the missing points of each feature map's test error, and keeps them in `stages`. Calls
/// `onPoint` after each value of D.
void traceTestErrors(const Fits& fits, Stages& stages, const Execution& execution,
                     const std::function<void()>& onPoint);

}  // namespace bochner
