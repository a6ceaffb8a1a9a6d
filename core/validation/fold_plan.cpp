#include "core/validation/fold_plan.h"

#include <numeric>

#include "core/base/errors.h"
#include "core/base/text.h"

namespace bochner {

Folds Folds::of(Index rows, Index mostForFive) {
  constexpr int kFolds = 5;
  if (rows < kFolds)
    throw DataError("Validation needs at least 5 training rows, but there are " +
                    formatCount(rows) + ".");
  return {rows, rows <= mostForFive ? kFolds : 1};
}

Block Folds::operator[](int fold) const {
  if (count == 1) {
    const Index size = std::min<Index>(rows / 5, 50'000);
    return {rows - size, size};
  }
  return {fold * (rows / count) + std::min<Index>(fold, rows % count),
          rows / count + (fold < rows % count ? 1 : 0)};
}

std::vector<Index> Folds::order(const PreparedData& data) const {
  std::vector<Index> given(rows);
  std::iota(given.begin(), given.end(), 0);
  if (forward) {
    std::vector<Index> times(data.train.times.begin(), data.train.times.begin() + rows);
    const auto firstHeld = times.begin() + (*this)[0].begin;
    std::nth_element(times.begin(), firstHeld, times.end());
    std::stable_partition(given.begin(), given.end(),
                          [&](Index row) { return data.train.times[row] < *firstHeld; });
  }
  if (count == 1 || data.outcome().task == Task::Regression) return given;
  const Vector& targets = data.train.targets;
  std::stable_sort(given.begin(), given.end(),
                   [&](Index a, Index b) { return targets(a) < targets(b); });
  std::vector<Index> dealt;
  for (int fold = 0; fold < count; ++fold) {
    for (Index k = fold; k < rows; k += count) dealt.push_back(given[k]);
    std::sort(dealt.begin() + (*this)[fold].begin, dealt.end());
  }
  return dealt;
}

std::string Folds::describe() const {
  if (forward) return "validation on the last " + counted((*this)[0].size, "training row");
  return count > 1 ? formatCount(count) + "-fold cross-validation"
                   : "validation on " + counted((*this)[0].size, "held-out row");
}

}  // namespace bochner
