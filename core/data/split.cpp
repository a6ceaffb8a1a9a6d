#include "core/data/split.h"

#include <numeric>
#include <set>

#include "core/base/errors.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/data/row_groups.h"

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

/// `given` is the start of a message, such as "order-by is “day”, but ".
const Column& requireColumn(const Dataset& data, const std::string& name,
                            const std::string& given) {
  if (const Column* column = data.findColumn(name)) return *column;
  std::vector<std::string> names;
  for (const Column* column : data.allColumns()) names.push_back(column->name);
  throw SettingsError(given + "the columns are " + quotedList(names) + ".");
}

const Column& orderingColumn(const Dataset& data, const std::string& name) {
  const std::string given = "order-by is " + inQuotes(name) + ", but ";
  const Column& column = requireColumn(data, name, given);
  if (column.categorical() || column.textOnly)
    throw SettingsError(given + "that holds text, and not numbers or dates.");
  std::vector<Index> undated;
  for (Index row = 0; row < data.rows() - data.alwaysTrain; ++row) {
    if (row >= column.values.size() || std::isnan(column.values[row])) undated.push_back(row);
  }
  if (static_cast<double>(undated.size()) > kMostUndatedShare * static_cast<double>(data.rows()) ||
      column.values.size() < data.rows() - data.alwaysTrain)
    throw SettingsError(given + "that is missing in line " + formatCount(data.lineOf(undated[0])) +
                        ".");
  return column;
}

Split splitOffLast(const Dataset& data, const DataSettings& settings, double testFraction) {
  std::vector<Index> order(data.rows() - data.alwaysTrain);
  std::iota(order.begin(), order.end(), 0);
  Index held = std::min(nearestWhole(testFraction * static_cast<double>(order.size())),
                        std::ssize(order) - 1);
  Split split{.times = std::vector<Index>(data.rows())};
  std::iota(split.times.begin(), split.times.end(), 0);
  if (settings.orderBy) {
    const Numbers& times = orderingColumn(data, *settings.orderBy).values;
    const auto timeOf = [&](Index row) { return std::isnan(times[row]) ? -HUGE_VAL : times[row]; };
    const auto earlier = [&](Index a, Index b) { return timeOf(a) < timeOf(b); };
    std::stable_sort(order.begin(), order.end(), earlier);
    for (Index k = 0; k < std::ssize(order); ++k) {
      const bool level = k > 0 && times[order[k]] == times[order[k - 1]];
      split.times[order[k]] = level ? split.times[order[k - 1]] : k;
    }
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
  for (const Index k : shuffledIndices(held, {Purpose::Split, settings.splitSeed, 1}))
    split.test.push_back(order[order.size() - held + k]);
  order.resize(order.size() - held);
  for (Index row = data.rows() - data.alwaysTrain; row < data.rows(); ++row) order.push_back(row);
  for (const Index k : shuffledIndices(std::ssize(order), {Purpose::Split, settings.splitSeed}))
    split.train.push_back(order[k]);
  return split;
}

RowGrouping groupsOf(const Dataset& data, const DataSettings& settings) {
  if (!settings.groupBy) {
    RowGrouping copies = groupsOfCopies(data);
    if (copies.count == data.rows() || copies.count < kFewestGroups)
      throw SettingsError("split is groups, but no column of " + data.name +
                          " is known to name them. Say which does" + pointingAt("group-by") + ".");
    return copies;
  }
  const std::string given = "group-by is " + inQuotes(*settings.groupBy) + ", but ";
  const Column& column = requireColumn(data, *settings.groupBy, given);
  if (&column == &data.target) throw SettingsError(given + "that is the target.");
  if (std::ranges::count(data.inputs, column.name, &Column::name) > 0)
    throw SettingsError(given + "that is an input, and new groups would have other values of it. " +
                        "Leave it out of the inputs.");
  RowGrouping groups = groupsBy(column, data.rows());
  if (groups.count == 1) throw SettingsError(given + "every row has the same value of it.");
  if (groups.count < kFewestGroups)
    throw SettingsError(given + "that has only " + counted(groups.count, "value") +
                        ", which is too few groups to split. Testing and validation need " +
                        formatCount(kFewestGroups) + ".");
  return groups;
}

/// Holds out groups in random order, for as long as each brings the test rows nearer to their
/// share. At least two groups train, and so does some row of every class.
Split splitOffGroups(const Dataset& data, const Vector& targets, const Outcome& outcome,
                     const DataSettings& settings, double testFraction) {
  RowGrouping groups = groupsOf(data, settings);
  std::vector<std::vector<Index>> members(groups.count);
  for (Index row = 0; row < data.rows(); ++row) members[groups.groupOfRow[row]].push_back(row);
  const auto stratumOf = [&](Index row) {
    return outcome.task == Task::Classification ? static_cast<Index>(targets(row)) : 0;
  };
  // A group counts towards the class of its first row, so that classes are held out in proportion.
  std::vector<Index> training(std::max<Index>(outcome.classCount(), 1));
  std::vector<double> due(training.size());
  for (const std::vector<Index>& group : members) {
    for (const Index row : group) ++training[stratumOf(row)];
    due[stratumOf(group[0])] += testFraction * static_cast<double>(group.size());
  }

  std::vector<bool> isHeldOut(groups.count);
  Index heldGroups = 0;
  const auto holdOut = [&](Index g) {
    std::vector<Index> left = training;
    for (const Index row : members[g]) --left[stratumOf(row)];
    if (heldGroups + 2 >= groups.count || std::ranges::count(left, 0) > 0) return;
    training = left;
    due[stratumOf(members[g][0])] -= static_cast<double>(members[g].size());
    isHeldOut[g] = true;
    ++heldGroups;
  };
  const std::vector<Index> order =
      shuffledIndices(groups.count, {Purpose::Split, settings.splitSeed, 1});
  for (const Index g : order) {
    if (2 * due[stratumOf(members[g][0])] >= static_cast<double>(members[g].size())) holdOut(g);
  }
  // One group alone would say nothing of how groups differ.
  for (const Index g : order) {
    if (testFraction > 0 && heldGroups < 2 && !isHeldOut[g]) holdOut(g);
  }
  if (testFraction > 0 && heldGroups == 0)
    throw SettingsError(
        "split is groups, but each group has a class that no other has, so there are too few "
        "groups to split.");

  Split split{.groups = std::move(groups.groupOfRow)};
  for (const Index row : shuffledIndices(data.rows(), {Purpose::Split, settings.splitSeed}))
    (isHeldOut[split.groups[row]] ? split.test : split.train).push_back(row);
  return split;
}

/// Whether most rows of the test file are of groups that the training file has too.
bool sharesGroups(const Dataset& data, const Dataset& test, const std::string& name) {
  const Column* own = data.findColumn(name);
  const Column* other = test.findColumn(name);
  if (own == nullptr || other == nullptr) return false;
  std::set<std::string> known;
  for (Index row = 0; row < data.rows(); ++row) known.insert(own->textAt(row));
  Index shared = 0;
  for (Index row = 0; row < test.rows(); ++row)
    shared += known.contains(other->textAt(row)) ? 1 : 0;
  return 2 * shared > test.rows();
}

/// Whether most rows of the test file are from before the training file's latest time.
bool sharesTimes(const Dataset& data, const Dataset& test, const std::string& name) {
  const Column* own = data.findColumn(name);
  const Column* other = test.findColumn(name);
  if (own == nullptr || other == nullptr || other->textOnly) return false;
  Interval times;
  for (Index row = 0; row < data.rows(); ++row) times.include(own->values[row]);
  Index shared = 0;
  for (Index row = 0; row < test.rows(); ++row) shared += other->values[row] < times.high ? 1 : 0;
  return 2 * shared > test.rows();
}

/// Whether many rows of the test file are copies of training rows.
bool sharesCopies(const Dataset& data, const Dataset& test) {
  const std::vector<std::uint64_t> hashes = hashOfEachRow(data);
  const std::set known(hashes.begin(), hashes.end());
  return 20 * std::ranges::count_if(hashOfEachRow(test),
                                    [&](std::uint64_t hash) { return known.contains(hash); }) >
         test.rows();
}

}  // namespace

