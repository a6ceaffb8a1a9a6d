#pragma once

#include <functional>

#include "core/figures/figure.h"

namespace bochner {

/// One series of a bar chart, with a value for each row of the chart.
struct BarSeries {
  std::string name;  ///< If empty, the series is left out of the legend.
  Ink ink;
  std::vector<double> values{};
  /// Optional error bars: the distance that each reaches to either side of its value.
  std::vector<double> spreads{};
};

/// Adds a chart of horizontal bars that start at `base`, with a row for each of `names` and the
/// first row at the top. It sets the ranges of both axes.
void addBarRows(Figure& figure, const std::vector<std::string>& names,
                const std::vector<BarSeries>& series, double base = 0);

/// In a figure made by addBarRows(), the position in `names` of the row at this height, if any.
std::optional<std::size_t> barRowAt(const Figure& figure, double height);

}  // namespace bochner
