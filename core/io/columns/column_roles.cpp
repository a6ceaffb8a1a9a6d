#include "core/io/columns/column_roles.h"

#include <unordered_set>

#include "core/io/columns/column_names.h"

namespace bochner {
namespace {

bool namesAnId(const ColumnSurvey& column) {
  static const QRegularExpression id = wholeText(
      R"((.*[_ .])?id([_ ](no|number))?|.*(?-i:\p{Ll}I[Dd])|index|idx|no\.?|nr\.?|#|obs|_n_?|_c0|)"
      R"(row([._]?names?|[._ ]?(no|num|number)|\.?id)?|unnamed: 0(\.\d)?|level_0|\.\.\.1|)"
      R"((s|sl|sr|serial)[._ ]*no\.?)");
  return matches(id, column.name());
}

bool isUnnamedFirst(const ColumnSurvey& column) {
  const Table& table = column.reading().table;
  return column.place() == 0 && table.unnamed.contains(0) && table.width() > 2;
}

std::string reasonToLeaveOutNumbers(const ColumnSurvey& column) {
  constexpr Index kFewestRows = 10;
  // What R, readr and data.table call a first column that had no name.
  static const QRegularExpression madeUp(R"(^(X|X1|X\.1|V1|Column1)$)");
  const Table& table = column.reading().table;
  if (table.width() <= 2) return {};
  if (namesAnId(column)) return mostlyDistinctWholes(column) || column.words() > 0 ? "an id" : "";
  if (column.place() > 0) return {};
  // Without a header no column has a name, so only a long exact count is telling.
  const bool longEnough = column.reading().size() >= kFewestRows;
  const bool counter = !table.layout.namedColumns ? longEnough && countsTheRows(column, false)
                       : isUnnamedFirst(column)   ? mostlyDistinctWholes(column)
                                                  : longEnough && matches(madeUp, column.name()) &&
                                                      countsTheRows(column, true);
  return counter ? "row numbers" : "";
}

/// Whether the column's texts average more words than the name of a thing would have.
bool holdsSentences(const ColumnSurvey& column) {
  constexpr Index kMostSpacesInName = 5;
  Index spaces = 0;
  Index texts = 0;
  column.forEachText([&](std::int32_t code, Index) {
    spaces += std::ranges::count(column.textOf(code), ' ');
    ++texts;
  });
  return spaces > kMostSpacesInName * texts;
}

std::string reasonToLeaveOutWords(const ColumnSurvey& column, Index mostCategories) {
  constexpr Index kFewestRows = 20;
  const Index distinct = column.distinct(mostCategories + 1);
  if (column.contents() == Contents::Codes &&
      (distinct > mostCategories || 5 * distinct > column.filled()))
    return "codes, some of them all digits";
  if (distinct > mostCategories)
    return "text with over " + formatCount(mostCategories) + " different values";
  if (distinct > kManyCategories) {
    if (namesPeople(column)) return "an id";
    if (holdsSentences(column)) return "free text";
    if (5 * distinct > 2 * column.filled()) return "text that hardly recurs";
  }
  if (namesAnId(column) && distinct >= kFewestRows && 2 * distinct > column.filled())
    return "an id";
  const bool allDiffer = distinct == column.filled() && 2 * distinct > column.reading().size();
  return allDiffer && (namesAnId(column) || isUnnamedFirst(column) || distinct >= kFewestRows)
             ? "text that differs in every row"
             : "";
}

}  // namespace

Roles rolesGiven(const Table& table, const ImportOptions& options) {
  Roles roles;
  for (const auto& [name, role] : options.roles) roles[table.requireColumn(name)] = role;
  if (table.layout.format == Format::Libsvm) roles[0] = ColumnRole::Ignored;
  return roles;
}

bool namesPeople(const ColumnSurvey& column) {
  static const QRegularExpression person = wholeText(
      "(subject|subj|patient|participant|respondent|customer|client|user|student|person|member)"
      " ?(id|no|nr|number|#)?|id");
  return matches(person, wordsOfName(column.name()));
}

std::string reasonToLeaveOut(const ColumnSurvey& column, Index mostCategories) {
  const Contents contents = column.contents();
  if (contents == Contents::Empty) return "empty";
  if (column.reading().table.declared.unused.contains(column.place()))
    return "marked in the file as no input";
  if (marksTheSplit(column)) return "a mark of training and test rows";
  if (contents == Contents::Dates) return {};
  if (contents == Contents::Numbers) return reasonToLeaveOutNumbers(column);
  if (contents != Contents::UnclearDates) return reasonToLeaveOutWords(column, mostCategories);
  return column.needsDateOrder() ? "dates that could have the day or the month first"
                                 : "dates that are not all written alike";
}

bool countsTheRows(const ColumnSurvey& column, bool withGaps) {
  const Reading& reading = column.reading();
  const auto numberAt = [&](Index k) { return column.numberAt(reading.rowAt(k)); };
  const Index rows = reading.size();
  for (Index k = 1; k < rows; ++k) {
    const double step = numberAt(k) - numberAt(k - 1);
    if (step != 1 && !(withGaps && step > 1 && step == std::floor(step))) return false;
  }
  return withGaps ? numberAt(0) >= 0 && numberAt(rows - 1) < 2 * static_cast<double>(rows)
                  : numberAt(0) == 0 || numberAt(0) == 1;
}

bool mostlyDistinctWholes(const ColumnSurvey& column) {
  const Index sample = std::min<Index>(column.reading().size(), 5000);
  std::unordered_set<double> distinct;
  for (Index k = 0; k < sample; ++k) {
    const double value = column.numberAt(column.reading().rowAt(k));
    if (value != std::floor(value)) return false;
    distinct.insert(value);
  }
  return 10 * std::ssize(distinct) >= 9 * sample;
}

bool marksTheSplit(const ColumnSurvey& column) {
  constexpr Index kMostParts = 3;
  static const QRegularExpression name =
      wholeText(R"((is[._ ]?)?train(ing)?([._ /]?(set|test))?|is[._ ]?test|(data[._ ]?)?split)");
  static const QRegularExpression part =
      wholeText("train(ing)?|test(ing)?|val(id(ation)?)?|dev|holdout");
  if (column.reading().table.width() <= 2) return false;
  const bool named = matches(name, column.name());
  if (column.contents() != Contents::Categories && !named) return false;
  if (column.distinct(kMostParts + 1) > kMostParts) return false;
  bool parts = column.numbers() == 0;
  column.forEachText(
      [&](std::int32_t code, Index) { parts &= matches(part, column.textOf(code)); });
  return parts || named;
}

}  // namespace bochner
