#include "core/io/columns/table_meaning.h"

#include <deque>

#include "core/data/dataset.h"
#include "core/io/columns/category_meaning.h"
#include "core/io/columns/column_use.h"
#include "core/io/columns/column_values.h"
#include "core/io/columns/missing_clues.h"
#include "core/io/columns/number_meaning.h"
#include "core/io/columns/target_choice.h"
#include "core/io/columns/time_clues.h"

namespace bochner {
namespace {

constexpr const char* kHidden = "hidden in the sheet";

class MeaningGuesser {
 public:
  MeaningGuesser(Reading& reading, ImportReport& report)
      : reading_(reading),
        table_(reading.table),
        report_(report),
        given_(rolesGiven(table_, reading.options)),
        missingClues_(table_) {}

  void guess() {
    for (const Index j : table_.declared.hidden) {
      if (given_.try_emplace(j, ColumnRole::Ignored).second) report_.columns[j].remark = kHidden;
    }
    const std::optional<TargetChoice> target = chooseTarget(reading_, given_);
    if (target) takeTarget(*target);
    // Every column gets its role before a fault in one can end the work.
    for (Index j = 0; j < table_.width(); ++j) {
      reading_.execution.checkStop();
      giveRole(columns_.emplace_back(surveyWithClues(j)));
    }
    for (const ColumnSurvey& column : columns_) giveMeaning(column);
    noteRoles(table_.name, report_);
    settleNumbersForMissing();
    if (!target) return;
    const ColumnMeaning& meaning = report_.columns[target->column].meaning;
    report_.task = taskFor(readColumn({reading_, target->column, meaning}, meaning));
  }

 private:
  void note(const Message& text) { report_.notes.push_back(table_.name + ": " + text); }

  ColumnSurvey surveyWithClues(Index place) const {
    const std::optional<ColumnRole> given = roleIn(given_, place);
    ColumnSurvey column(reading_, place, given);
    ColumnMeaning known = column.known();
    heedTimeClues(column, known);
    if (!given && writesDatesAsNumbers(column)) known.type = ColumnType::Dates;
    missingClues_.heed(column, given != ColumnRole::Category, known);
    if (known == column.known()) return column;
    return {reading_, place, given, std::move(known)};
  }

  void takeTarget(const TargetChoice& target) {
    const Index j = target.column;
    if (roleIn(given_, j) == ColumnRole::Ignored) given_.erase(j);
    if (reading_.options.targetIsClass) given_[j] = ColumnRole::Category;
    report_.columns[j].role = ColumnRole::Target;
    report_.columns[j].remark = target.reason;
    if (target.other) report_.otherTarget = table_.nameOf(*target.other);
    if (target.surprising)
      note("the target is " + inQuotes(table_.nameOf(j)) + ", " + target.reason +
           ". You can choose another" + pointingAt("target") + ".");
    if (reading_.options.keepsBlankTargets) return;
    reading_.keepRowsWithValues(j, surveyWithClues(j).whatIsMissing());
  }

  void giveRole(const ColumnSurvey& column) {
    ColumnReport& report = report_.columns[column.place()];
    const std::optional<ColumnRole> given = roleIn(given_, column.place());
    const bool isTarget = report.role == ColumnRole::Target;
    const Use use = useOf(column, !isTarget);
    const bool numbers = column.holdsNumbers() || column.contents() == Contents::UnclearDates;
    report.roleIfInput =
        numbers && use != Use::Category ? ColumnRole::Number : ColumnRole::Category;
    report.needsDateOrder = column.needsDateOrder();
    if (isTarget) return;
    if (!given) report.remark = reasonToLeaveOut(column);
    if (!given && report.remark.empty() && use == Use::Identifier)
      report.remark = numbers ? "an id" : "text that hardly recurs";
    report.role = given.value_or(report.remark.empty() ? report.roleIfInput : ColumnRole::Ignored);
    if (!given && report.role == ColumnRole::Category && numbers) report.remark = "codes";
  }

  /// A target of plain numbers stays numbers even if they are classes, so that the task can change.
  bool holdsLabels(const ColumnSurvey& column) const {
    const std::optional<ColumnRole> given = roleIn(given_, column.place());
    if (given == ColumnRole::Number) return false;
    return report_.columns[column.place()].roleIfInput == ColumnRole::Category ||
           (given == ColumnRole::Category && column.contents() == Contents::Numbers &&
            column.unit().empty() && !findMatching(column).byValue);
  }

