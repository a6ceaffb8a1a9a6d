#include "core/figures/measure_table.h"

#include "core/base/text.h"
#include "core/figures/captions.h"

namespace bochner {
namespace {

void addNoteOnNewPlaces(std::vector<std::string>& notes, const Fits& fits) {
  const Task task = fits.data->outcome().task;
  std::vector<std::string> errors;
  for (const MethodFit& result : fits.trained) {
    if (result.errorAtNewPlaces)
      errors.push_back(formatError(rounded(*result.errorAtNewPlaces, 2), task) + " for " +
                       std::string(result.method->name));
  }
  if (errors.empty()) return;
  notes.push_back("These figures are for known values of " + inQuotes(fits.placeColumn) +
                  ". For new ones, validation puts the " + nameOf(Metric::Error, task) + " at " +
                  join(errors, ", ") + ".");
}

void addNoteOnCoverage(std::vector<std::string>& notes, const Fits& fits) {
  std::vector<std::string> shares;
  for (const MethodFit& result : fits.trained) {
    if (!result.coverage) continue;
    shares.push_back(formatFixed(100 * *result.coverage, 0) + "% for " +
                     nameOf(*result.method, fits.settings));
  }
  if (shares.empty()) return;
  const DataSettings& data = fits.settings.data;
  const bool together = data.split == SplitKind::Last || data.groupBy;
  notes.push_back("The share of test rows inside their 90% prediction intervals is " +
                  join(shares, ", ") + "." +
                  (together ? " Rows of one group or one stretch miss together, so the share on "
                              "other such rows can differ widely."
                            : ""));
}

}  // namespace

MeasureTable::MeasureTable(const std::vector<Row>& rows, Task task) : cells{{"model"}} {
  for (const Row& row : rows) cells.push_back({row.name});
  for (const Metric metric : kMetrics) {
    std::string_view whyUndefined;
    std::vector<std::string> column{nameOf(metric, task)};
    bool applies = false;
    for (const Row& row : rows) {
      const auto& [value, why, interval] = row.measures[metric];
      if (!why.empty()) whyUndefined = why;
      applies |= value || !why.empty();
      column.push_back(value         ? formatMeasurement(metric, row.measures[metric], task)
                       : why.empty() ? "-"
                                     : "undefined");
    }
    for (std::size_t i = 0; applies && i < cells.size(); ++i) cells[i].push_back(column[i]);
    if (!whyUndefined.empty())
      notes.push_back(column[0] + " is undefined, as " + std::string(whyUndefined) + ".");
  }
}

MeasureTable measureTable(const Fits& fits, const std::map<const Method*, Measures>& others) {
  const auto nameFor = [&](std::string_view name, Index rows) {
    return std::string(name) +
           (rows < fits.data->labelledRows() ? ", on " + counted(rows, "row") : "");
  };
  std::vector<MeasureTable::Row> rows;
  rows.reserve(fits.trained.size() + 2);
  for (const MethodFit& result : fits.trained)
    rows.push_back(
        {nameFor(nameOf(*result.method, fits.settings), result.fit->trainRows),
         others.contains(result.method) ? others.at(result.method) : result.fit->measures});
  if (const auto& season = fits.baselines.lastSeason)
    rows.push_back({"The " + season->name + " again", season->measures});
  rows.push_back(
      {nameFor(fits.data->outcome().logShift ? "Linear ridge, log scale" : "Linear ridge",
               fits.baselines.linearRows),
       fits.baselines.linear});
  rows.push_back({"A constant", fits.baselines.constant});
  MeasureTable table(rows, fits.data->outcome().task);
  table.notes.insert(
      table.notes.begin(),
      fits.data->testedOn + (fits.baselines.constant[Metric::Error].interval
                                 ? " The brackets hold 95% intervals."
                                 : " That is too few to say how sure the figures are."));
  addNoteOnNewPlaces(table.notes, fits);
  addNoteOnCoverage(table.notes, fits);
  return table;
}

}  // namespace bochner
