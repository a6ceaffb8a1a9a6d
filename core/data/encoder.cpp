#include "core/data/encoder.h"

#include <numeric>

#include "core/base/text.h"

namespace bochner {
namespace {

/// Of the values that are not missing; 0 if all are. Reorders them.
double medianOf(Vector& values) {
  const auto end =
      std::partition(values.begin(), values.end(), [](double v) { return !std::isnan(v); });
  const Index count = end - values.begin();
  if (count == 0) return 0;
  const auto middle = values.begin() + count / 2;
  std::nth_element(values.begin(), middle, end);
  return count % 2 == 1 ? *middle : (*middle + *std::max_element(values.begin(), middle)) / 2;
}

Input fitNumbers(const Column& column, std::span<const Index> rows, const Scaling& scaling) {
  Vector values(rows.size());
  std::transform(rows.begin(), rows.end(), values.begin(),
                 [&](Index row) { return column.values[row]; });
  const bool flags = (values.array() == 0 || values.array() == 1 || values.array().isNaN()).all();
  const double median = medianOf(values);
  Transform transform;
  if (!flags) {
    values = values.array().isNaN().select(median, values);
    transform = scaling.fit({values.data(), rows.size()});
  }
  transform.median = median;
  return {column.name, transform, column.dates};
}

/// A missing value has the position after the last category.
std::size_t positionOf(const Column& column, Index row) {
  const double value = column.values[row];
  return std::isnan(value) ? column.categories.size() : static_cast<std::size_t>(value);
}

std::vector<Input> fitCategories(const Column& column, std::span<const Index> rows,
                                 std::vector<std::string>& categories) {
  std::vector<Index> counts(column.categories.size() + 1);
  for (const Index row : rows) ++counts[positionOf(column, row)];
  std::map<std::string, Index> present;
  for (std::size_t c = 0; c < column.categories.size(); ++c) {
    if (counts[c] > 0) present[column.categories[c]] = counts[c];
  }

  std::vector<Input> inputs;
  const auto add = [&](const std::string& name, Index count) {
    inputs.push_back({column.name + name, {.median = 2 * count > std::ssize(rows) ? 1.0 : 0.0}});
  };
  for (const auto& [category, count] : present) {
    categories.push_back(category);
    add(" = " + category, count);
  }
  if (counts.back() > 0) add(" missing", counts.back());
  return inputs;
}

/// By position. A category that has no input gets the number of inputs.
std::vector<Index> inputsOfCategories(const Encoder::Source& source, const Column& column) {
  const std::vector<std::string>& known = source.categories;
  std::vector<Index> inputOf;
  for (const std::string& category : column.categories) {
    const auto found = std::lower_bound(known.begin(), known.end(), category);
    inputOf.push_back(found != known.end() && *found == category ? found - known.begin()
                                                                 : source.inputs.size);
  }
  inputOf.push_back(std::ssize(known));
  return inputOf;
}

void encodeCategories(const Encoder::Source& source, const Column& column,
                      std::span<const Index> rows, double present, MatrixRef out) {
  const std::vector<Index> inputOf = inputsOfCategories(source, column);
  out.setZero();
  for (Index i = 0; i < out.rows(); ++i) {
    if (const Index input = inputOf[positionOf(column, rows[i])]; input < out.cols())
      out(i, input) = present;
  }
}

void requireOneForEach(const std::vector<double>& factors, const Dataset& data) {
  if (factors.empty() || factors.size() == data.inputs.size()) return;
  std::vector<std::string> names(data.inputs.size());
  std::transform(data.inputs.begin(), data.inputs.end(), names.begin(), std::mem_fn(&Column::name));
  throw SettingsError("input-scales has " + counted(std::ssize(factors), "number") + ", but " +
                      data.name + " has " + counted(std::ssize(names), "input column") + ": " +
                      someOf(names) + ".");
}

}  // namespace

Index encodedWidth(const Column& column) {
  if (!column.categorical()) return 1;
  std::vector<bool> occurs(column.categories.size() + 1);
  for (Index row = 0; row < column.values.size(); ++row) occurs[positionOf(column, row)] = true;
  return std::count(occurs.begin(), occurs.end(), true);
}

Encoder::Encoder(const Dataset& data, std::span<const Index> trainingRows,
                 const DataSettings& settings, const Execution& execution)
    : sources_(data.inputs.size()) {
  const std::vector<double>& factors = settings.inputScales.factors;
  requireOneForEach(factors, data);
  std::vector<std::vector<Input>> fitted(sources_.size());
  execution.forEach(std::ssize(sources_), [&](Index j, int) {
    const Column& column = data.inputs[j];
    sources_[j] = {column.name, {}, column.categorical()};
    fitted[j] = column.categorical()
                    ? fitCategories(column, trainingRows, sources_[j].categories)
                    : std::vector{fitNumbers(column, trainingRows, *settings.scaling)};
    // No kernel can tell this from 0, and yet a map can still place the points.
    constexpr double kLeastFactor = 1e-20;
    for (Input& input : fitted[j])
      input.transform.scale /= factors.empty() ? 1 : std::max(factors[j], kLeastFactor);
  });
  for (std::size_t j = 0; j < sources_.size(); ++j) {
    sources_[j].inputs = {std::ssize(inputs_), std::ssize(fitted[j])};
    inputs_.insert(inputs_.end(), fitted[j].begin(), fitted[j].end());
  }
}

Matrix Encoder::encode(const Dataset& data, std::span<const Index> rows,
                       const Execution& execution) const {
  Matrix encoded = largeMatrix(std::ssize(rows), std::ssize(inputs_));
  execution.forEach(std::ssize(sources_), [&](Index j, int) {
    const Source& source = sources_[j];
    const Column& column = data.inputs[j];
    const Transform& transform = inputs_[source.inputs.begin].transform;
    if (source.categorical)
      return encodeCategories(source, column, rows, transform.scaled(1),
                              columnsOf(encoded, source.inputs));
    std::transform(rows.begin(), rows.end(), encoded.col(source.inputs.begin).begin(),
                   [&](Index row) {
                     const double value = column.values[row];
                     return transform.scaled(std::isnan(value) ? transform.median : value);
                   });
  });

  return encoded;
}

RowVector Encoder::byInput(std::span<const double> ofColumns) const {
  RowVector values(inputs_.size());
  for (std::size_t j = 0; j < sources_.size(); ++j)
    columnsOf(values, sources_[j].inputs).setConstant(ofColumns[j]);
  return values;
}

void Encoder::noteUnseen(const Dataset& data, std::span<const Index> rows,
                         std::vector<Message>& notes) const {
  std::vector<std::string> affected;
  Index unseen = 0;
  for (std::size_t j = 0; j < sources_.size(); ++j) {
    if (!sources_[j].categorical) continue;
    const Column& column = data.inputs[j];
    const std::vector<Index> inputOf = inputsOfCategories(sources_[j], column);
    const Index count = std::count_if(rows.begin(), rows.end(), [&](Index row) {
      return inputOf[positionOf(column, row)] == sources_[j].inputs.size;
    });
    if (count > 0) affected.push_back(column.name);
    unseen += count;
  }
  if (unseen == 0) return;
  notes.emplace_back(data.name + ": encoded as zeros " + counted(unseen, "value") + " in " +
                     someOf(affected) + " that no training row has.");
}

}  // namespace bochner
