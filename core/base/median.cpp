#include "core/base/median.h"

#include <algorithm>
#include <cmath>

namespace bochner {
namespace {

/// Moves the values that pass to the front, and counts them. Unlike std::partition it has no
/// branch to mispredict, which makes it several times faster.
template <class Test>
std::size_t moveToFront(std::span<double> values, const Test& passes) {
  std::size_t count = 0;
  for (double& value : values) {
    std::swap(value, values[count]);
    count += passes(values[count]) ? 1 : 0;
  }
  return count;
}

/// As std::nth_element, which takes over once a pivot has been poor.
void selectNth(std::span<double> values, std::size_t n) {
  for (bool shrinks = true; shrinks && values.size() > 8;) {
    const auto [low, high] = std::minmax(values.front(), values.back());
    const double pivot = std::clamp(values[values.size() / 2], low, high);
    const std::size_t before = values.size();
    const std::size_t below = moveToFront(values, [pivot](double v) { return v < pivot; });
    values = n < below ? values.first(below) : values.subspan(below);
    if (n >= below) n -= below;
    shrinks = values.size() < before - before / 32;
  }
  std::nth_element(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(n), values.end());
}

}  // namespace

double medianOf(std::span<double> values) {
  values = values.first(moveToFront(values, [](double v) { return !std::isnan(v); }));
  if (values.empty()) return 0;
  const std::size_t half = values.size() / 2;
  selectNth(values, half);
  return values.size() % 2 == 1 ? values[half]
                                : (values[half] + std::ranges::max(values.first(half))) / 2;
}

}  // namespace bochner
