#pragma once

#include "core/io/files/bundle.h"
#include "core/model/model.h"

namespace bochner {

/// Adds the arrays of the model's map and its weights, and returns the manifest's entry for the
/// map.
QJsonObject writeMap(const Model& model, BundleWriter& writer);

/// Weights on the map's features, as weights on those of the form that it is saved in.
Matrix inSavedForm(const FeatureMap& map, const Matrix& weights);

std::shared_ptr<const FeatureMap> readMap(const Bundle& bundle, Index inputs);

}  // namespace bochner
