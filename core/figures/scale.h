#pragma once

#include <optional>

#include "core/figures/figure.h"
#include "core/training/result.h"

/// The Scale tab's plots. Each is absent until the run has a point for it.
namespace bochner {

std::optional<Figure> timeAgainstRows(const RunResult& run);
std::optional<Figure> memoryAgainstRows(const RunResult& run);
std::optional<Figure> errorAgainstRows(const RunResult& run);
std::optional<Figure> errorAgainstTime(const RunResult& run);

/// The least-squares slope of log y on log x over the later half of the points, where overheads
/// matter least. It takes at least three.
std::optional<double> finalSlope(const Polyline& curve);

/// Where `rising` passes `other` for the last time, with both drawn as straight lines on log axes.
/// Absent if it ends below, or is never below.
std::optional<Point> overtaking(const Polyline& rising, const Polyline& other);

}  // namespace bochner
