#include "core/model/spread_curve.h"

#include <algorithm>
#include <numeric>

#include "core/base/geometry.h"

namespace bochner {

Index SpreadCurve::binsFor(Index rows) {
  return std::clamp<Index>(rows / 50, 1, 10);
}

SpreadCurve SpreadCurve::fit(const Vector& predicted, const Vector& misses) {
  const Index rows = predicted.size();
  const Index bins = binsFor(rows);
  std::vector<Index> order(rows);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](Index i) { return predicted(i); });
  // A bin may have no misses at all, and other misses are divided by the curve.
  const double least = std::max(0.02 * misses.stableNorm() / std::sqrt(rows), 1e-290);
  std::vector<Point> corners;
  for (Index bin = 0, first = 0; bin < bins; ++bin) {
    const Index end = startOfPart(rows, bin + 1, bins);
    if (end < rows && predicted(order[end]) == predicted(order[end - 1])) continue;
    const std::vector<Index> own(order.begin() + std::exchange(first, end), order.begin() + end);
    corners.push_back({predicted(own).mean(),
                       std::max(Vector(misses(own)).stableNorm() / std::sqrt(own.size()), least)});
  }
  constexpr double kFarAbove = 1000;
  const Point middle = corners[(corners.size() - 1) / 2];
  if (const Point top = corners.back(); top.y > middle.y)
    corners.push_back(
        {Interval{middle.x, top.x}.at(kFarAbove), Interval{middle.y, top.y}.at(kFarAbove)});
  return {Matrix::NullaryExpr(std::ssize(corners), 2, [&](Index k, Index j) {
    return j == 0 ? corners[k].x : corners[k].y;
  })};
}

Vector SpreadCurve::at(const Vector& predicted) const {
  Vector sizes = Vector::Constant(predicted.size(), knots(0, 1));
  for (Index k = 1; k < knots.rows(); ++k) {
    const RowVector step = knots.row(k) - knots.row(k - 1);
    sizes.array() += step(1) * ((predicted.array() - knots(k - 1, 0)) / step(0)).max(0).min(1);
  }
  return sizes;
}

}  // namespace bochner
