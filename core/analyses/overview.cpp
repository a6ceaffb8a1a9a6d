#include "core/analyses/overview.h"

#include "core/base/stopwatch.h"

namespace bochner {

Overview makeOverview(const MapRequest& request, Stages& stages, const Execution& execution,
                      const SnapshotSink<Overview>& onSnapshot) {
  constexpr double kSecondsBetweenSnapshots = 0.3;
  const Execution threaded = execution.withThreads(request.document.settings.threadCount());
  Stopwatch sinceSnapshot;
  const auto publish = [&](const DecisionMaps& maps) {
    if (onSnapshot) onSnapshot({maps, knownCurves(maps, stages, threaded)});
    sinceSnapshot = {};
  };

  DecisionMaps maps = drawDecisionMaps(request, stages, execution, publish);
  maps.stage = Overview::Stage::PicturesDone;
  traceKernelErrors(maps, stages, threaded);
  publish(maps);
  traceTestErrors(maps, stages, threaded, [&] {
    if (sinceSnapshot.seconds() > kSecondsBetweenSnapshots) publish(maps);
  });
  publish(maps);
  timeAgain(maps, stages, threaded);
  maps.stage = Overview::Stage::Done;
  return {maps, knownCurves(maps, stages, threaded)};
}

}  // namespace bochner
