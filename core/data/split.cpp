#include "core/data/split.h"

#include "core/base/random.h"

namespace bochner {
namespace {

/// Rounding the running total keeps each quota within 1 of its share, and their sum exact.
std::vector<Index> testQuotas(const std::vector<Index>& sizes, double fraction) {
  std::vector<Index> quotas;
  Index rows = 0;
  Index taken = 0;
  for (const Index size : sizes) {
    rows += size;
    const Index due = std::lround(fraction * static_cast<double>(rows)) - taken;
    quotas.push_back(std::clamp<Index>(due, 0, std::max<Index>(size - 1, 0)));
    taken += due;
  }
  return quotas;
}

}  // namespace

Split splitRows(const Vector& targets, const Outcome& outcome, double testFraction,
                std::uint32_t seed, Index alwaysTrain) {
  const Index rows = targets.size() - alwaysTrain;
  const auto stratumOf = [&](Index row) {
    return outcome.task == Task::Classification ? static_cast<Index>(targets(row)) : 0;
  };
  std::vector<Index> sizes(std::max<Index>(outcome.classCount(), 1));
  for (Index row = 0; row < rows; ++row) ++sizes[stratumOf(row)];
  std::vector<Index> quotas = testQuotas(sizes, testFraction);

  // Test rows come off the end of the shuffle, which leaves its start a fair sample.
  std::vector<Index> order = shuffledIndices(rows, {Purpose::Split, seed});
  std::reverse(order.begin(), order.end());
  Split split;
  for (const Index row : order)
    (quotas[stratumOf(row)]-- > 0 ? split.test : split.train).push_back(row);
  std::reverse(split.train.begin(), split.train.end());
  RandomStream random(Purpose::Split, seed, 3);
  for (Index row = rows; row < targets.size(); ++row) {
    split.train.push_back(row);
    std::swap(split.train.back(), split.train[random.below(std::ssize(split.train))]);
  }
  return split;
}

}  // namespace bochner
