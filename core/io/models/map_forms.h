#pragma once

#include "core/io/files/bundle.h"
#include "core/model/model.h"

namespace bochner {

/// Adds the arrays of the model's map and its weights, and returns the manifest's entry for the
/// map.
QJsonObject writeMap(const Model& model, BundleWriter& writer);

/// Converts weights on the map's features into weights on the form in which the map is saved (see
/// MapVisitor). These differ only for Nyström, which is saved as kernel values at its landmarks.
Matrix inSavedForm(const FeatureMap& map, const Matrix& weights);

std::shared_ptr<const FeatureMap> readMap(const Bundle& bundle, Index inputs);

}  // namespace bochner
