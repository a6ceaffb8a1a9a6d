#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/analyses/decision_maps.h"
#include "core/figures/figure.h"
#include "core/figures/map_style.h"

namespace bochner {

/// Plots a decision map: class regions, a regression surface or, with one input, the fitted curves.
/// `reference` is the map of a method on the exact kernel, if there is one to compare with.
Figure mapFigure(const DecisionMap& map, const std::optional<DecisionMap>& reference,
                 MapStyle style);
/// Plots one method's map from `maps`, compared with that of maps.reference(). It is absent until
/// the method's map is done.
std::optional<Figure> mapFigure(const DecisionMaps& maps, const Method& method, MapStyle style);
/// The caveats that every map of this data has.
std::vector<std::string> sharedCaveats(const Setup& setup, const Scene& scene,
                                       const Baselines& baselines);

/// A figure for each map that is done.
std::vector<Figure> mapFigures(const DecisionMaps& maps, MapStyle style);
/// Plots the scores of `map` minus those of `other`, which must be on the same lattice.
Figure differenceFigure(const DecisionMap& map, const DecisionMap& other,
                        const std::string& otherName);

/// Adds the boundary or curve of an `earlier` fit to a map, faintly, unless the two have other
/// axes.
void addTrace(Figure& figure, const DecisionMap& earlier, const Scene& scene,
              const std::string& name);

}  // namespace bochner
