#include "core/model/input_ranges.h"

namespace bochner {

InputRanges InputRanges::of(const Dataset& data, std::span<const Index> trainingRows) {
  InputRanges ranges{Matrix::Zero(std::ssize(data.inputs), 2)};
  std::vector<bool> trains(data.rows());
  for (const Index row : trainingRows) trains[row] = true;
  for (Index j = 0; j < ranges.ends.rows(); ++j) {
    const NumberList& values = data.inputs[j].values.list();
    if (data.inputs[j].categorical() || values.isSparse()) continue;
    Interval range;
    values.forEachHeld([&](Index row, double value) {
      if (trains[row] && !std::isnan(value)) range.include(value);
    });
    if (!range.empty()) ranges.ends.row(j) << range.low, range.high;
  }
  return ranges;
}

Vector InputRanges::excess(const Dataset& data, std::span<const Index> rows) const {
  Vector farthest = Vector::Zero(std::ssize(rows));
  for (Index j = 0; j < ends.rows(); ++j) {
    const Interval range{ends(j, 0), ends(j, 1)};
    for (Index i = 0; range.length() > 0 && i < farthest.size(); ++i) {
      const double past =
          std::abs(range.fractionOf(data.inputs[j].values[rows[i]]) - 0.5) - 0.5 - kMargin;
      if (past > farthest(i)) farthest(i) = past;
    }
  }
  return farthest;
}

}  // namespace bochner
