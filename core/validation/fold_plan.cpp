#include "core/validation/fold_plan.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "core/base/errors.h"
#include "core/base/text.h"

namespace bochner {
namespace {

constexpr int kFolds = 5;
constexpr Index kMostRowsForEveryFold = 40'000;

Index rowsToValidate(const PreparedData& data) {
  const Index rows = data.train.rows();
  if (rows < kFolds)
    throw DataError("Validation needs at least 5 training rows, but there are " +
                    formatCount(rows) + ".");
  return rows;
}

/// A fifth of the rows, but at least the two that a standard error needs.
Index sizeOfLoneFold(Index rows) {
  return std::clamp<Index>(rows / kFolds, 2, 20'000);
}

std::vector<Index> consecutiveRows(Index first, Index count) {
  std::vector<Index> rows(count);
  std::iota(rows.begin(), rows.end(), first);
  return rows;
}

/// About the latest `count` of these rows. Rows of one time stay together: they are held out,
/// unless that would leave none to train on.
std::vector<Index> latestOf(std::vector<Index> rows, Index count,
                            const std::vector<Index>& timeOf) {
  std::vector<Index> times(rows.size());
  std::ranges::transform(rows, times.begin(), [&](Index row) { return timeOf[row]; });
  const auto cut = times.end() - count;
  std::nth_element(times.begin(), cut, times.end());
  const Index firstHeldOut = std::max(*cut, std::ranges::min(times) + 1);
  std::erase_if(rows, [&](Index row) { return timeOf[row] < firstHeldOut; });
  return rows;
}

FoldPlan forwardFold(const PreparedData& data) {
  const Index rows = rowsToValidate(data);
  const std::vector<Index> latest =
      latestOf(consecutiveRows(0, rows), sizeOfLoneFold(rows), data.train.times);
  if (latest.size() < 2)
    throw DataError("Validation holds out the latest training rows, but nearly all have one time.");
  return {rows, {latest}, true};
}

/// The rows, class after class. Classes go in the order in which they first appear, so that their
/// names cannot change the folds.
std::vector<Index> rowsByClass(const PreparedData& data) {
  const auto classOf = [&](Index row) { return static_cast<Index>(data.train.targets(row)); };
  std::vector<Index> firstRowOf(data.outcome().classCount());
  for (Index row = data.train.rows() - 1; row >= 0; --row) firstRowOf[classOf(row)] = row;
  std::vector<Index> rows = consecutiveRows(0, data.train.rows());
  std::stable_sort(rows.begin(), rows.end(), [&](Index a, Index b) {
    return firstRowOf[classOf(a)] < firstRowOf[classOf(b)];
  });
  return rows;
}

// Prepared rows are shuffled already, so any run of them is a random sample.
FoldPlan randomFolds(const PreparedData& data) {
  const Index rows = rowsToValidate(data);
  if (rows > kMostRowsForEveryFold)
    return {rows, {consecutiveRows(rows - sizeOfLoneFold(rows), sizeOfLoneFold(rows))}};
  const std::vector<Index> order =
      data.outcome().task == Task::Classification ? rowsByClass(data) : consecutiveRows(0, rows);
  FoldPlan plan{rows, std::vector<std::vector<Index>>(kFolds)};
  for (Index k = 0; k < rows; ++k) plan.heldOut[k % kFolds].push_back(order[k]);
  for (std::vector<Index>& fold : plan.heldOut) std::sort(fold.begin(), fold.end());
  return plan;
}

/// Each group goes to the fold that has the fewest rows so far. Groups come class by class, by
/// their first rows, so that each fold gets some of every class.
FoldPlan groupedFolds(const PreparedData& data) {
  const Index rows = rowsToValidate(data);
  const std::vector<Index>& groupOf = data.train.groups;
  std::map<Index, std::vector<Index>> members;
  for (Index row = 0; row < rows; ++row) members[groupOf[row]].push_back(row);
  const Index folds =
      std::min(std::ssize(members),
               rows > kMostRowsForEveryFold ? rows / sizeOfLoneFold(rows) : Index{kFolds});
  FoldPlan plan{rows, std::vector<std::vector<Index>>(folds)};
  for (const Index row :
       data.outcome().task == Task::Classification ? rowsByClass(data) : consecutiveRows(0, rows)) {
    const std::vector<Index>& group = members[groupOf[row]];
    if (group[0] != row) continue;
    std::vector<Index>& smallest =
        *std::ranges::min_element(plan.heldOut, {}, &std::vector<Index>::size);
    smallest.insert(smallest.end(), group.begin(), group.end());
  }
  if (rows > kMostRowsForEveryFold) plan.heldOut.resize(1);
  for (std::vector<Index>& fold : plan.heldOut) std::sort(fold.begin(), fold.end());
  for (const Index row : plan.allHeldOut()) plan.groups.push_back(groupOf[row]);
  return plan;
}

}  // namespace

FoldPlan planFolds(const PreparedData& data) {
  if (data.isSeries()) return forwardFold(data);
  return data.train.groups.empty() ? randomFolds(data) : groupedFolds(data);
}

FoldPlan planFoldsToCalibrate(const PreparedData& data) {
  const FoldPlan plan = planFolds(data);
  const auto classesAt = [&](const std::vector<Index>& rows) {
    const Vector classes = data.train.targets(rows);
    return std::set<double>(classes.begin(), classes.end());
  };
  return plan.forward && data.outcome().task == Task::Classification &&
                 classesAt(plan.heldOut[0]) != classesAt(plan.trainingRows(0, plan.rows))
             ? randomFolds(data)
             : plan;
}

FoldPlan withEarlierStretch(FoldPlan plan, const PreparedData& data) {
  constexpr Index kFewestToTrainOn = 20;
  if (!plan.forward) return plan;
  const std::vector<Index> earlier = plan.trainingRows(0, plan.rows);
  const Index count = sizeOfLoneFold(plan.rows);
  if (std::ssize(earlier) < count + kFewestToTrainOn) return plan;
  std::vector<Index> stretch = latestOf(earlier, count, data.train.times);
  if (!stretch.empty() && 2 * stretch.size() < earlier.size())
    plan.heldOut.push_back(std::move(stretch));
  return plan;
}

std::vector<Index> FoldPlan::trainingRows(int fold, Index modelRows) const {
  std::vector<Index> training = consecutiveRows(0, std::min(modelRows, rows));
  for (int other = forward ? 0 : fold; other <= fold; ++other) {
    std::vector<Index> rest;
    std::ranges::set_difference(training, heldOut[other], std::back_inserter(rest));
    training = std::move(rest);
  }
  return training;
}

std::vector<Index> FoldPlan::allHeldOut() const {
  std::vector<Index> all;
  for (const std::vector<Index>& fold : heldOut) all.insert(all.end(), fold.begin(), fold.end());
  return all;
}

FoldPlan FoldPlan::firstFolds(Index enoughRows) const {
  FoldPlan some{rows, {}, forward, groups};
  for (Index held = 0; some.folds() < folds() && held < enoughRows;)
    held += std::ssize(some.heldOut.emplace_back(heldOut[some.folds()]));
  if (!groups.empty()) some.groups.resize(some.allHeldOut().size());
  return some;
}

std::string FoldPlan::describe() const {
  const Index held = std::ssize(allHeldOut());
  if (held == rows) return formatCount(folds()) + "-fold cross-validation";
  if (forward && folds() > 1)
    return "forecasts of the last " + counted(folds(), "stretch", "stretches") + ", which have " +
           formatCount(held) + " of the " + counted(rows, "training row");
  return "validation on " + std::string(forward ? "the last " : "") + formatCount(held) +
         " of the " + counted(rows, "training row");
}

}  // namespace bochner
