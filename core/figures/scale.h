#pragma once

#include <optional>

#include "core/analyses/scale_curves.h"
#include "core/figures/figure.h"

/// The plots of time, memory and error as the rows grow. Each is absent until it has a point.
namespace bochner {

std::optional<Figure> timeAgainstRows(const ScaleCurves& scale);
std::optional<Figure> memoryAgainstRows(const ScaleCurves& scale);
std::optional<Figure> errorAgainstRows(const ScaleCurves& scale);
std::optional<Figure> errorAgainstTime(const ScaleCurves& scale);

/// The least-squares slope of log y on log x over the later half of the points, where overheads
/// matter least. It is absent for fewer than three points.
std::optional<double> finalSlope(const Polyline& curve);

/// The point where `rising` crosses above `other` for the last time, with each curve interpolated
/// linearly on log axes. It is absent if `rising` ends below `other`, or is never below it.
std::optional<Point> overtaking(const Polyline& rising, const Polyline& other);

}  // namespace bochner
