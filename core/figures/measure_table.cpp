#include "core/figures/measure_table.h"

#include "core/base/text.h"
#include "core/figures/captions.h"

namespace bochner {

MeasureTable::MeasureTable(const std::vector<Row>& rows, Task task) : cells{{"model"}} {
  for (const Row& row : rows) cells.push_back({row.name});
  for (const Metric metric : kMetrics) {
    std::string_view whyUndefined;
    std::vector<std::string> column{nameOf(metric, task)};
    bool applies = false;
    for (const Row& row : rows) {
      const auto& [value, why] = row.measures[metric];
      if (!why.empty()) whyUndefined = why;
      applies |= value || !why.empty();
      column.push_back(value         ? formatMeasure(metric, *value, task)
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
        {nameFor(result.method->name, result.fit->trainRows),
         others.contains(result.method) ? others.at(result.method) : result.fit->measures});
  rows.push_back({nameFor("Linear ridge", fits.baselines.linearRows), fits.baselines.linear});
  rows.push_back({"A constant", fits.baselines.constant});
  return {rows, fits.data->outcome().task};
}

}  // namespace bochner
