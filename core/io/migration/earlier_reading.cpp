#include "core/data/outcome.h"
#include "core/io/columns/category_meaning.h"
#include "core/io/columns/column_names.h"
#include "core/io/columns/column_values.h"
#include "core/io/columns/like_training.h"
#include "core/io/columns/number_meaning.h"
#include "core/io/columns/table_meaning.h"
#include "core/io/columns/target_choice.h"
#include "core/io/migration/earlier_files.h"
#include "core/io/migration/first_edition.h"
#include "core/io/tables/table_file.h"

namespace bochner {
namespace {

/// The second edition took 20240131T0930, 9:30 CET, -3:30, 9000:00 and 1:09.58 for words, an
/// accountant's "$ -" for a placeholder, and a 1 that is shown as TRUE for a number.
Cell readSecondEditionCell(std::string_view text, StoredCell stored) {
  static const QRegularExpression later(
      R"(^\d{8}[T ]|:.* (?!GMT|UTC)[A-Z]{2,3}[TZK]$|^-\d+:|^\d{4,}:|^\d+:\d\d\.\d)");
  if (stored.type == StoredCell::Type::Truth) return {Cell::Kind::Number, {stored.value}};
  const Cell cell = readCell(text, stored);
  if (cell.numeric() && text.ends_with('-')) return {Cell::Kind::Placeholder};
  const bool spelled = stored.type <= StoredCell::Type::QuotedText;
  return spelled && cell.numeric() && matches(later, text) ? Cell() : cell;
}

/// Reads one file as an earlier edition did.
class EarlierReader {
 public:
  EarlierReader(bool firstEdition, const DataOrigin& origin, const ImportOptions& options,
                const ImportReport* training, const Execution& execution)
      : first_(firstEdition),
        options_(options),
        readText_(first_ ? first_edition::readCell : readSecondEditionCell) {
    if (first_) options_.missing = first_edition::missingMarks();
    std::optional<Index> lastLine;
    const auto layoutOf = [&](HeadRows rows) {
      for (HeadRow& row : rows) reread(row);
      TableLayout layout =
          (first_ ? first_edition::findLayout : findLayout)(std::move(rows), options_, training);
      layout.lastDataLine = lastLine;
      layout.keepsSummaries = true;
      return layout;
    };
    table_ = *readTable(origin, options_, training, execution, nullptr, layoutOf);
    if ((lastLine = lineBeforeSummaries()))
      table_ = *readTable(origin, options_, training, execution, nullptr, layoutOf);
    if (first_) table_.declared.text.clear();
    // Only ARFF could make a word of a mark in the first edition.
    const MissingMarks marks(options_);
    const bool quotesCount = table_.layout.format == Format::Arff && first_;
    reading_.emplace(table_, options_, quotesCount ? MissingMarks(marks.texts(), true) : marks,
                     execution);
    reading_->readText = readText_;
  }

  ImportReport asTraining() {
    Reading& reading = reading_.value();
    ImportReport report = table_.layout;
    report.marks = reading.marks.texts();
    Roles roles = rolesGiven(table_, options_);
    const std::optional<Index> target = findTarget(roles);
    if (target) {
      if (options_.targetIsClass) roles[*target] = ColumnRole::Category;
      if (roleIn(roles, *target) != ColumnRole::Category) roles.erase(*target);
      reading.keepRowsWithValues(
          *target, ColumnSurvey(reading, *target, roleIn(roles, *target)).whatIsMissing());
    }
    for (Index j = 0; j < table_.width(); ++j)
      settle({reading, j, roleIn(roles, j)}, roleIn(roles, j), j == target, report.columns[j]);
    noteRoles(table_.name, report);
    if (!target) return report;
    const ColumnMeaning& meaning = report.columns[*target].meaning;
    report.task = couldBeClasses(readColumn({reading, *target, meaning}, meaning))
                      ? Task::Classification
                      : Task::Regression;
    return report;
  }

  ImportReport asTest(const ImportReport& training) {
    ImportReport report = meaningFromTraining(reading_.value(), training);
    for (Index j = 0; j < table_.width(); ++j) asEarlierNumbers(j, report.columns[j].meaning);
    return report;
  }

 private:
  void reread(HeadRow& row) const {
    const MissingMarks marks(options_);
    for (Index j = 0; j < row.size(); ++j) {
      if (row.cells[j].kind == Cell::Kind::Missing) continue;
      row.cells[j] = readText_(row.fields[j], {});
      row.cells[j].kind = kindUnder(marks, row.fields[j], row.cells[j]);
    }
  }

