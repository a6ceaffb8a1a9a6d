#pragma once

#include "core/explain/threshold_explanation.h"
#include "core/figures/figure.h"

namespace bochner {

enum class ThresholdPlot { Roc, PrecisionRecall, Calibration };

/// Every fit's curve, with its threshold marked. A plot that cannot be drawn says why.
Figure thresholdFigure(const ThresholdExplanation& found, ThresholdPlot plot);

/// The threshold that a position on a thresholdFigure() stands for, on the inspected fit's curve.
/// It is absent unless that fit has a curve and there are two classes.
std::optional<double> thresholdAt(const ThresholdExplanation& found, ThresholdPlot plot,
                                  Point position);

/// A sentence that gives the inspected fit's recall and precision at its threshold. It is empty if
/// the fit has no threshold.
std::string describeThreshold(const ThresholdExplanation& found);

}  // namespace bochner
