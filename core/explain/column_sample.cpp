#include "core/explain/column_sample.h"

#include <algorithm>

#include "core/base/text.h"

namespace bochner {

ColumnSample::ColumnSample(const Setup& setup, Index column, bool test, Index mostRows,
                           const Execution& execution) {
  const Encoder::Source& source = setup.data->schema->encoder.sources().at(column);
  const Examples& rows = setup.data->partOf({test});
  name = onOneLine(source.name);
  values.resize(std::min(rows.rows(), mostRows));
  if (source.categorical) {
    categories = source.categories;
    categories.resize(source.inputs.size, "(missing)");
    std::transform(categories.begin(), categories.end(), categories.begin(), onOneLine);
    for (Index i = 0; i < values.size(); ++i) {
      Index category = 0;
      const bool known =
          rows.inputs.block({i, 1}).columns(source.inputs).row(0).maxCoeff(&category) > 0;
      values(i) = known ? static_cast<double>(category) : NAN;
    }
    return;
  }
  const std::shared_ptr<const Dataset> data =
      test && setup.source.testDataset
          ? setup.source.testDataset
          : datasetOf(setup.source, setup.settings.generated, execution.quiet());
  dates = data->inputs[column].dates;
  for (Index i = 0; i < values.size(); ++i)
    values(i) = data->inputs[column].values[rows.sourceRows[i]];
}

std::vector<double> ColumnSample::sorted() const {
  std::vector<double> known;
  std::copy_if(values.begin(), values.end(), std::back_inserter(known),
               [](double value) { return !std::isnan(value); });
  std::sort(known.begin(), known.end());
  return known;
}

std::vector<double> ColumnSample::commonest(std::size_t most) const {
  std::map<double, Index> counts;
  for (const double value : sorted()) ++counts[value];
  std::vector<double> kept;
  kept.reserve(counts.size());
  for (const auto& [value, count] : counts) kept.push_back(value);
  std::stable_sort(kept.begin(), kept.end(),
                   [&](double a, double b) { return counts[a] > counts[b]; });
  kept.resize(std::min(kept.size(), most));
  std::sort(kept.begin(), kept.end());
  return kept;
}

}  // namespace bochner
