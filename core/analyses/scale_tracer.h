#pragma once

#include <functional>
#include <map>

#include "core/training/result.h"
#include "core/training/stage_cache.h"
#include "core/training/stages.h"

namespace bochner {

/// Trains each method from scratch on 100, 200, 400, … rows. Each point is kept as it is finished,
/// so an interrupted curve goes on where it stopped.
class ScaleTracer {
 public:
  /// A curve ends before a fit that is predicted to pass `patience`, in seconds.
  void trace(RunResult& result, std::optional<double> patience,
             const std::function<void()>& onPoint, const Execution& execution);

 private:
  std::shared_ptr<const PreparedData> dataOf(const RunResult& result, const Execution& execution);

  StageCache<stages::DataKey, const PreparedData> generated_;
  std::map<const Method*, StageCache<FitKey, std::vector<ScalePoint>>> points_;
};

}  // namespace bochner
