#include "core/io/columns/column_clues.h"

#include <set>

#include "core/base/dates.h"
#include "core/base/median.h"
#include "core/io/columns/column_names.h"
#include "core/io/columns/column_roles.h"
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

/// A column of numbers with an NA in it shows that the file writes a missing value so.
bool writesMissingAsNa(const Reading& reading) {
  for (Index j = 0; j < reading.table.width(); ++j) {
    const RawColumn::Details& details = reading.table.columns[j].details();
    const bool hasNumbers = details.gaps < reading.table.rows();
    for (Index code = 0; hasNumbers && code < details.texts.size(); ++code) {
      if (details.texts[code] == "NA") return true;
    }
  }
  return false;
}

/// Among codes of two capitals, or the names of sales regions, NA is North America or Namibia.
bool holdsNaAsACode(const ColumnSurvey& column) {
  static const QRegularExpression code("^(?!NO$|OK$)([A-Z]{2}|EMEA|APAC|APJ|LATAM|LAC|MEA|ANZ)$");
  if (column.contents() != Contents::Categories || column.hasQuotedText()) return false;
  bool hasNa = false;
  Index lead = 0;
  column.forEachText([&](std::int32_t text, Index) {
    hasNa |= column.textOf(text) == "NA";
    if (column.kindOf(text) == Cell::Kind::Word)
      lead += matches(code, column.textOf(text)) ? 1 : -1;
  });
  return hasNa && lead > 0 && !writesMissingAsNa(column.reading());
}

/// −99, 999, −9999 or −999.9, but not a price such as 99.99.
bool isNines(double number) {
  return std::abs(number) >= 99 && (number < 0 || number == std::floor(number) || number > 999) &&
         formatExact(std::abs(number)).find_first_not_of("9.") == std::string::npos;
}

/// The length of the longest cell that is spelled as no quantity is: 02134, or 2310E09.
std::size_t longestCodeSpelling(const ColumnSurvey& column) {
  static const QRegularExpression code(R"(^0\d+$|^\d{3,}E\d+$)");
  std::size_t longest = 0;
  column.forEachText([&](std::int32_t text, Index) {
    if (column.kindOf(text) == Cell::Kind::Number && matches(code, column.textOf(text)))
      longest = std::max(longest, column.textOf(text).size());
  });
  return longest;
}

bool holdsOnlyWholeNumbers(const ColumnSurvey& column) {
  for (Index k = 0; k < column.reading().size(); ++k) {
    const double number = column.numberAt(column.reading().rowAt(k));
    if (number < 0 || number > std::floor(number)) return false;
  }
  return column.words() == 0 && column.unit().empty();
}

/// A long count in the first of several columns is the rows' own, unless it is named as a time.
bool numbersTheRows(const ColumnSurvey& column) {
  constexpr Index kFewestRows = 100;
  static const QRegularExpression time = wholeText(
      "[tnxk]|(.* )?(time|day|week|month|year|hour|period|step|epoch|cycle|trial)s?( .*)?");
  return column.place() == 0 && column.reading().table.width() > 3 &&
         column.reading().size() >= kFewestRows && countsTheRows(column, false) &&
         !matches(time, wordsOfName(column.name()));
}

