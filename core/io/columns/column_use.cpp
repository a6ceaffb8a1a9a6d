#include "core/io/columns/column_use.h"

#include "core/io/columns/column_names.h"
#include "core/io/columns/column_roles.h"

namespace bochner {
namespace {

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
  static const QRegularExpression code = wholeText(
      "(?!.* (of|per|in|to) )(.* )?(zip|zip ?code|post(al)? ?code|code|id)|"
      "(store|shop|branch|site|station|dept|department|region|district|school|hospital|product|"
      "item|sku)( (no|nr|nbr|number|#))?|"
      "(account|acct|invoice|order|policy|flight|card|phone|part) (no|nr|nbr|number|#)");
  static const QRegularExpression clock = wholeText(".*(time|hour|hhmm|day|date|doy).*");
  // A wide table has very many names such as x17, which say nothing.
  if (isDigit(column.name().back()) && column.codes() == 0) return Use::AsWritten;
  const std::string name = wordsOfName(column.name());
  const std::size_t padded = matches(clock, name) ? 0 : longestCodeSpelling(column);
  const bool ofPeople = isInput && namesPeople(column);
  const bool named = ofPeople || (isInput && matches(code, name));
  if ((!named && padded < kShortestPaddedCode) || !holdsOnlyWholeNumbers(column))
    return Use::AsWritten;
  const Index distinct = column.distinctNumbers(kMostCategories + 1);
  if (distinct <= 2) return Use::AsWritten;
  if (!ofPeople && distinct <= (isInput ? kMostCategories : kManyCategories) &&
      3 * distinct <= column.filled())
    return Use::Category;
  const bool sure = named || padded >= kShortestSureCode;
  return isInput && sure && column.reading().table.width() > 2 ? Use::Identifier : Use::AsWritten;
}

}  // namespace

Use useOf(const ColumnSurvey& column, bool isInput) {
  constexpr Index kFewestToJudge = 20;
  if (column.contents() == Contents::Categories) {
    const Index distinct = column.distinct(kManyCategories + 1);
    return isInput && distinct >= kFewestToJudge && 10 * distinct > 9 * column.reading().size()
               ? Use::Identifier
               : Use::AsWritten;
  }
  if (column.contents() != Contents::Numbers ||
      column.reading().table.layout.format == Format::Libsvm)
    return Use::AsWritten;
  return isInput && numbersTheRows(column) ? Use::Identifier : useOfNumbers(column, isInput);
}

}  // namespace bochner
