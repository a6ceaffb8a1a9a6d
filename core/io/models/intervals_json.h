#pragma once

#include <QJsonValue>

#include "core/io/files/bundle.h"
#include "core/model/prediction_intervals.h"

namespace bochner {

/// Adds the intervals' arrays to a model file, and returns their entry in its manifest.
QJsonValue writeIntervals(const std::optional<PredictionIntervals>& intervals,
                          BundleWriter& writer);

/// These throw DataError if the arrays do not make sense.
std::optional<PredictionIntervals> readIntervals(const Bundle& bundle);
SpreadCurve readSpreadCurve(const Bundle& bundle, const std::string& array);

}  // namespace bochner
