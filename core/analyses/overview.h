#pragma once

#include "core/analyses/decision_maps.h"
#include "core/analyses/error_curves.h"

namespace bochner {

/// The decision maps, the curves against D, and times that were measured undisturbed.
struct Overview : DecisionMaps {
  Overview(const DecisionMaps& maps, ErrorCurves known)
      : DecisionMaps(maps), curves(std::move(known)) {}

  ErrorCurves curves;
};

/// Computes the Overview tab's result. The decision maps come first, as they are what a dragged
/// slider waits for.
Overview makeOverview(const MapRequest& request, Stages& stages, const Execution& execution,
                      const SnapshotSink<Overview>& onSnapshot = {});

}  // namespace bochner
