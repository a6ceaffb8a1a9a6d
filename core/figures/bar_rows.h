#pragma once

#include <functional>

#include "core/figures/figure.h"

namespace bochner {

/// A bar in each row.
struct BarSeries {
  std::string name;  ///< With none, it has no place in the legend.
  Ink ink;
  std::vector<double> values{};
  std::vector<double> spreads{};  ///< If there are any, they are drawn to both sides of the values.
};

/// Level bars from `base`, in named rows with the first at the top. It sets both axes' ranges.
void addBarRows(Figure& figure, const std::vector<std::string>& names,
                const std::vector<BarSeries>& series, double base = 0);

/// The position among those names of the row at that height.
std::optional<std::size_t> barRowAt(const Figure& figure, double height);

}  // namespace bochner
