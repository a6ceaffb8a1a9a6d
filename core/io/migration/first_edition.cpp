#include "core/io/migration/first_edition.h"

#include "core/base/parse_number.h"
#include "core/data/dataset.h"
#include "core/io/columns/column_names.h"
#include "core/io/columns/column_roles.h"

namespace bochner::first_edition {
namespace {

bool holdsOtherDates(const ColumnSurvey& column, Index differentWords) {
  static const QRegularExpression date(
      R"(^(\d\d?[-/.]\d\d?[-/.](\d\d|\d{4})|\d\d?\.?[- ]\p{L}{3,9}\.?[- ]\d{2,4}|)"
      R"(\p{L}{3,9}\.? \d\d?,? \d{4})([ T].*)?$)");
  Index dates = 0;
  column.forEachText(
      [&](std::int32_t code, Index) { dates += matches(date, column.textOf(code)) ? 1 : 0; });
  return dates > 0 && 2 * dates >= differentWords && column.words() > column.numbers();
}

Index countDifferentWords(const ColumnSurvey& column) {
  Index words = 0;
  column.forEachText(
      [&](std::int32_t code, Index) { words += column.kindOf(code) == Cell::Kind::Word ? 1 : 0; });
  return std::min(words, kMostClasses + 1);
}

}  // namespace

std::vector<std::string> missingMarks() {
  return {"?", "NA", "na", "N/A", "n/a", "#N/A", "NaN", "nan", "NAN", "<NA>", "null", "NULL"};
}

Cell readCell(std::string_view text, StoredCell /*stored*/) {
  static const QRegularExpression yearFirst(
      R"(^\d{4}[-/]\d\d?([-/]\d\d?([T ]\d\d:[\d:.]+ ?(Z|[-+][\d:]+)?)?)?$)");
  if (std::isnan(parseNumber(text).value_or(0))) return {Cell::Kind::Missing};
  const Cell cell = bochner::readCell(text);
  const bool known = cell.kind == Cell::Kind::Date     ? matches(yearFirst, text)
                     : cell.kind == Cell::Kind::Number ? cell.unit.empty() && text[0] != '('
                                                       : cell.kind == Cell::Kind::Missing;
  return known ? cell : Cell();
}

TableLayout findLayout(HeadRows rows, const ImportOptions& options, const ImportReport* training) {
  TableLayout layout = findHeaderOfWords(rows, options, training);
  const auto header = std::ranges::find(rows, layout.headerLine.value_or(0), &HeadRow::line);
  if (header == rows.end()) return layout;
  // R writes no name above its column of row names.
  const Index shift = std::ssize(layout.names) > header->size() && layout.names[0].empty() ? 1 : 0;
  for (Index j = shift; j < std::ssize(layout.names); ++j)
    layout.names[j] = header->fieldAt(j - shift);
  return layout;
}

bool holdsNumbers(const ColumnSurvey& column) {
  const Index many = 5 * countDifferentWords(column) + 5;
  return !column.isDeclaredWords() && (column.numbers() + column.dates() >= column.words() ||
                                       column.distinctNumbers(many) == many);
}

std::string reasonToLeaveOut(const ColumnSurvey& column) {
  static const QRegularExpression id(
      R"(^((?i)(.*[_ .])?id([_ ](no|number))?|index|row(_?names?|[_ ]?(no|num|number))?|no\.?|#|unnamed: 0)$|\p{Ll}I[Dd]$)");
  const Table& table = column.reading().table;
  const Index rows = column.reading().size();
  const Index words = countDifferentWords(column);
  const bool namesAnId = matches(id, column.name());
  const bool unnamedFirst = column.place() == 0 && table.unnamed.contains(0) && table.width() > 2;
  if (column.contents() == Contents::Empty) return "empty";
  if (holdsOtherDates(column, words)) return "dates that are not written year first";
  if (words == 0 && !column.isDeclaredWords()) {
    const bool headed = table.layout.namedColumns;
    if (unnamedFirst && !headed && rows >= 10 && countsTheRows(column, false)) return "row numbers";
    const bool suspect = (unnamedFirst && headed) || (namesAnId && table.width() > 2);
    return !suspect || !mostlyDistinctWholes(column) ? "" : namesAnId ? "an id" : "row numbers";
  }
  if (!namesAnId && holdsNumbers(column)) return {};
  if (column.distinct(kManyCategories + 1) > kManyCategories)
    return "text with over 200 different values";
  const bool allDiffer = words == column.words() && 2 * words > rows && !column.isDeclaredWords();
  return allDiffer && (namesAnId || unnamedFirst || words >= 20) ? "text that differs in every row"
                                                                 : "";
}

}  // namespace bochner::first_edition