  /// Both editions left out last rows that began with a word such as Max, whatever their numbers.
  std::optional<Index> lineBeforeSummaries() const {
    const Format format = table_.layout.format;
    if (format != Format::Delimited && format != Format::Workbook) return std::nullopt;
    static const QRegularExpression statistic = wholeText(
        R"(((grand )?totals?|sum|mean|average|avg|median|min|minimum|max|maximum|count|variance|)"
        R"(sd|std?\.? ?dev\.?|std|standard deviation):?)");
    const auto textAt = [&](Index row, Index j) { return table_.columns[j].textAt(row); };
    const auto looksLikeSummary = [&](Index row) {
      Index blanks = 0;
      while (blanks < table_.width() && textAt(row, blanks).empty()) ++blanks;
      if (table_.width() > 2 && blanks == table_.width() - 1)
        return !options_.noTarget && readCell(textAt(row, blanks)).numeric();
      return matches(statistic, trimmed(textAt(row, 0))) &&
             table_.findColumn(options_.target.value_or("")) != 0;
    };
    Index rows = table_.rows();
    while (rows > 1 && looksLikeSummary(rows - 1)) --rows;
    // A word that the data above it has too is data, and so is every row before it.
    for (Index row = rows; row < table_.rows(); ++row) {
      const std::string word = textAt(row, 0);
      for (Index above = 0; !word.empty() && above < rows && rows <= row; ++above) {
        if (textAt(above, 0) == word) rows = row + 1;
      }
    }
    return rows < table_.rows() ? std::optional(nearestWhole(table_.lines[rows - 1]))
                                : std::nullopt;
  }

  std::optional<Index> findTarget(const Roles& roles) const {
    if (options_.noTarget) return std::nullopt;
    if (options_.target) return table_.requireColumn(*options_.target);
    if (table_.declared.target) return table_.declared.target;
    return first_ ? table_.width() - 1 : targetByPlace(reading_.value(), roles).column;
  }

  void settle(const ColumnSurvey& column, std::optional<ColumnRole> given, bool isTarget,
              ColumnReport& report) const {
    const bool words =
        column.contents() == Contents::Categories || column.contents() == Contents::Codes;
    const bool numbers = first_ && !given ? first_edition::holdsNumbers(column) : !words;
    report.roleIfInput = numbers ? ColumnRole::Number : ColumnRole::Category;
    if (!given && !isTarget)
      report.remark = first_ ? first_edition::reasonToLeaveOut(column)
                             : reasonToLeaveOut(column, kManyCategories);
    report.role =
        isTarget ? ColumnRole::Target
                 : given.value_or(report.remark.empty() ? report.roleIfInput : ColumnRole::Ignored);
    if (report.role == ColumnRole::Ignored) {
      report.meaning = meaningToShow(column);
    } else if (isTarget ? !numbers : report.role == ColumnRole::Category) {
      const bool declared = column.isDeclaredWords();
      const bool keptDatesApart = !first_ && column.dates() > 0 && column.words() > 0;
      report.meaning =
          categoryMeaning(column, {!declared && !first_, !declared && !keptDatesApart}, isTarget);
    } else {
      report.meaning = numberMeaning(column);
      asEarlierNumbers(column.place(), report.meaning);
      report.remark = remarkOnNumbers(column, report.meaning);
    }
  }

  /// The second edition read a workbook's 0.12 as 12 if it was shown as a percentage. Only in
  /// delimited text could a point group thousands.
  void asEarlierNumbers(Index column, ColumnMeaning& meaning) const {
    if (table_.columns[column].details().hasPercentages && meaning.type == ColumnType::Numbers)
      meaning.unit = "%";
    if (table_.layout.format != Format::Delimited && meaning.grouping == DecimalMark::Point)
      meaning.grouping.reset();
  }

  bool first_;
  ImportOptions options_;
  Cell (*readText_)(std::string_view, StoredCell);
  Table table_;
  std::optional<Reading> reading_;
};

}  // namespace

SavedReading earlierReading(const Import& import, const JsonField& options,
                            const Execution& execution) {
  const bool first = options["rules"].absent() || options["rules"].whole(1, 2) == 1;
  SavedReading saved{
      EarlierReader(first, import.data, import.options, nullptr, execution).asTraining()};
  if (!import.test) return saved;
  ImportOptions forTest = import.options;
  const std::optional<Index> target = saved.data.target();
  forTest.targetIsClass =
      target && saved.data.columns[*target].meaning.type == ColumnType::Categories;
  saved.test =
      EarlierReader(first, *import.test, forTest, &saved.data, execution).asTest(saved.data);
  return saved;
}

}  // namespace bochner
