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
  /// window. The pointer is null unless they were asked for, and the vector is empty if the
  /// posterior was too large.
  std::shared_ptr<const Vector> deviations{};
  Baselines baselines{};
  /// Functions drawn from the posterior, or null unless they were asked for.
  std::shared_ptr<const Matrix> samples{};
};

/// Each method's fit, and its scores over one plane of the inputs.
struct DecisionMaps : Fits {
  using Fits::Fits;

  /// The method's decision map, or nothing if that is not finished.
  std::optional<DecisionMap> mapOf(const Method& method) const;

  std::shared_ptr<const Scene> scene;
  std::map<const Method*, std::shared_ptr<const Surface>> surfaces;
  std::map<const Method*, std::shared_ptr<const Vector>> deviations;
  std::map<const Method*, std::shared_ptr<const Matrix>> samples;
};

/// Trains each method and scores its decision map. A method that cannot run is refused, and the
/// rest go on. `onSnapshot` receives the unfinished result between maps.
DecisionMaps fitDecisionMaps(const MapRequest& request, Stages& stages, const Execution& execution,
                             const SnapshotSink<DecisionMaps>& onSnapshot = {});

/// Runs fitDecisionMaps(), and then measures the fits' kernel errors and raises their doubts.
DecisionMaps drawDecisionMaps(const MapRequest& request, Stages& stages, const Execution& execution,
                              const SnapshotSink<DecisionMaps>& onSnapshot = {});

}  // namespace bochner
