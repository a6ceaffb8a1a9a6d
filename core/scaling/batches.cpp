#include "core/scaling/batches.h"

#include <numeric>
#include <set>

#include "core/base/errors.h"
#include "core/linalg/row_pairs.h"

namespace bochner {

Examples rowsToLearnFrom(const Examples& train) {
  constexpr double kMostValues = 2e6;
  const Index most = std::clamp<Index>(
      nearestWhole(kMostValues / std::max(train.inputs.valuesPerRow(), 1.0)), 600, 50'000);
  // Groups of one or two rows, such as copies, need not be held out if each gives only its first
  // row.
  const bool firstOfGroups =
      3 * std::ssize(std::set(train.groups.begin(), train.groups.end())) > train.rows();
  std::set<Index> groupsSeen;
  std::vector<Index> kept;
  for (Index i = 0; i < train.rows() && std::ssize(kept) < most; ++i) {
    if (!std::isnan(train.targets(i)) &&
        (!firstOfGroups || groupsSeen.insert(train.groups[i]).second))
      kept.push_back(i);
  }
  if (kept.empty())
    throw SettingsError("A scaling or input scales cannot be learned without a target.");
  Examples examples = train.at(kept, picked(train.inputs, kept));
  if (firstOfGroups) examples.groups.clear();
  return examples;
}

BatchDrawer::BatchDrawer(const Examples& examples, Index size)
    : examples_(examples), size_(size), sortedTimes_(examples.times) {
  std::ranges::sort(sortedTimes_);
}

Batch BatchDrawer::anywhere() {
  return nearest(drawSides(),
                 Vector::NullaryExpr(examples_.rows(), [&] { return random_.uniform(); }));
}

Batch BatchDrawer::amongNeighbours(const Rows& scaled) {
  Sides sides = drawSides();
  const std::vector<Index>& centres = sides.heldOut.empty() ? sides.training : sides.heldOut;
  Vector distances(examples_.rows());
  foldPairs(simd::Fold::SumOfMagnitudes, scaled,
            scaled.block({centres[random_.below(std::ssize(centres))], 1}), 1, distances);
  return nearest(std::move(sides), distances);
}

// A series is cut somewhere in its later half, and is forecast for a fifth of its length.
BatchDrawer::Sides BatchDrawer::drawSides() {
  const Index rows = examples_.rows();
  Sides sides;
  if (!sortedTimes_.empty()) {
    const Index cut = rows / 2 + random_.below(2 * rows / 5 + 1);
    const Index first = sortedTimes_[std::min(cut, rows - 1)];
    const Index last = sortedTimes_[std::min(cut + rows / 5, rows - 1)];
    for (Index i = 0; i < rows; ++i) {
      if (const Index time = examples_.times[i]; time <= last)
        (time < first ? sides.training : sides.heldOut).push_back(i);
    }
  } else if (!examples_.groups.empty()) {
    const std::uint64_t seed = random_.bits();
    for (Index i = 0; i < rows; ++i)
      (RandomStream(Purpose::Split, seed, examples_.groups[i]).below(3) > 0 ? sides.training
                                                                            : sides.heldOut)
          .push_back(i);
  }
  if (!sides.training.empty() && !sides.heldOut.empty()) return sides;
  sides = {std::vector<Index>(rows), {}};
  std::iota(sides.training.begin(), sides.training.end(), 0);
  return sides;
}

Batch BatchDrawer::nearest(Sides sides, const Vector& distances) const {
  const auto keepNearest = [&](std::vector<Index>& rows, Index count) {
    const auto past = rows.begin() + std::min(count, std::ssize(rows));
    std::partial_sort(rows.begin(), past, rows.end(), [&](Index a, Index b) {
      return std::pair(distances(a), a) < std::pair(distances(b), b);
    });
    rows.erase(past, rows.end());
  };
  keepNearest(sides.training, size_);
  keepNearest(sides.heldOut, size_ / 3);
  sides.training.insert(sides.training.end(), sides.heldOut.begin(), sides.heldOut.end());
  return {std::move(sides.training), std::ssize(sides.heldOut)};
}

}  // namespace bochner
