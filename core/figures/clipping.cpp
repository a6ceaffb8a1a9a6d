#include "core/figures/clipping.h"

#include <cmath>
#include <utility>

namespace bochner {
namespace {

/// The shares of the way from `from` to `to` that lie within [0, 1] (Liang and Barsky).
Interval within(double from, double to) {
  if (from == to) return from >= 0 && from <= 1 ? Interval{0, 1} : Interval{};
  const double enters = -from / (to - from);
  const double leaves = (1 - from) / (to - from);
  return {std::max(std::min(enters, leaves), 0.0), std::min(std::max(enters, leaves), 1.0)};
}

/// Lines are straight on the page, so they are cut in coordinates in which the axes run from 0
/// to 1.
void appendClipped(const Figure& figure, const Polyline& curve, std::vector<Polyline>& pieces) {
  bool joined = false;
  for (std::size_t i = 1; i < curve.size(); ++i) {
    const Interval x{figure.x.fractionOf(curve[i - 1].x), figure.x.fractionOf(curve[i].x)};
    const Interval y{figure.y.fractionOf(curve[i - 1].y), figure.y.fractionOf(curve[i].y)};
    if (!std::isfinite(x.length() + y.length())) {
      joined = false;
      continue;
    }
    const Interval across = within(x.low, x.high);
    const Interval up = within(y.low, y.high);
    const Interval kept{std::max(across.low, up.low), std::min(across.high, up.high)};
    const auto at = [&](double t) { return Point{figure.x.at(x.at(t)), figure.y.at(y.at(t))}; };
    if (!kept.empty() && !joined) pieces.push_back({at(kept.low)});
    if (!kept.empty()) pieces.back().push_back(at(kept.high));
    joined = !kept.empty() && kept.high == 1;
  }
}

Point clamped(const Figure& figure, Point point) {
  return {std::clamp(point.x, figure.x.range.low, figure.x.range.high),
          std::clamp(point.y, figure.y.range.low, figure.y.range.high)};
}

/// A band's edge runs along the frame for as long as it is outside.
Polyline clampedEdge(const Figure& figure, const Polyline& edge) {
  Polyline result;
  for (std::size_t i = 0; i < edge.size(); ++i) {
    std::vector<Polyline> inside;
    if (i > 0) appendClipped(figure, {edge[i - 1], edge[i]}, inside);
    for (const Polyline& piece : inside) result.insert(result.end(), piece.begin(), piece.end());
    result.push_back(clamped(figure, edge[i]));
  }
  return result;
}

}  // namespace

Figure clipped(Figure figure) {
  const auto outside = [&](Point point) { return clamped(figure, point) != point; };
  for (LineLayer& line : figure.lines) {
    for (const Polyline& curve : std::exchange(line.curves, {}))
      appendClipped(figure, curve, line.curves);
  }
  for (BandLayer& band : figure.bands)
    band = {clampedEdge(figure, band.lower), clampedEdge(figure, band.upper), band.ink};
  for (Bar& bar : figure.bars) {
    const Point low = clamped(figure, {bar.extent.x.low, bar.extent.y.low});
    const Point high = clamped(figure, {bar.extent.x.high, bar.extent.y.high});
    bar.extent = {{low.x, high.x}, {low.y, high.y}};
  }
  for (ScatterLayer& scatter : figure.scatters) std::erase_if(scatter.points, outside);
  std::erase_if(figure.labels, [&](const Label& label) { return outside(label.position); });
  return figure;
}

}  // namespace bochner
