#pragma once

#include <map>
#include <memory>
#include <optional>

#include "core/analyses/fits.h"
#include "core/analyses/surface.h"

namespace bochner {

struct MapRequest {
  Document document;
  MapSettings maps{};
  TimeLimit timeLimit{};
};

/// One method's decision map, with all that it takes to draw it.
struct DecisionMap {
  Setup setup;
  MethodFit result;
  std::shared_ptr<const Scene> scene;
  std::shared_ptr<const Surface> surface;
  /// A ridge regression's predictive standard deviations, on a coarser lattice over the same
  /// window. They are null unless they were asked for, and empty if they were too large to find.
  std::shared_ptr<const Vector> deviations{};
  Baselines baselines{};
  std::shared_ptr<const Matrix> samples{};  ///< From its posterior, if they were asked for.
};

/// Each method's fit, and its scores over one plane of the inputs.
struct DecisionMaps : Fits {
  using Fits::Fits;

  /// Absent unless the method's map is done.
  std::optional<DecisionMap> mapOf(const Method& method) const;

  std::shared_ptr<const Scene> scene;
  std::map<const Method*, std::shared_ptr<const Surface>> surfaces;
  std::map<const Method*, std::shared_ptr<const Vector>> deviations;
  std::map<const Method*, std::shared_ptr<const Matrix>> samples;
};

/// A method that cannot run is refused, and the rest go on. Snapshots come after each map.
DecisionMaps fitDecisionMaps(const MapRequest& request, Stages& stages, const Execution& execution,
                             const SnapshotSink<DecisionMaps>& onSnapshot = {});

/// The same, and then their kernel errors and doubts.
DecisionMaps drawDecisionMaps(const MapRequest& request, Stages& stages, const Execution& execution,
                              const SnapshotSink<DecisionMaps>& onSnapshot = {});

}  // namespace bochner