DataSettings withSplitChosen(DataSettings settings, const DataSource& source) {
  Traits traits = source.dataset() ? source.dataset()->traits : Traits();
  if (settings.split == SplitKind::Auto) {
    const Dataset* test = source.testDataset.get();
    if (test != nullptr && traits.groupColumn &&
        sharesGroups(*source.dataset(), *test, *traits.groupColumn))
      traits.groupColumn.reset();
    if (test != nullptr && traits.timeColumn &&
        sharesTimes(*source.dataset(), *test, *traits.timeColumn))
      traits.timeColumn.reset();
    if (test != nullptr && traits.hasCopies && sharesCopies(*source.dataset(), *test))
      traits.hasCopies = false;
    settings.split = traits.groupColumn  ? SplitKind::Groups
                     : traits.timeColumn ? SplitKind::Last
                     : traits.hasCopies  ? SplitKind::Groups
                                         : SplitKind::Random;
  }
  if (settings.split == SplitKind::Last && !settings.orderBy) settings.orderBy = traits.timeColumn;
  if (settings.split == SplitKind::Groups && !settings.groupBy)
    settings.groupBy = traits.groupColumn;
  return settings;
}

Split splitOf(const Dataset& data, const Vector& targets, const Outcome& outcome,
              const DataSettings& settings, double testFraction) {
  if (settings.split == SplitKind::Groups)
    return splitOffGroups(data, targets, outcome, settings, testFraction);
  if (settings.split != SplitKind::Last)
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
