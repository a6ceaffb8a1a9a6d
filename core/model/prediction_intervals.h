#pragma once

#include "core/model/spread_curve.h"

namespace bochner {

/// The level of the intervals that are shown and exported unless another is asked for.
constexpr double kUsualLevel = 0.9;

/// Conformal prediction intervals for a regression (Lei et al. 2018). A row's interval is
///
///     prediction + q·σ,   σ = spread(prediction) + growth·excess,
///
/// where the two values of q are quantiles of held-out misses divided by their σ, and the excess is
/// how far the row lies beyond the inputs' ranges (see InputRanges).
struct PredictionIntervals {
  /// Takes a model's predictions of rows that it did not train on, and their targets.
  static PredictionIntervals fit(const Vector& predicted, const Vector& targets);
  /// The same for a forecast. Its misses drift together, and say nothing of which way the next will
  /// go, so its intervals are symmetric, and their width does not follow the prediction.
  static PredictionIntervals fitToForecast(const Vector& predicted, const Vector& targets);

  /// The highest level that the held-out rows were enough for.
  double highestLevel() const { return quantiles(Eigen::last, 0); }
  bool reaches(double level) const { return level <= highestLevel() + 1e-9; }
  /// The two values of q for a level. Throws SettingsError if it does not reach that level.
  RowVector quantilesAt(double level) const;

  /// The ratio of the widths of two forecasts' intervals, at the usual level or the highest that
  /// both reach.
  double widthOver(const PredictionIntervals& other) const;

  /// A row (lower, upper) for each prediction.
  Matrix around(const Vector& predicted, const Vector& excess, double level) const;

  SpreadCurve spread{};
  Matrix quantiles{};  ///< Rows (level, lower q, upper q), with the levels rising.
  double growth = 0;
  bool neverNegative = false;  ///< Whether no target was negative, so that no end is either.
};

}  // namespace bochner