  void giveMeaning(const ColumnSurvey& column) {
    ColumnReport& report = report_.columns[column.place()];
    const bool isTarget = report.role == ColumnRole::Target;
    if (report.role == ColumnRole::Ignored) {
      report.meaning = meaningToShow(column);
    } else if (isTarget ? holdsLabels(column) : report.role == ColumnRole::Category) {
      report.meaning = categoryMeaning(column, findMatching(column), isTarget);
      if (const std::optional<Message> text = noteOnSpellings(column, report.meaning)) note(*text);
    } else {
      requireDatesConvertedAlike(column);
      report.meaning = numberMeaning(column, [this] { return marksInUse(); });
      const std::string remark = remarkOnNumbers(column, report.meaning);
      if (isTarget && !remark.empty())
        note("read " + inQuotes(report.name) + " as " + remark + ".");
      if (report.remark.empty()) report.remark = remark;
    }
  }

  std::vector<std::string> marksInUse() const {
    if (reading_.options.missing) return *reading_.options.missing;
    std::set<std::string> marks;
    for (const ColumnSurvey& column : columns_) {
      for (std::int32_t code = 0; code < column.codes(); ++code) {
        if (column.kindOf(code) == Cell::Kind::Missing) marks.emplace(column.textOf(code));
      }
      if (column.holdsNumbers())
        std::ranges::copy(column.marksAmongNumbers(), std::inserter(marks, marks.end()));
    }
    return {marks.begin(), marks.end()};
  }

  /// A file that writes −9999 for a missing number in one column may, in new rows, do so in others.
  void settleNumbersForMissing() {
    std::map<std::string, std::vector<std::string>> columnsByMark;
    for (const ColumnSurvey& column : columns_) {
      if (report_.columns[column.place()].role == ColumnRole::Ignored) continue;
      for (const std::string& mark : column.known().marks)
        columnsByMark[mark].push_back(column.name());
      if (std::string& remark = report_.columns[column.place()].remark;
          remark.empty() && !column.known().marks.empty())
        remark = join(column.known().marks, " or ") + " is taken as missing";
    }
    for (const auto& [mark, names] : columnsByMark) {
      note("took " + mark + " in " + quotedList(names) +
           " as missing, since it lies far from the other values. To keep it as a value, give your "
           "own list of missing values" +
           pointingAt("missing") + ".");
      const double number = readPlainNumber(mark).value_or(WrittenNumber()).value;
      for (const ColumnSurvey& column : columns_) {
        ColumnReport& report = report_.columns[column.place()];
        if (report.role == ColumnRole::Number && !column.marks().has(number) && number < 0 &&
            missingClues_.standsForMissing(number, column))
          report.meaning.marks.push_back(mark);
      }
    }
  }

  Reading& reading_;
  const Table& table_;
  ImportReport& report_;
  Roles given_;
  MissingClues missingClues_;
  std::deque<ColumnSurvey> columns_;
};

}  // namespace

void guessMeaning(Reading& reading, ImportReport& report) {
  report = reading.table.layout;
  report.marks = reading.marks.texts();
  MeaningGuesser(reading, report).guess();
  if (std::ranges::any_of(report.columns, &ColumnReport::isInput)) return;
  Message reasons;
  for (const Message& note : report.notes) reasons = reasons + note + " ";
  throw AmbiguousData(reasons + reading.table.name + " has no column left to be an input.",
                      std::ranges::any_of(report.columns, &ColumnReport::needsDateOrder)
                          ? dateOrderRemedies()
                          : std::vector<Remedy>());
}

ColumnMeaning meaningToShow(const ColumnSurvey& column) {
  try {
    if (column.holdsNumbers()) return numberMeaning(column);
    if (column.contents() == Contents::Categories &&
        2 * column.distinct(kMostClasses) <= column.filled())
      return categoryMeaning(column, findMatching(column), false);
  } catch (const AmbiguousData&) {
    // A fault in a column that is left out does no harm, and it is shown as text.
  }
  return {ColumnType::Text};
}

void noteRoles(const std::string& file, ImportReport& report) {
  std::map<std::string, std::vector<std::string>> leftOut;
  std::map<std::string, std::vector<std::string>> converted;
  std::vector<std::string> encoded;
  std::string doubtfulDates;
  for (const ColumnReport& column : report.columns) {
    if (column.role == ColumnRole::Category) encoded.push_back(column.name);
    if (column.remark.empty() || column.role == ColumnRole::Target) continue;
    (column.isInput() ? converted : leftOut)[column.remark].push_back(column.name);
    if (column.needsDateOrder) doubtfulDates = column.remark;
  }
  const auto note = [&](const Message& text) { report.notes.push_back(file + ": " + text); };
  for (const auto& [reason, names] : leftOut) {
    note("left out " + counted(std::ssize(names), "column") + " (" + reason +
         "): " + quotedList(names) + "." +
         (reason == doubtfulDates ? " Say which order they have" + pointingAt("dates") + "." : ""));
  }
  if (!encoded.empty())
    note("one-hot encoded " + counted(std::ssize(encoded), "column") +
         " of categories: " + quotedList(encoded) + ".");
  for (const auto& [remark, names] : converted)
    note("read " + quotedList(names) + " as " + remark + ".");
}

}  // namespace bochner
