#include "core/analyses/data_doubts.h"

#include <algorithm>
#include <bit>
#include <set>

#include "core/analyses/column_tests.h"
#include "core/base/text.h"

namespace bochner {
namespace {

/// So many rows, evenly spread, that all the columns together have about `cells`.
std::vector<Index> spreadRows(const Dataset& data, Index cells, Index most) {
  constexpr Index kFewestRows = 50;
  const Index count =
      std::min(data.rows(), std::clamp(cells / std::ssize(data.inputs), kFewestRows, most));
  std::vector<Index> rows(count);
  for (Index k = 0; k < count; ++k) rows[k] = startOfPart(data.rows(), k, count);
  return rows;
}

std::vector<double> valuesAt(const Column& column, const std::vector<Index>& rows) {
  std::vector<double> values(rows.size());
  std::transform(rows.begin(), rows.end(), values.begin(),
                 [&](Index row) { return column.values[row]; });
  return values;
}

bool isTime(const Column& column) {
  return column.dates || (!column.categorical() &&
                          hasWordAmong(column.name, {"time", "timestamp", "date", "datetime",
                                                     "year", "month", "week", "day", "hour"}));
}

Remedy leavingOut(const std::string& column) {
  return {"Leave out " + inQuotes(column), "ignore", column};
}

std::optional<Doubt> missingMark(const Dataset& data, const Execution& execution) {
  const std::vector<Index> rows = spreadRows(data, 4'000'000, 50'000);
  std::vector<std::string> columns;
  std::set<double> found;
  const auto inspect = [&](const Column& column) {
    execution.checkStop();
    if (column.categorical() || column.dates) return;
    if (const std::optional<double> mark = likelyMissingMark(valuesAt(column, rows))) {
      found.insert(*mark);
      columns.push_back(column.name);
    }
  };
  std::for_each(data.inputs.begin(), data.inputs.end(), inspect);
  if (data.hasTarget()) inspect(data.target);
  if (found.empty()) return std::nullopt;
  std::vector<std::string> marks(found.size());
  std::transform(found.begin(), found.end(), marks.begin(), formatExact);
  const std::string numbers = join(marks, " or ");
  for (const std::string& mark : data.missingMarks) {
    if (std::ranges::count(marks, mark) == 0) marks.push_back(mark);
  }
  return Doubt{Doubt::Kind::MissingMark, numbers + " may mean missing",
               "In " + quotedList(columns) + ", " + numbers +
                   " lies far from the other values, and may stand for a missing one.",
               Remedy{"Take " + numbers + " as missing", "missing", join(marks, ",")}, columns};
}

std::optional<Doubt> otherTarget(const Dataset& data) {
  if (!data.otherTarget) return std::nullopt;
  const std::string& name = *data.otherTarget;
  return Doubt{Doubt::Kind::OtherTarget,
               "the target may be another column",
               "The target is taken to be " + inQuotes(data.target.name) + ", but " +
                   inQuotes(name) + " may be the one that is meant.",
               Remedy{"Predict " + inQuotes(name), "target", name},
               {name}};
}

/// A row's copy would give its target away by any of its inputs.
std::vector<Index> withoutCopies(const Dataset& data, std::vector<Index> rows) {
  std::set<std::vector<std::uint64_t>> seen;
  std::erase_if(rows, [&](Index row) {
    std::vector<std::uint64_t> bits;
    bits.reserve(data.inputs.size());
    for (const Column& column : data.inputs)
      bits.push_back(std::bit_cast<std::uint64_t>(column.values[row] + 0.0));  // −0 + 0 is 0.
    return !seen.insert(std::move(bits)).second;
  });
  return rows;
}

std::optional<Doubt> givesTargetAway(const Dataset& data, const Outcome& outcome,
                                     const Execution& execution) {
  const std::vector<Index> rows = withoutCopies(data, spreadRows(data, 1'000'000, 4000));
  const std::vector<double> targets = valuesAt(data.target, rows);
  std::vector<std::string> columns;
  for (const Column& column : data.inputs) {
    execution.checkStop();
    if (determines(valuesAt(column, rows), column.categorical(), targets, outcome.task))
      columns.push_back(column.name);
  }
  if (columns.empty()) return std::nullopt;
  return Doubt{Doubt::Kind::GivesTargetAway, "one column gives the target away",
               (columns.size() > 1 ? "Each of " : "") + quotedList(columns) + " alone gives " +
                   inQuotes(outcome.name) +
                   " away. If it would not be known when a prediction is needed, it is a leak, and "
                   "the test error is too good.",
               leavingOut(columns[0]), columns};
}

std::optional<Doubt> identifier(const Dataset& data, const Execution& execution) {
  std::vector<std::string> columns;
  for (const Column& column : data.inputs) {
    execution.checkStop();
    const bool named = hasWordAmong(column.name, {"id", "no", "nr", "num", "number", "code", "key",
                                                  "serial", "index", "account", "phone"});
    if (!isTime(column) && identifiesRows(column, named)) columns.push_back(column.name);
  }
  if (columns.empty()) return std::nullopt;
  return Doubt{Doubt::Kind::Identifier, "an input may be an identifier",
               quotedList(columns) +
                   " may be an identifier, as nearly every row has its own value. A model can "
                   "learn nothing from that but the order of the file.",
               leavingOut(columns[0]), columns};
}

std::vector<Doubt> thoseRaised(std::initializer_list<std::optional<Doubt>> doubts) {
  std::vector<Doubt> raised;
  for (const std::optional<Doubt>& doubt : doubts) {
    if (doubt) raised.push_back(*doubt);
  }
  return raised;
}

}  // namespace

std::vector<Doubt> doubtsAboutColumns(const Dataset& data, const Outcome& outcome,
                                      const Execution& execution) {
  const std::optional<Doubt> mark = missingMark(data, execution);
  // With one input there is nothing else to learn from.
  if (data.inputs.size() == 1 || outcome.name.empty()) return thoseRaised({mark});
  // A mark that the target shares with an input would pass for a leak.
  const std::optional<Doubt> leak = mark ? std::nullopt : givesTargetAway(data, outcome, execution);
  const std::optional<Doubt> other = otherTarget(data);
  return thoseRaised({mark, other, leak, identifier(data, execution)});
}

}  // namespace bochner
