#include "core/io/columns/series_clues.h"

#include "core/base/median.h"
#include "core/base/text.h"
#include "core/data/outcome.h"
#include "core/data/split.h"
#include "core/io/columns/column_names.h"

namespace bochner {
namespace {

constexpr Index kFewestTimes = 10;

/// The share of the steps from row to row that go against the rest. It is near a half for shuffled
/// rows, and it is 1 if too few values change.
double shareOfBackwardSteps(const std::vector<double>& times) {
  double rises = 0;
  double falls = 0;
  for (std::size_t row = 1; row < times.size(); ++row) {
    rises += times[row] > times[row - 1] ? 1 : 0;
    falls += times[row] < times[row - 1] ? 1 : 0;
  }
  return rises + falls + 1 >= kFewestTimes ? std::min(rises, falls) / (rises + falls) : 1;
}

/// Whether four values in five are within 15% of their median.
bool areMostlyEqual(std::vector<double> values) {
  const double usual = medianOf(values);
  return 5 * std::ranges::count_if(
                 values, [&](double value) { return std::abs(value - usual) <= 0.15 * usual; }) >=
         4 * std::ssize(values);
}

/// Whether the times are evenly spaced, with the same number of rows at each. A number that is only
/// named like a time, such as a car's model year or the duration of a test, is not like that.
bool formsRegularAxis(const std::map<double, double>& rowsAtTime) {
  std::vector<double> gaps;
  std::vector<double> counts;
  for (auto time = std::next(rowsAtTime.begin()); time != rowsAtTime.end(); ++time) {
    gaps.push_back(time->first - std::prev(time)->first);
    counts.push_back(time->second);
  }
  const double usual = medianOf(counts);
  return areMostlyEqual(gaps) && 5 * std::ranges::count(counts, usual) >= 4 * std::ssize(counts);
}

/// A forecast could not learn a class that first appears among the later rows.
bool hasEveryClassEarly(const Dataset& data, const Column& time) {
  if (data.task.value_or(couldBeClasses(data.target) ? Task::Classification : Task::Regression) ==
      Task::Regression)
    return true;
  std::map<double, Interval> timesOfClass;
  std::vector<double> times(data.rows());
  for (Index row = 0; row < data.rows(); ++row)
    timesOfClass[data.target.values[row]].include(times[row] = time.values[row]);
  const double middle = medianOf(times);
  return std::ranges::all_of(timesOfClass,
                             [&](const auto& own) { return own.second.low < middle; });
}

bool ordersTheRows(const Column& column, const Dataset& data) {
  static const QRegularExpression timeName =
      wholeText(".*\\b(time|timestamp|date|datetime|year|quarter|month|week|day|hour|period)\\b.*");
  if (column.textOnly || column.categorical()) return false;
  if (!column.dates &&
      (isDigit(column.name.back()) || !matches(timeName, wordsOfName(column.name))))
    return false;
  std::vector<double> times;
  for (Index row = 0; row < data.rows(); ++row) {
    if (!std::isnan(column.values[row])) times.push_back(column.values[row]);
  }
  const double backward = shareOfBackwardSteps(times);
  if (backward > 0.25 || static_cast<double>(data.rows() - std::ssize(times)) >
                             kMostUndatedShare * static_cast<double>(data.rows()))
    return false;
  std::map<double, double> rowsAtTime;
  for (const double time : times) ++rowsAtTime[time];
  if (std::ssize(rowsAtTime) < kFewestTimes) return false;

  // A month or an hour starts again in one series too, so only dates and years can show several.
  const bool years = rowsAtTime.begin()->first > 1000 && rowsAtTime.rbegin()->first < 3000;
  const bool several = (column.dates || years) && 3 * std::ssize(rowsAtTime) <= 2 * data.rows();
  const bool inOrder = backward <= (column.dates ? 0.02 : 0);
  return (inOrder || several) && (column.dates || formsRegularAxis(rowsAtTime));
}

}  // namespace

std::optional<std::string> findTimeColumn(const Dataset& data, std::vector<Message>& notes) {
  std::vector<const Column*> columns = data.allColumns();
  std::stable_partition(columns.begin(), columns.end(), std::mem_fn(&Column::dates));
  for (const Column* column : columns) {
    if (column == &data.target || !ordersTheRows(*column, data)) continue;
    if (hasEveryClassEarly(data, *column)) return column->name;
    notes.emplace_back(data.name + ": the rows are in order of " + inQuotes(column->name) +
                       ", but a class first appears in the later half, so the latest rows are not "
                       "held out. A forecast may do worse than the test error says.");
    break;
  }
  return std::nullopt;
}

}  // namespace bochner
