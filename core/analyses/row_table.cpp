#include "core/analyses/row_table.h"

#include <numeric>

#include "core/base/text.h"

namespace bochner {
namespace {

constexpr std::array<std::string_view, RowTable::kFields> kFieldNames{"line", "split", "actual",
                                                                      "prediction", "error"};

Vector predictRows(const Model& model, const Rows& inputs, const Execution& execution) {
  constexpr Index kRowsAtOnce = 32'000;
  const Execution predicting = execution.during("Predicting every row");
  const Partition blocks{inputs.rows(), kRowsAtOnce};
  Vector predicted(inputs.rows());
  for (Index b = 0; b < blocks.count(); ++b) {
    predicted.segment(blocks[b].begin, blocks[b].size) =
        model.predict(inputs.block(blocks[b]), predicting.quiet()).values;
    predicting.report(static_cast<double>(b + 1) / static_cast<double>(blocks.count()));
  }
  return predicted;
}

/// A test file's inputs are in the training file's order, but may have other names.
std::map<const Column*, const Column*> counterparts(const Dataset& data, const Dataset& test) {
  std::map<const Column*, const Column*> found{{&data.target, &test.target}};
  for (std::size_t j = 0; j < data.inputs.size(); ++j) found[&data.inputs[j]] = &test.inputs.at(j);
  for (const Column& column : data.leftOut) {
    for (const Column& other : test.leftOut) {
      if (other.name == column.name) found[&column] = &other;
    }
  }
  return found;
}

}  // namespace

RowTable::RowTable(const Setup& setup, std::shared_ptr<const Dataset> data, const Fit* fit,
                   const Execution& execution)
    : RowTable(setup, std::move(data), {}) {
  if (fit != nullptr)
    predictions_ = {predictRows(fit->model, prepared_->train.inputs, execution), fit->test.values};
}

RowTable::RowTable(const Setup& setup, std::shared_ptr<const Dataset> data,
                   std::array<Vector, 2> predictions)
    : prepared_(setup.data),
      data_(std::move(data)),
      testData_(prepared_->test.rows() > 0 ? setup.source.testDataset : nullptr),
      predictions_(std::move(predictions)) {
  std::map<const Column*, const Column*> inTest;
  if (testData_) inTest = counterparts(*data_, *testData_);
  for (const Column* column : data_->allColumns()) columns_.push_back({column, inTest[column]});

  rows_.resize(prepared_->train.rows() + prepared_->test.rows());
  for (const bool test : {false, true}) {
    const Index first = test && testData_ ? data_->rows() : 0;
    for (Index position = 0; const Index row : prepared_->partOf({test}).sourceRows)
      rows_.at(first + row) = {test, position++};
  }
}

Index RowTable::sourceRow(Index row) const {
  return inTestFile(row) ? row - data_->rows() : row;
}

Index RowTable::rowAt(RowPlace place) const {
  return prepared_->partOf(place).sourceRows.at(place.position) +
         (place.test && testData_ ? data_->rows() : 0);
}

const Column* RowTable::columnAt(Index row, Index column) const {
  return column < kFields ? nullptr : columns_[column - kFields].at(inTestFile(row) ? 1 : 0);
}

std::string RowTable::heading(Index column) const {
  if (column < kFields) return std::string(kFieldNames.at(column));
  const std::string& name = columns_[column - kFields][0]->name;
  return std::find(kFieldNames.begin(), kFieldNames.begin() + kError, name) !=
                 kFieldNames.begin() + kError
             ? name + " (file)"
             : name;
}

Index RowTable::columnOfInput(Index input) const {
  const auto isIt = [&](const ColumnPair& pair) { return pair[0] == &data_->inputs.at(input); };
  return kFields + (std::find_if(columns_.begin(), columns_.end(), isIt) - columns_.begin());
}

bool RowTable::holdsText(Index column) const {
  if (column < kFields)
    return column == kSplit ||
           (column != kLine && prepared_->outcome().task == Task::Classification);
  const Column& held = *columns_[column - kFields][0];
  return held.categorical() || held.textOnly;
}

double RowTable::number(Index row, Index column) const {
  const RowPlace place = rows_[row];
  const Vector& predicted = predictions_.at(place.test ? 1 : 0);
  switch (column) {
    case kLine:
      return static_cast<double>((inTestFile(row) ? testData_ : data_)->lineOf(sourceRow(row)));
    case kSplit:
      return place.test ? 1 : 0;
    case kActual:
      return prepared_->partOf(place).targets(place.position);
    case kPrediction:
      return place.position < predicted.size() ? predicted(place.position) : NAN;
    case kError:
      return error(row);
    default:
      return columnAt(row, column) != nullptr ? columnAt(row, column)->values[sourceRow(row)] : NAN;
  }
}

double RowTable::error(Index row) const {
  const double miss = number(row, kPrediction) - number(row, kActual);
  return prepared_->outcome().task == Task::Regression || std::isnan(miss) || miss == 0 ? miss : 1;
}

std::string RowTable::text(Index row, Index column, std::optional<int> digits) const {
  if (column >= kFields)
    return columnAt(row, column) != nullptr ? columnAt(row, column)->textAt(sourceRow(row)) : "";
  const double value = number(row, column);
  const Outcome& outcome = prepared_->outcome();
  if (std::isnan(value)) return {};
  if (column == kSplit) return value == 0 ? "train" : "test";
  if (column == kLine) return formatExact(value);
  if (outcome.task == Task::Classification) {
    if (column == kError) return value == 0 ? "" : "wrong";
    // A test file may have a label that training lacks.
    return value < static_cast<double>(outcome.classCount())
               ? outcome.classes[static_cast<std::size_t>(value)]
               : testData_->target.textAt(sourceRow(row));
  }
  if (outcome.dates && column != kError) return data_->target.textOf(value);
  return digits && column != kActual ? formatNumber(value, *digits) : formatExact(value);
}

std::vector<Index> RowTable::sortedBy(Index column, bool descending) const {
  std::vector<Index> order(rows());
  std::iota(order.begin(), order.end(), 0);
  const auto missing = std::stable_partition(
      order.begin(), order.end(), [&](Index row) { return !std::isnan(number(row, column)); });
  const auto sortBy = [&](const auto& keyOf) {
    std::vector<std::pair<decltype(keyOf(0)), Index>> keyed;
    keyed.reserve(order.size());
    std::for_each(order.begin(), missing, [&](Index row) { keyed.emplace_back(keyOf(row), row); });
    std::stable_sort(keyed.begin(), keyed.end(), [descending](const auto& a, const auto& b) {
      return descending ? b.first < a.first : a.first < b.first;
    });
    std::transform(keyed.begin(), keyed.end(), order.begin(),
                   [](const auto& entry) { return entry.second; });
  };
  if (column >= kFields && holdsText(column)) {
    sortBy([&](Index row) { return text(row, column); });
  } else {
    sortBy(
        [&](Index row) { return column == kError ? std::abs(error(row)) : number(row, column); });
  }
  return order;
}

}  // namespace bochner
