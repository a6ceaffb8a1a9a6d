#pragma once

#include <functional>
#include <map>

#include "core/learn/kernel_error.h"
#include "core/training/result.h"
#include "core/training/stage_cache.h"

namespace bochner {

/// Measures kernel error and test error at D = 1, 2, 4, …. Each point is kept as it is finished,
/// so moving D costs nothing, and an interrupted curve goes on where it stopped.
class CurveTracer {
 public:
  /// Gives `result` the points that are known already.
  void recall(RunResult& result, const Execution& execution);

  void traceKernelErrors(RunResult& result, const KernelSample& sample, const Execution& execution);

  /// Calls `onPoint` whenever every method has one more point.
  void traceTestErrors(RunResult& result, const std::function<void()>& onPoint,
                       const Execution& execution);

 private:
  struct Curves {
    StageCache<FeatureKey, Curve> kernelError;
    StageCache<FitKey, Curve> testError;
    StageCache<FitKey, const Fit> machineOnSample;
  };

  /// The method's key at D = 0, on the rows that test error is traced on.
  FitKey keyOf(const RunResult& result, const Method& method, const Execution& execution);
  Curve& kernelErrorCurve(const FitKey& key, const Execution& execution);
  Curve& testErrorCurve(const FitKey& key, const Execution& execution);
  void findLevels(RunResult& result, const Execution& execution);

  StageCache<std::shared_ptr<const PreparedData>, const PreparedData> sample_;
  std::map<const Method*, Curves> curves_;
};

}  // namespace bochner
