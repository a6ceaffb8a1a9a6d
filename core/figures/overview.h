#pragma once

#include <optional>

#include "core/figures/figure.h"
#include "core/figures/map_style.h"
#include "core/training/result.h"

/// The Overview's plots. Each is absent while the run has not reached what it shows.
namespace bochner {

/// Class regions, a regression surface or, with one input, the fitted curves.
std::optional<Figure> decisionMap(const RunResult& run, const MethodResult& result, MapStyle style);

/// The result's score less that of another surface on the same lattice.
Figure differenceMap(const RunResult& run, const MethodResult& result, const Surface& other,
                     const std::string& otherName);

/// The sketch's own points on empty axes, for while it has too few to learn from.
Figure sheetFigure(const Sketch& sketch, const Method& method);

/// Draws a map's test points like its training points, as a pen treats them alike.
void removeRims(Figure& map);

/// Replaces a map's points by all of the sketch's, which may be newer than the fit.
void showSketch(Figure& map, const Sketch& sketch);

/// On the test rows: a confusion matrix, or predicted against actual.
std::optional<Figure> predictionFigure(const RunResult& run, const MethodResult& result);

std::optional<Figure> kernelErrorFigure(const RunResult& run);
std::optional<Figure> testErrorFigure(const RunResult& run);
std::optional<Figure> timeFigure(const RunResult& run);

}  // namespace bochner
