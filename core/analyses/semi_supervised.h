#pragma once

#include <map>

#include "core/analyses/decision_maps.h"

namespace bochner {

/// Trains every method on the labels that are kept and on the graph of all the training rows.
/// Throws as train() does.
Fits trainSemiSupervised(const Document& document, Stages& stages, const Execution& execution);

/// A rough prediction of the cost of one method's semi-supervised fit. Throws SettingsError if the
/// method cannot make such a fit, or if memory is too short.
Cost predictSemiSupervisedCost(const Setup& setup, const Method& method);

/// The semi-supervised fits, each with its decision map and that of a fit to the labelled rows
/// alone.
struct SemiSupervisedMaps : Fits {
  using Fits::Fits;

  std::map<const Method*, DecisionMap> withGraph;
  std::map<const Method*, DecisionMap> labelsAlone;
};

/// Trains each method with the graph and without it, and draws both decision maps. A method that
/// cannot run is refused, and the rest go on.
SemiSupervisedMaps drawSemiSupervisedMaps(const MapRequest& request, Stages& stages,
                                          const Execution& execution);

}  // namespace bochner
