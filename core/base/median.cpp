#include "core/base/median.h"

#include <algorithm>
#include <cmath>

namespace bochner {

double medianOf(std::span<double> values) {
  values = {values.begin(),
            std::partition(values.begin(), values.end(), [](double v) { return !std::isnan(v); })};
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  return values.size() % 2 == 1 ? *middle
                                : (*middle + *std::max_element(values.begin(), middle)) / 2;
}

}  // namespace bochner
