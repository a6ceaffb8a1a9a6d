#pragma once

#include "core/explain/threshold_explanation.h"
#include "core/figures/figure.h"

namespace bochner {

enum class ThresholdPlot { Roc, PrecisionRecall, Calibration };

/// Every fit's curve, with its threshold marked. A plot that cannot be drawn says why.
Figure thresholdFigure(const ThresholdExplanation& found, ThresholdPlot plot);

/// The threshold that a position on that plot stands for, on the inspected fit's curve. It is
/// absent unless there is such a curve, of two classes.
std::optional<double> thresholdAt(const ThresholdExplanation& found, ThresholdPlot plot,
                                  Point position);

/// A sentence on what the inspected fit finds at its threshold; empty if it has none.
std::string describeThreshold(const ThresholdExplanation& found);

}  // namespace bochner
