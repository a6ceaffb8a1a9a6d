#pragma once

#include <span>

namespace bochner {

/// Of the values that are not NaN; 0 if all are. Reorders them.
double medianOf(std::span<double> values);

}  // namespace bochner
