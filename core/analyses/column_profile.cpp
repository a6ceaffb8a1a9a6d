#include "core/analyses/column_profile.h"

#include <algorithm>
#include <numeric>

#include "core/base/text.h"

namespace bochner {
namespace {

Histogram countCategories(const Column& column) {
  constexpr std::size_t kMostBars = 12;
  std::vector<Index> counts(column.categories.size());
  for (Index row = 0; row < column.values.size(); ++row) {
    if (!std::isnan(column.values[row])) ++counts[static_cast<std::size_t>(column.values[row])];
  }
  std::vector<std::size_t> order(counts.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return counts[a] > counts[b]; });
  order.resize(std::min(order.size(), kMostBars));
  Histogram histogram{.range = {-0.5, static_cast<double>(order.size()) - 0.5}};
  for (const std::size_t category : order) {
    histogram.counts.push_back(counts[category]);
    histogram.labels.push_back(column.categories[category]);
  }
  return histogram;
}

/// Whole numbers get bins of a whole width, as others would hold unequal shares of them.
Histogram countNumbers(const Numbers& values, Interval range, Index filled, bool whole) {
  const double mostBins = std::clamp(std::round(std::sqrt(filled)), 8.0, 30.0);
  Histogram histogram{std::vector<Index>(nearestWhole(mostBins)), range};
  if (whole || range.length() == 0) {
    const double width = std::ceil((range.length() + 1) / mostBins);
    histogram.counts.resize(nearestWhole(std::ceil((range.length() + 1) / width)));
    histogram.range = {range.low - 0.5,
                       range.low - 0.5 + width * static_cast<double>(histogram.counts.size())};
  }
  if (histogram.range.length() == 0) histogram.range = range.padded(0);
  const auto bins = static_cast<double>(histogram.counts.size());
  const auto add = [&](double value, Index count) {
    if (!std::isnan(value))
      histogram.counts[static_cast<std::size_t>(
          std::clamp(bins * histogram.range.fractionOf(value), 0.0, bins - 1))] += count;
  };
  values.list().forEachHeld([&](Index, double value) { add(value, 1); });
  add(0, values.size() - values.list().held());
  return histogram;
}

void measure(ColumnProfile& profile) {
  const Column& column = *profile.column;
  bool whole = !column.dates;
  if (column.values.list().held() < column.values.size()) profile.values.include(0);
  column.values.list().forEachHeld([&](Index, double value) {
    if (std::isnan(value)) {
      ++profile.missing;
    } else {
      profile.values.include(value);
      whole = whole && value == std::floor(value);
    }
  });
  if (column.textOnly || profile.values.empty()) return;
  profile.histogram = column.categorical()
                          ? countCategories(column)
                          : countNumbers(column.values, profile.values,
                                         column.values.size() - profile.missing, whole);
}

}  // namespace

std::string_view ColumnProfile::roleName() const {
  return role == Role::Input ? "input" : role == Role::Target ? "target" : "left out";
}

std::string_view ColumnProfile::typeName() const {
  if (values.empty()) return "empty";
  return column->textOnly        ? "text"
         : column->categorical() ? "category"
         : column->dates         ? "date"
                                 : "number";
}

std::string ColumnProfile::describeValues() const {
  if (values.empty()) return {};
  if (column->categorical())
    return counted(std::ssize(column->categories), "category", "categories");
  if (column->textOnly) {
    Index row = 0;
    while (std::isnan(column->values[row])) ++row;
    return "such as " + inQuotes(onOneLine(column->textAt(row)));
  }
  const auto text = [this](double value) {
    return column->dates ? column->textOf(value).substr(0, 10)
                         : formatNumber(value, std::abs(value) < 1000 ? 4 : 7);
  };
  return values.length() == 0 ? "always " + text(values.low)
                              : text(values.low) + " to " + text(values.high);
}

ColumnProfiles profileColumns(std::shared_ptr<const Dataset> data, const Execution& execution) {
  ColumnProfiles profiles{std::move(data)};
  const Dataset& all = *profiles.data;
  for (const Column& column : all.inputs)
    profiles.columns.push_back({&column, ColumnProfile::Role::Input});
  if (all.hasTarget()) profiles.columns.push_back({&all.target, ColumnProfile::Role::Target});
  for (const Column& column : all.leftOut)
    profiles.columns.push_back({&column, ColumnProfile::Role::LeftOut});
  std::stable_sort(profiles.columns.begin(), profiles.columns.end(),
                   [](const ColumnProfile& a, const ColumnProfile& b) {
                     return a.column->place < b.column->place;
                   });
  execution.forEach(std::ssize(profiles.columns),
                    [&](Index j, int) { measure(profiles.columns[j]); });
  return profiles;
}

}  // namespace bochner
