#include "core/io/columns/missing_clues.h"

#include "core/io/columns/column_names.h"

namespace bochner {
namespace {

/// Among codes of two capitals, or the names of sales regions, NA is North America or Namibia.
bool holdsNaAsACode(const ColumnSurvey& column) {
  static const QRegularExpression code("^(?!NO$|OK$)([A-Z]{2}|EMEA|APAC|APJ|LATAM|LAC|MEA|ANZ)$");
  if (column.contents() != Contents::Categories || column.hasQuotedText()) return false;
  bool hasNa = false;
  Index codesOverWords = 0;
  column.forEachText([&](std::int32_t text, Index) {
    hasNa |= column.textOf(text) == "NA";
    if (column.kindOf(text) == Cell::Kind::Word)
      codesOverWords += matches(code, column.textOf(text)) ? 1 : -1;
  });
  return hasNa && codesOverWords > 0;
}

/// −99, 999, −9999 or −999.9, but not a price such as 99.99.
bool isNines(double number) {
  return std::abs(number) >= 99 && (number < 0 || number == std::floor(number) || number > 999) &&
         formatExact(std::abs(number)).find_first_not_of("9.") == std::string::npos;
}

/// Prices often are 99 or 999.
bool holdsPrices(const ColumnSurvey& column) {
  static const QRegularExpression price =
      wholeText("(.* )?(price|cost|fee|fare|usd|eur|gbp)( .*)?");
  return isCurrency(column.unit()) || matches(price, wordsOfName(column.name()));
}

}  // namespace

MissingClues::MissingClues(const Table& table) {
  for (const RawColumn& column : table.columns) {
    if (column.extremes().low < 0) ++columnsByLeast_[column.extremes().low];
    const RawColumn::Details& details = column.details();
    for (Index code = 0; details.gaps < table.rows() && code < details.texts.size(); ++code)
      hasNaAmongNumbers_ |= details.texts[code] == "NA";
  }
}

void MissingClues::heed(const ColumnSurvey& column, bool ofQuantities, ColumnMeaning& known) const {
  if (column.reading().options.missing) return;
  if (!hasNaAmongNumbers_ && holdsNaAsACode(column)) known.categories.emplace_back("NA");
  const Interval extremes = column.raw().extremes();
  if (!ofQuantities || column.contents() != Contents::Numbers || extremes.empty()) return;
  for (const double end : {extremes.low, extremes.high}) {
    if (standsForMissing(end, column) && column.distinctNumbers(4) == 4 &&
        std::ranges::count(known.marks, formatExact(end)) == 0)
      known.marks.push_back(formatExact(end));
  }
}

bool MissingClues::standsForMissing(double number, const ColumnSurvey& column) const {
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
    return apart &&
           (nines || (columnsByLeast_.contains(number) && columnsByLeast_.at(number) >= 3));
  }
  // A positive one may be a true reading or a cap, so it needs more to show that it is not.
  return uses > 1 && uses < others && number - rest.high > 5 * rest.length() &&
         number > 5 * rest.high && !holdsPrices(column);
}

}  // namespace bochner
