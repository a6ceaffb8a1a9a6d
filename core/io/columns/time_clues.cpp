#include "core/io/columns/time_clues.h"

#include <set>

#include "core/base/dates.h"
#include "core/base/median.h"
#include "core/io/columns/number_meaning.h"

namespace bochner {
namespace {

/// The longest gap between the column's different dates, over the median gap.
double unevenness(const ColumnSurvey& column, DateOrder order) {
  std::set<double> dates;
  bool valid = true;
  column.forEachText([&](std::int32_t code, Index) {
    if (column.kindOf(code) != Cell::Kind::Date) return;
    const double years = column.cellOf(code).date.in(order);
    valid &= !std::isnan(years);
    if (valid) dates.insert(years);
  });
  if (!valid || dates.size() < 4) return NAN;
  std::vector<double> gaps;
  for (auto date = std::next(dates.begin()); date != dates.end(); ++date)
    gaps.push_back(*date - *std::prev(date));
  return std::ranges::max(gaps) / medianOf(gaps);
}

/// Read with the month first, the first of every month is twelve days and then a long gap.
std::optional<DateOrder> orderOfEvenSpacing(const ColumnSurvey& column) {
  constexpr double kNearlyEven = 3.5;
  constexpr double kClearLead = 5;
  const double dayFirst = unevenness(column, DateOrder::DayFirst);
  const double monthFirst = unevenness(column, DateOrder::MonthFirst);
  if (dayFirst < kNearlyEven && monthFirst > kClearLead * dayFirst) return DateOrder::DayFirst;
  if (monthFirst < kNearlyEven && dayFirst > kClearLead * monthFirst) return DateOrder::MonthFirst;
  return std::nullopt;
}

/// Births from 47 to 95 first seem to be in 1969 to 1995 and in 2047 to 2068. The true end of the
/// century is in the widest gap between the years.
std::optional<int> lastTwoDigitYear(const ColumnSurvey& column, DateOrder order) {
  constexpr int kCentury = 100;
  std::set<int> years;
  column.forEachText([&](std::int32_t code, Index) {
    const WrittenDate& date = column.cellOf(code).date;
    if (column.kindOf(code) == Cell::Kind::Date && date.twoDigitYear)
      years.insert(static_cast<int>(date.in(order)));
  });
  if (years.empty()) return std::nullopt;
  std::optional<int> last;
  int widest = 2 * (*years.begin() + kCentury - *years.rbegin());
  for (auto year = std::next(years.begin()); year != years.end(); ++year) {
    const int gap = *year - *std::prev(year);
    if (gap <= widest) continue;
    widest = gap;
    last = *std::prev(year) + gap / 2;
  }
  return last;
}

/// Databases write 9999-12-31 for an end that has not come.
std::set<std::string> datesForNever(const ColumnSurvey& column, DateOrder order) {
  constexpr double kNever = 9998.5;
  std::set<std::string> never;
  bool others = false;
  column.forEachText([&](std::int32_t code, Index) {
    if (column.kindOf(code) != Cell::Kind::Date) return;
    if (column.cellOf(code).date.in(order) > kNever) {
      never.emplace(column.textOf(code));
    } else {
      others = true;
    }
  });
  return others ? never : std::set<std::string>();
}

/// Race times leave out an hour of 0, so 59:32 is just short of 1:02:33. No time of day is so late.
bool leavesOutZeroHours(const ColumnSurvey& column) {
  if (column.unit() != NumberWithUnit::kClock) return false;
  Interval ofTwoParts;
  Interval ofThreeParts;
  column.forEachText([&](std::int32_t code, Index) {
    if (column.kindOf(code) != Cell::Kind::Number) return;
    (isClockOfTwoParts(column.textOf(code)) ? ofTwoParts : ofThreeParts)
        .include(column.cellOf(code).number.value);
  });
  return !ofThreeParts.empty() && ofTwoParts.high > std::max(24.0, ofThreeParts.high) &&
         ofTwoParts.high < 60;
}

}  // namespace

void heedTimeClues(const ColumnSurvey& column, ColumnMeaning& known) {
  if (column.needsDateOrder()) known.dateOrder = orderOfEvenSpacing(column);
  known.minutesFirst = leavesOutZeroHours(column);
  const std::optional<DateOrder> order = known.dateOrder ? known.dateOrder : column.dateOrder();
  if (!order || column.contents() == Contents::Categories) return;
  known.lastTwoDigitYear = lastTwoDigitYear(column, *order);
  if (!column.reading().options.missing)
    std::ranges::copy(datesForNever(column, *order), std::back_inserter(known.marks));
}

bool writesDatesAsNumbers(const ColumnSurvey& column) {
  constexpr Index kFewestDates = 3;
  return column.contents() == Contents::Numbers && compactDate(column.raw().extremes().high) &&
         column.holdsCompactDates() && column.distinctNumbers(kFewestDates) == kFewestDates;
}

void requireDatesConvertedAlike(const ColumnSurvey& column) {
  constexpr int kMonths = 12;
  const auto dayOf = [](double years) {
    return std::stoi(momentText(unixSecondsAt(years)).substr(8, 2));
  };
  if (column.reading().table.layout.format != Format::Workbook || !column.dependsOnDateOrder())
    return;
  std::optional<std::int32_t> converted;
  std::optional<std::int32_t> left;
  bool split = true;
  column.forEachText([&](std::int32_t code, Index) {
    if (column.kindOf(code) != Cell::Kind::Date) return;
    const WrittenDate& date = column.cellOf(code).date;
    const bool stored = column.raw().details().stored[code].type == StoredCell::Type::Date;
    std::optional<std::int32_t>& example = stored ? converted : left;
    example = example.value_or(code);
    split &= stored ? dayOf(date.in(DateOrder::YearFirst)) <= kMonths
                    : std::isnan(date.in(DateOrder::DayFirst) + date.in(DateOrder::MonthFirst));
  });
  if (!split || !converted || !left) return;
  throw AmbiguousData(
      column.reading().table.name + ": column " + inQuotes(column.name()) +
          " mixes dates, such as " + inQuotes(column.textOf(*converted)) + ", with text, such as " +
          inQuotes(column.textOf(*left)) +
          ". The spreadsheet converted only the days up to 12, and so swapped their day and month. "
          "Open the original text file here, or leave the column out" +
          pointingAt("ignore") + ".",
      {remedyOfLeavingOut(column.name())});
}

}  // namespace bochner
