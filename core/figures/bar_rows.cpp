#include "core/figures/bar_rows.h"

#include <cmath>

#include "core/base/text.h"

namespace bochner {

void addBarRows(Figure& figure, const std::vector<std::string>& names,
                const std::vector<BarSeries>& series, double base) {
  constexpr double kFilledShare = 0.76;
  const auto rows = static_cast<double>(names.size());
  const double thickness = kFilledShare / static_cast<double>(series.size());
  // A few bars are not blown up to fill the plot.
  figure.y = {.range = {std::min(0.0, rows - 4) - 0.5, rows - 0.5}};
  for (std::size_t k = 0; k < names.size(); ++k)
    figure.y.ticks.push_back({rows - 1 - static_cast<double>(k), names[k]});

  Interval reach{base, base};
  double offset = (kFilledShare + thickness) / 2;
  for (const BarSeries& each : series) {
    offset -= thickness;
    LineLayer whiskers{{}, {}, 1.2};
    for (std::size_t k = 0; k < names.size(); ++k) {
      const double value = each.values[k];
      const double height = figure.y.ticks[k].position + offset;
      const double spread = each.spreads.empty() ? 0 : each.spreads[k];
      const std::string owner = each.name.empty() ? "" : ", " + each.name;
      figure.bars.push_back({{{std::min(base, value), std::max(base, value)},
                              {height - thickness / 2, height + thickness / 2}},
                             each.ink.faded(each.ink.role == Ink::Role::Text ? 0.5 : 1),
                             names[k] + owner + ": " + formatNumber(value) +
                                 (each.spreads.empty() ? "" : " ± " + formatNumber(spread, 2)),
                             value});
      if (!each.spreads.empty())
        whiskers.curves.push_back({{value - spread, height}, {value + spread, height}});
      reach.include(value - spread);
      reach.include(value + spread);
    }
    figure.lines.push_back(std::move(whiskers));
    if (!each.name.empty())
      figure.legend.push_back({each.name, figure.bars.back().ink, LegendEntry::Symbol::Swatch});
  }
  figure.lines.push_back(
      {{{{base, figure.y.range.low}, {base, figure.y.range.high}}}, {Ink::Role::Muted}, 1});
  figure.x.range = reach.padded(0.04);
  figure.x.grid = true;
}

std::optional<std::size_t> barRowAt(const Figure& figure, double height) {
  for (std::size_t k = 0; k < figure.y.ticks.size(); ++k) {
    if (std::abs(figure.y.ticks[k].position - height) <= 0.5) return k;
  }
  return std::nullopt;
}

}  // namespace bochner
