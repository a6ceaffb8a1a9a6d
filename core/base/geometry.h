#pragma once

#include <algorithm>
#include <limits>
#include <vector>

namespace bochner {

/// A closed interval; empty until it includes a value.
struct Interval {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  bool empty() const { return low > high; }
  bool contains(double value) const { return low <= value && value <= high; }
  double length() const { return high - low; }
  double at(double fraction) const { return low + fraction * length(); }
  double fractionOf(double value) const { return (value - low) / length(); }

  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }

  /// The interval widened at each end by `share` of its length. An interval of one value v is
  /// widened by max(1, |v|) instead.
  Interval padded(double share) const {
    const double margin = high > low ? share * length() : std::max({1.0, high, -low});
    return {low - margin, high + margin};
  }

  bool operator==(const Interval&) const = default;
};

struct Point {
  double x = 0;
  double y = 0;

  bool operator==(const Point&) const = default;
};

struct Box {
  Interval x;
  Interval y;

  bool operator==(const Box&) const = default;
};

using Polyline = std::vector<Point>;

}  // namespace bochner
