#pragma once

#include <string>
#include <vector>

#include "core/figures/figure.h"

namespace bochner {

/// The ticks of a linear axis. `labelEnding` is added to the axis's label, to give whatever the
/// ticks' texts leave out: an offset, or the day.
struct Ruler {
  std::vector<Tick> ticks;
  std::string labelEnding{};
};

/// Chooses from two to `most` ticks, at round numbers or, for dates, at round points of the
/// calendar. Their texts all differ.
Ruler rulerOf(const Axis& axis, int most);

/// `value` as text, with `digits` significant digits beyond the leading digits that all of `range`
/// shares.
std::string formatWithin(double value, Interval range, int digits);

/// A value on the axis as text, for display under the pointer.
std::string formatOn(const Axis& axis, double value);

}  // namespace bochner