Use useOfNumbers(const ColumnSurvey& column, bool isInput) {
  constexpr std::size_t kShortestPaddedCode = 3;  // Months and hours are padded to two digits.
  constexpr std::size_t kShortestSureCode = 5;    // And days of the year and times to fewer.
  static const QRegularExpression person = wholeText(
      "(subject|subj|patient|participant|respondent|customer|client|user|student|person|member)"
      " ?(id|no|nr|number|#)?|id");
  static const QRegularExpression code = wholeText(
      "(.* )?(zip|zip ?code|post(al)? ?code|code|id)|(store|shop|branch|site|station|dept|"
      "department|region|district|school|hospital|product|item|sku)( (no|nr|nbr|number|#))?");
  static const QRegularExpression clock = wholeText(".*(time|hour|hhmm|day|date|doy).*");
  // A wide table has very many names such as x17, which say nothing.
  if (isDigit(column.name().back()) && column.codes() == 0) return Use::AsWritten;
  const std::string name = wordsOfName(column.name());
  const std::size_t padded = matches(clock, name) ? 0 : longestCodeSpelling(column);
  const bool ofPeople = isInput && matches(person, name);
  const bool named = ofPeople || (isInput && matches(code, name));
  if ((!named && padded < kShortestPaddedCode) || !holdsOnlyWholeNumbers(column))
    return Use::AsWritten;
  const Index distinct = column.distinctNumbers(kMostGuessedCategories + 1);
  if (distinct <= 2) return Use::AsWritten;
  if (!ofPeople && distinct <= kMostGuessedCategories && 3 * distinct <= column.filled())
    return Use::Category;
  const bool sure = named || padded >= kShortestSureCode;
  return isInput && sure && column.reading().table.width() > 2 ? Use::Identifier : Use::AsWritten;
}

}  // namespace

bool standsForMissing(double number, const ColumnSurvey& column) {
  constexpr Index kFewestOthers = 5;
  const bool nines = isNines(number);
  if (!nines && (number > -9 || number != std::floor(number))) return false;
  Interval rest;
  Index others = 0;
  Index uses = 0;
  for (Index row = 0; row < column.reading().table.rows(); ++row) {
    const double value = column.numberAt(row);
    if (std::isnan(value)) continue;
    ++(value == number ? uses : others);
    if (value != number) rest.include(value);
  }
  if (others < kFewestOthers || rest.length() == 0) return false;
  if (number < 0) {
    const bool apart =
        number < rest.low && (rest.low >= 0 || rest.low - number > 3 * rest.length());
    // Any other number, such as −200, must be the least of several columns.
    const auto startsThere = [&](const RawColumn& other) { return other.extremes().low == number; };
    return apart &&
           (nines || std::ranges::count_if(column.reading().table.columns, startsThere) >= 3);
  }
  // A positive one may be a true reading or a cap, so it needs more to show that it is not.
  return uses > 1 && uses < others && number - rest.high > 5 * rest.length() &&
         number > 5 * rest.high;
}

ColumnSurvey surveyWithClues(const Reading& reading, Index place,
                             std::optional<ColumnRole> wanted) {
  ColumnSurvey column(reading, place, wanted);
  ColumnMeaning known = column.known();
  if (column.needsDateOrder()) known.dateOrder = orderOfEvenSpacing(column);
  if (!reading.options.missing) {
    if (holdsNaAsACode(column)) known.categories.emplace_back("NA");
    const bool quantities = column.contents() == Contents::Numbers &&
                            wanted != ColumnRole::Category && !column.raw().extremes().empty();
    for (const double end : {column.raw().extremes().low, column.raw().extremes().high}) {
      if (quantities && standsForMissing(end, column) && column.distinctNumbers(4) == 4 &&
          std::ranges::count(known.marks, formatExact(end)) == 0)
        known.marks.push_back(formatExact(end));
    }
  }
  if (known == column.known()) return column;
  return {reading, place, wanted, std::move(known)};
}

Use useOf(const ColumnSurvey& column, bool isInput) {
  constexpr Index kFewestToJudge = 20;
  if (column.contents() == Contents::Categories) {
    const Index distinct = column.distinct(kMostGuessedCategories + 1);
    return isInput && distinct >= kFewestToJudge && 10 * distinct > 9 * column.reading().size()
               ? Use::Identifier
               : Use::AsWritten;
  }
  if (column.contents() != Contents::Numbers ||
      column.reading().table.layout.format == Format::Libsvm)
    return Use::AsWritten;
  return isInput && numbersTheRows(column) ? Use::Identifier : useOfNumbers(column, isInput);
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
