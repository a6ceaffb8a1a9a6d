#pragma once

#include <map>

#include "core/analyses/decision_maps.h"

namespace bochner {

/// Trains every method on the labels that are kept and on the graph of all the training rows.
/// Throws as train() does.
Fits trainSemiSupervised(const Document& document, Stages& stages, const Execution& execution);

/// A rough figure for one of those fits. Throws SettingsError if the method cannot make it.
Cost predictSemiSupervisedCost(const Setup& setup, const Method& method);

/// Those fits, each with a decision map beside that of a fit to the labels alone.
struct SemiSupervisedMaps : Fits {
  using Fits::Fits;

  std::map<const Method*, DecisionMap> withGraph;
  std::map<const Method*, DecisionMap> labelsAlone;
};

/// A method that cannot run is refused, and the rest go on.
SemiSupervisedMaps drawSemiSupervisedMaps(const MapRequest& request, Stages& stages,
                                          const Execution& execution);

}  // namespace bochner
