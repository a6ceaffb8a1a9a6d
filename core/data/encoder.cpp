#include "core/data/encoder.h"

#include <numeric>

#include "core/base/errors.h"
#include "core/base/median.h"
#include "core/base/memory_shortage.h"
#include "core/base/text.h"

namespace bochner {
namespace {

/// Some of a data set's rows, in an order of their own.
class ChosenRows {
 public:
  ChosenRows(const Dataset& data, std::span<const Index> rows) : rows_(rows) {
    const auto isSparse = [](const Column& column) { return column.values.list().isSparse(); };
    if (std::none_of(data.inputs.begin(), data.inputs.end(), isSparse)) return;
    positions_.assign(data.rows(), -1);
    for (Index i = 0; i < size(); ++i) positions_[rows[i]] = i;
  }

  Index size() const { return std::ssize(rows_); }
  Index operator[](Index position) const { return rows_[position]; }

  /// Calls visit(position, value) for each of them, but for a sparse column's zeros unless `all`.
  template <class Visit>
  void forEachValue(const Column& column, bool all, const Visit& visit) const {
    const NumberList& values = column.values.list();
    if (all || !values.isSparse()) {
      for (Index i = 0; i < size(); ++i) visit(i, values[rows_[i]]);
      return;
    }
    values.forEachHeld([&](Index row, double value) {
      if (positions_[row] >= 0) visit(positions_[row], value);
    });
  }

  Vector valuesOf(const Column& column, bool all) const {
    Vector values(all ? size() : std::min(size(), column.values.list().held()));
    Index count = 0;
    forEachValue(column, all, [&](Index, double value) { values(count++) = value; });
    return values.head(count);
  }

