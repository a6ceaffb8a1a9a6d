#include "core/data/split.h"

#include <numeric>
#include <set>

#include "core/base/errors.h"
#include "core/base/random.h"
#include "core/base/text.h"

namespace bochner {
namespace {

/// Rounding the running total keeps each quota within 1 of its share, and their sum exact.
std::vector<Index> testQuotas(const std::vector<Index>& sizes, double fraction) {
  std::vector<Index> quotas;
  Index rows = 0;
  Index taken = 0;
  for (const Index size : sizes) {
    rows += size;
    const Index due = nearestWhole(fraction * static_cast<double>(rows)) - taken;
    quotas.push_back(std::clamp<Index>(due, 0, std::max<Index>(size - 1, 0)));
    taken += due;
  }
  return quotas;
}

const Column& orderingColumn(const Dataset& data, const std::string& name) {
  const std::vector<const Column*> all = data.allColumns();
  auto found = std::find_if(all.begin(), all.end(),
                            [&](const Column* column) { return column->name == name; });
  if (found == all.end())
    found = std::find_if(all.begin(), all.end(), [&](const Column* column) {
      return std::to_string(column->place + 1) == name;
    });
  const std::string given = "order-by is " + inQuotes(name) + ", but ";
  if (found == all.end()) {
    std::vector<std::string> names(all.size());
    std::transform(all.begin(), all.end(), names.begin(),
                   [](const Column* column) { return column->name; });
    throw SettingsError(given + "the columns are " + quotedList(names) + ".");
  }
  const Column& column = **found;
  if (column.categorical() || column.textOnly)
    throw SettingsError(given + "that holds text, and not numbers or dates.");
  for (Index row = 0; row < data.rows() - data.alwaysTrain; ++row) {
    if (row >= column.values.size() || std::isnan(column.values[row]))
      throw SettingsError(given + "that is missing in line " + formatCount(data.lineOf(row)) + ".");
  }
  return column;
}

Split splitOffLast(const Dataset& data, const DataSettings& settings, double testFraction) {
  std::vector<Index> order(data.rows() - data.alwaysTrain);
  std::iota(order.begin(), order.end(), 0);
  Index held = std::min(nearestWhole(testFraction * static_cast<double>(order.size())),
                        std::ssize(order) - 1);
  if (settings.orderBy) {
    const Numbers& times = orderingColumn(data, *settings.orderBy).values;
    const auto earlier = [&](Index a, Index b) { return times[a] < times[b]; };
    std::stable_sort(order.begin(), order.end(), earlier);
    // Rows of one time stay together, on whichever side is nearer.
    if (held > 0) {
      const auto cut = order.end() - held;
      const auto [first, past] = std::equal_range(order.begin(), order.end(), *cut, earlier);
      const bool later =
          first == order.begin() || (past != order.end() && past - cut < cut - first);
      held = order.end() - (later ? past : first);
      if (held == 0)
        throw SettingsError("order-by is " + inQuotes(*settings.orderBy) +
                            ", but every row has the same value of it.");
    }
  }
  Split split;
  for (const Index k : shuffledIndices(held, {Purpose::Split, settings.splitSeed, 1}))
    split.test.push_back(order[order.size() - held + k]);
  order.resize(order.size() - held);
  for (Index row = data.rows() - data.alwaysTrain; row < data.rows(); ++row) order.push_back(row);
  std::vector<Index> times(order.size());
  std::iota(times.begin(), times.end(), 0);
  if (settings.orderBy) {
    const Numbers& values = orderingColumn(data, *settings.orderBy).values;
    for (Index k = 1; k < std::ssize(order) - data.alwaysTrain; ++k) {
      if (values[order[k]] == values[order[k - 1]]) times[k] = times[k - 1];
    }
  }
  for (const Index k : shuffledIndices(std::ssize(order), {Purpose::Split, settings.splitSeed})) {
    split.train.push_back(order[k]);
    split.times.push_back(times[k]);
  }
  return split;
}

}  // namespace

Split splitOf(const Dataset& data, const Vector& targets, const Outcome& outcome,
              const DataSettings& settings, double testFraction) {
  if (settings.split == SplitKind::Random)
    return splitRows(targets, outcome, testFraction, settings.splitSeed, data.alwaysTrain);
  Split split = splitOffLast(data, settings, testFraction);
  std::set<double> seen;
  for (const Index row : outcome.classCount() > 0 ? split.train : std::vector<Index>())
    seen.insert(targets(row));
  for (Index c = 0; c < outcome.classCount(); ++c) {
    if (!seen.contains(static_cast<double>(c)))
      throw SettingsError(
          "split is last, but the class " + inQuotes(outcome.classes[c]) +
          " is only among the last rows, so it cannot be learned. Is the file sorted by class?");
  }
  return split;
}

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
