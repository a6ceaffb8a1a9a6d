#pragma once

#include <string>
#include <vector>

#include "core/figures/figure.h"

namespace bochner {

/// The ticks of a linear axis, and its label with whatever their texts leave out: an offset, or the
/// day.
struct Ruler {
  std::vector<Tick> ticks;
  std::string labelEnding{};
};

/// From two to `most` ticks, at round numbers or, for dates, on the calendar. Their texts all
/// differ.
Ruler rulerOf(const Axis& axis, int most);

/// To `digits` significant digits, beyond those that all of `range` shares.
std::string formatWithin(double value, Interval range, int digits);

/// A value on that axis, for a read-out.
std::string formatOn(const Axis& axis, double value);

}  // namespace bochner