 private:
  std::span<const Index> rows_;
  std::vector<Index> positions_;
};

Input fitNumbers(const Column& column, const ChosenRows& rows, const Scaling& scaling) {
  Vector values = rows.valuesOf(column, false);
  const bool mostlyZeros = 2 * values.size() < rows.size();
  if (!mostlyZeros && values.size() < rows.size()) values = rows.valuesOf(column, true);
  const bool flags = (values.array() == 0 || values.array() == 1 || values.array().isNaN()).all();
  const double median =
      mostlyZeros ? 0 : medianOf({values.data(), static_cast<std::size_t>(values.size())});
  Transform transform;
  if (!flags) {
    values = values.array().isNaN().select(median, values);
    transform = scaling.fit(
        {{values.data(), static_cast<std::size_t>(values.size())}, rows.size() - values.size()});
  }
  transform.median = median;
  return {column.name, transform, column.dates};
}

/// Adds an input for each part of the calendar that recurs among the column's dates.
void addCalendar(const Column& column, const ChosenRows& rows, const Scaling& scaling,
                 Encoder::Source& source, std::vector<Input>& inputs) {
  std::vector<double> dates(rows.size());
  for (Index i = 0; i < rows.size(); ++i) dates[i] = column.localDate(rows[i]);
  source.calendar = partsThatRecur(dates);
  for (const CalendarPart part : source.calendar) {
    std::vector<double> values(dates.size());
    std::ranges::transform(dates, values.begin(),
                           [&](double date) { return partOfDate(part, date); });
    std::erase_if(values, [](double value) { return std::isnan(value); });
    Transform transform = scaling.fit({values});
    transform.median = medianOf(values);
    inputs.push_back(
        {column.name + ": " + std::string(kCalendarPartIds.at(static_cast<std::size_t>(part))),
         transform});
  }
}

/// A missing value has the position after the last category.
std::size_t positionOf(const Column& column, double value) {
  return std::isnan(value) ? column.categories.size() : static_cast<std::size_t>(value);
}

/// Of many categories, those with few rows get no input of their own. The model then learns from
/// their rows what to predict for a category that it has never seen.
void dropRareCategories(std::map<std::string, Index>& rowsOfCategory) {
  constexpr Index kFewestRows = 3;
  for (Index rows = 1; rows < kFewestRows; ++rows) {
    std::erase_if(rowsOfCategory, [&](const auto& category) {
      return category.second == rows && std::ssize(rowsOfCategory) > kManyCategories;
    });
  }
}

std::vector<Input> fitCategories(const Column& column, std::span<const Index> rows,
                                 std::vector<std::string>& categories) {
  std::vector<Index> counts(column.categories.size() + 1);
  for (const Index row : rows) ++counts[positionOf(column, column.values[row])];
  std::map<std::string, Index> present;
  for (std::size_t c = 0; c < column.categories.size(); ++c) {
    if (counts[c] > 0) present[column.categories[c]] = counts[c];
  }
  dropRareCategories(present);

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

/// Calls visit(position, input, scaled value) for each value of the column that may not be its
/// input's background.
template <class Visit>
void forEachEncoded(const Encoder::Source& source, const std::vector<Input>& inputs,
                    const Column& column, const ChosenRows& rows, const Visit& visit) {
  const Transform& transform = inputs[source.inputs.begin].transform;
  if (!source.categorical) {
    rows.forEachValue(column, transform.median != 0, [&](Index i, double value) {
      visit(i, source.inputs.begin, transform.scaled(std::isnan(value) ? transform.median : value));
    });
    if (const Index flag = source.inputs.begin + 1; source.encodesMissing()) {
      rows.forEachValue(column, true, [&](Index i, double value) {
        visit(i, flag, inputs[flag].transform.scaled(std::isnan(value) ? 1 : 0));
      });
    }
    for (Index input = source.calendarInputs().begin; const CalendarPart part : source.calendar) {
      const Transform& ofPart = inputs[input].transform;
      for (Index i = 0; i < rows.size(); ++i) {
        const double value = partOfDate(part, column.localDate(rows[i]));
        visit(i, input, ofPart.scaled(std::isnan(value) ? ofPart.median : value));
      }
      ++input;
    }
    return;
  }
  const std::vector<Index> inputOf = inputsOfCategories(source, column);
  const double present = transform.scaled(1);
  rows.forEachValue(column, true, [&](Index i, double value) {
    const Index input = inputOf[positionOf(column, value)];
    if (input < source.inputs.size) visit(i, source.inputs.begin + input, present);
  });
}

/// One pass over the columns counts each row's entries, and the next places them.
template <class EncodeColumn>
SparseTable gatherEntries(const RowVector& background, Index rows, Index columns,
                          const EncodeColumn& encodeColumn, const Execution& execution) {
  const auto forEachEntry = [&](const auto& visit) {
    for (Index j = 0; j < columns; ++j) {
      execution.checkStop();
      encodeColumn(j, [&](Index i, Index input, double value) {
        if (value != background(input)) visit(i, input, value - background(input));
      });
    }
  };
  SparseTable table{background, std::vector<Index>(rows + 1)};
  forEachEntry([&](Index i, Index, double) { ++table.starts[i + 1]; });
  std::partial_sum(table.starts.begin(), table.starts.end(), table.starts.begin());
  table.inputs.resize(table.starts.back());
  table.differences.resize(table.starts.back());
  std::vector<Index> next = table.starts;
  forEachEntry([&](Index i, Index input, double difference) {
    table.inputs[next[i]] = static_cast<std::int32_t>(input);
    table.differences[next[i]++] = difference;
  });
  return table;
}

void requireOneForEach(const std::vector<double>& factors, const Dataset& data) {
  if (factors.empty() || factors.size() == data.inputs.size()) return;
  std::vector<std::string> names(data.inputs.size());
  std::transform(data.inputs.begin(), data.inputs.end(), names.begin(), std::mem_fn(&Column::name));
  throw SettingsError("input-scales has " + counted(std::ssize(factors), "number") + ", but " +
                      data.name + " has " + counted(std::ssize(names), "input column") + ": " +
                      quotedList(names) + ".");
}

}  // namespace

Index encodedWidth(const Dataset& data) {
  Index width = std::ssize(data.traits.columnsWithGaps);
  for (const Column& column : data.inputs) {
    std::vector<bool> occurs(column.categories.size() + 1);
    for (Index row = 0; column.categorical() && row < data.rows(); ++row)
      occurs[positionOf(column, column.values[row])] = true;
    width += column.categorical() ? std::count(occurs.begin(), occurs.end(), true) : 1;
  }
  return width;
}

Encoder::Encoder(const Dataset& data, std::span<const Index> trainingRows,
                 const DataSettings& settings, const Execution& execution)
    : sources_(data.inputs.size()) {
  const std::vector<double>& factors = settings.inputScales.factors;
  requireOneForEach(factors, data);
  std::vector<std::vector<Input>> fitted(sources_.size());
  const ChosenRows chosen(data, trainingRows);
  execution.forEach(std::ssize(sources_), [&](Index j, int) {
    const Column& column = data.inputs[j];
    sources_[j] = {column.name, {}, column.categorical()};
    fitted[j] = column.categorical() ? fitCategories(column, trainingRows, sources_[j].categories)
                                     : std::vector{fitNumbers(column, chosen, *settings.scaling)};
    if (!column.categorical() && data.traits.columnsWithGaps.contains(column.name))
      fitted[j].push_back({column.name + " missing"});
    if (settings.calendar && column.dates)
      addCalendar(column, chosen, *settings.scaling, sources_[j], fitted[j]);
    sources_[j].muted = !factors.empty() && factors[j] == 0;
    for (Input& input : fitted[j])
      input.transform.scale /= factors.empty() ? 1 : std::max(factors[j], kLeastFactor);
  });
  for (std::size_t j = 0; j < sources_.size(); ++j) {
    sources_[j].inputs = {std::ssize(inputs_), std::ssize(fitted[j])};
    inputs_.insert(inputs_.end(), fitted[j].begin(), fitted[j].end());
  }
}

Encoder Encoder::withKnotsExtended() const {
  Encoder extended = *this;
  for (Input& input : extended.inputs_) {
    // The first and last knots lie far outside the training values, and the rest are among them.
    std::vector<Point>& knots = input.transform.knots;
    if (knots.size() < 4) continue;
    const Point low = knots[1];
    const Point high = knots[knots.size() - 2];
    for (Point* end : {&knots.front(), &knots.back()})
      end->y = Interval{low.y, high.y}.at(Interval{low.x, high.x}.fractionOf(end->x));
  }
  return extended;
}

RowVector Encoder::background() const {
  RowVector usual = RowVector::Zero(std::ssize(inputs_));
  for (const Source& source : sources_) {
    const Transform& transform = inputs_[source.inputs.begin].transform;
    if (!source.categorical) usual(source.inputs.begin) = transform.scaled(transform.median);
  }
  return usual;
}

double Encoder::valuesPerRow(const Dataset& data) const {
  constexpr double kFewestSparseInputs = 256;
  constexpr double kMostSparseShare = 0.1;
  double entries = 0;
  for (std::size_t j = 0; j < sources_.size(); ++j) {
    const bool mostlyZeros =
        !sources_[j].categorical && inputs_[sources_[j].inputs.begin].transform.median == 0;
    entries += mostlyZeros ? static_cast<double>(data.inputs[j].values.list().nonZeros()) /
                                 static_cast<double>(data.rows())
                           : 1;
  }
  const auto width = static_cast<double>(inputs_.size());
  return width >= kFewestSparseInputs && entries <= kMostSparseShare * width ? entries : width;
}

OwnedRows Encoder::encode(const Dataset& data, std::span<const Index> rows,
                          const Execution& execution) const {
  const double values = valuesPerRow(data);
  const bool sparse = values < static_cast<double>(inputs_.size());
  if (const auto shortage = memoryShortage(
          "Preparing " + data.name, (sparse ? 12 : 8) * values * static_cast<double>(rows.size())))
    throw SettingsError(*shortage);
  const RowVector usual = background();
  const ChosenRows chosen(data, rows);
  const auto encodeColumn = [&](Index j, const auto& visit) {
    forEachEncoded(sources_[j], inputs_, data.inputs[j], chosen, visit);
  };
  if (sparse)
    return gatherEntries(usual, chosen.size(), std::ssize(sources_), encodeColumn, execution);

  Matrix encoded = largeMatrix(chosen.size(), usual.size());
  execution.forEach(std::ssize(sources_), [&](Index j, int) {
    const Block inputs = sources_[j].inputs;
    if (sources_[j].categorical || data.inputs[j].values.list().isSparse())
      columnsOf(encoded, inputs).setConstant(usual(inputs.begin));
    encodeColumn(j, [&](Index i, Index input, double value) { encoded(i, input) = value; });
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
    if (!sources_[j].categorical || sources_[j].expectsUnseen()) continue;
    const Column& column = data.inputs[j];
    const std::vector<Index> inputOf = inputsOfCategories(sources_[j], column);
    const Index count = std::count_if(rows.begin(), rows.end(), [&](Index row) {
      return inputOf[positionOf(column, column.values[row])] == sources_[j].inputs.size;
    });
    if (count > 0) affected.push_back(column.name);
    unseen += count;
  }
  if (unseen == 0) return;
  notes.emplace_back(data.name + ": encoded as zeros " + counted(unseen, "value") + " in " +
                     quotedList(affected) + " that no training row has.");
}

}  // namespace bochner
