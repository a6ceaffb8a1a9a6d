#include "core/io/columns/column_roles.h"

#include <QRegularExpression>
#include <unordered_set>

#include "core/data/dataset.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

constexpr Index kMostGuessedCategories = 200;

QRegularExpression wholeName(const char* pattern) {
  return QRegularExpression(QRegularExpression::anchoredPattern(pattern),
                            QRegularExpression::CaseInsensitiveOption);
}

bool hasNameLike(const ColumnReader& column, const QRegularExpression& pattern) {
  return pattern.match(toQt(column.name())).hasMatch();
}

bool followsFirstRules(const ColumnReader& column) {
  return column.reading().options.rules == Rules::First;
}

bool namesAnId(const ColumnReader& column) {
  static const QRegularExpression id(
      R"(^((?i)(.*[_ .])?id([_ ](no|number))?|index|row(_?names?|[_ ]?(no|num|number))?|no\.?|#|unnamed: 0)$|\p{Ll}I[Dd]$)");
  static const QRegularExpression later = wholeName(
      R"(row\.(names?|no|num|number|id)|rowid|unnamed: 0\.\d|level_0|_c0|\.\.\.1|_n_?|obs|idx|nr\.?|(s|sl|sr|serial)[._ ]*no\.?)");
  return hasNameLike(column, id) || (!followsFirstRules(column) && hasNameLike(column, later));
}

double numberAt(const ColumnReader& column, Index k) {
  const Cell cell = column.cellAt(column.reading().rowAt(k));
  return cell.kind == Cell::Kind::Number ? cell.number.value : NAN;
}

/// Whole numbers from 0 or 1 that go up by one or, if rows may have been taken out, by little more.
bool countsTheRows(const ColumnReader& column, bool withGaps) {
  const Index rows = column.reading().size();
  for (Index k = 1; k < rows; ++k) {
    const double step = numberAt(column, k) - numberAt(column, k - 1);
    if (step != 1 && !(withGaps && step > 1 && step == std::floor(step))) return false;
  }
  const double first = numberAt(column, 0);
  return withGaps ? first >= 0 && numberAt(column, rows - 1) < 2 * static_cast<double>(rows)
                  : first == 0 || first == 1;
}

/// Whole numbers, of which nine in ten of the first few thousand differ.
bool mostlyDistinctWholes(const ColumnReader& column) {
  const Index sample = std::min<Index>(column.reading().size(), 5000);
  std::unordered_set<double> distinct;
  for (Index k = 0; k < sample; ++k) {
    const double value = numberAt(column, k);
    if (value != std::floor(value)) return false;
    distinct.insert(value);
  }
  return 10 * std::ssize(distinct) >= 9 * sample;
}

bool isUnnamedFirst(const ColumnReader& column) {
  const Table& table = column.reading().table;
  return column.place() == 0 && table.unnamed.contains(0) && table.width() > 2;
}

std::string reasonToLeaveOutNumbers(const ColumnReader& column) {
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
                       : isUnnamedFirst(column)
                           ? mostlyDistinctWholes(column)
                           : !followsFirstRules(column) && longEnough &&
                                 hasNameLike(column, madeUp) && countsTheRows(column, true);
  return counter ? "row numbers" : "";
}

std::string reasonToLeaveOutWords(const ColumnReader& column) {
  constexpr Index kFewestRows = 20;
  const Index distinct = column.distinct(kMostGuessedCategories + 1);
  if (column.type() == ColumnType::Codes &&
      (distinct > kMostGuessedCategories || 5 * distinct > column.filled()))
    return "codes, some of them all digits";
  if (distinct > kMostGuessedCategories)
    return "text with over " + formatCount(kMostGuessedCategories) + " different values";
  if (!followsFirstRules(column) && namesAnId(column) && distinct >= kFewestRows &&
      2 * distinct > column.filled())
    return "an id";
  const bool declared = column.raw().details().wordsOnly && followsFirstRules(column);
  const bool allDiffer =
      distinct == column.filled() && 2 * distinct > column.reading().size() && !declared;
  return allDiffer && (namesAnId(column) || isUnnamedFirst(column) || distinct >= kFewestRows)
             ? "text that differs in every row"
             : "";
}

/// Such as a column "train" of T and F, or one of "train" and "test".
bool marksTheSplit(const ColumnReader& column) {
  constexpr Index kMostParts = 3;
  static const QRegularExpression name =
      wholeName(R"((is[._ ]?)?train(ing)?([._ /]?(set|test))?|is[._ ]?test|(data[._ ]?)?split)");
  static const QRegularExpression part =
      wholeName("train(ing)?|test(ing)?|val(id(ation)?)?|dev|holdout");
  if (followsFirstRules(column) || column.reading().table.width() <= 2) return false;
  if (column.type() != ColumnType::Categories && !hasNameLike(column, name)) return false;
  if (column.distinct(kMostParts + 1) > kMostParts) return false;
  bool parts = true;
  column.forEachText([&](std::int32_t, std::string_view text, const Cell&, Index) {
    parts &= part.match(toQt(text)).hasMatch();
  });
  return parts || hasNameLike(column, name);
}

bool isMostlyEmpty(const ColumnReader& column) {
  return column.missing() > column.filled();
}

bool looksLikeRemarks(const ColumnReader& column) {
  constexpr Index kFewestToJudge = 10;
  static const QRegularExpression name = wholeName("remarks?|(foot)?notes?|comments?|description");
  if (column.holdsNumbers()) return false;
  const Index distinct = column.distinct(kMostClasses + 1);
  bool sentences = false;
  bool links = false;
  column.forEachText([&](std::int32_t, std::string_view text, const Cell&, Index) {
    sentences |= text.find(' ') != std::string_view::npos;
    links |= text.starts_with("http://") || text.starts_with("https://");
  });
  const bool hardlyRecur = 2 * distinct > column.filled() && (column.filled() >= kFewestToJudge ||
                                                              (sentences && isMostlyEmpty(column)));
  return hardlyRecur || links || distinct > kMostClasses || hasNameLike(column, name);
}

/// What the column is, if that keeps it from being the target.
std::string reasonNotToPredict(const ColumnReader& column) {
  const ColumnType type = column.type();
  if (type == ColumnType::Dates || type == ColumnType::UnclearDates) return "dates";
  // A target may have more classes than an input has categories.
  std::string reason = reasonToLeaveOut(column);
  if (!reason.empty() && (type != ColumnType::Categories || marksTheSplit(column) ||
                          column.reading().table.declaredUnused.contains(column.place())))
    return reason;
  if (looksLikeRemarks(column)) return "free text";
  if (column.distinct(2) < 2) return "constant";
  if (!isMostlyEmpty(column)) return {};
  // A few labels in a last column that follows full ones are for learning from few labels.
  const Reading& reading = column.reading();
  const bool fewLabels = column.place() == reading.table.width() - 1 && column.place() > 0 &&
                         !isMostlyEmpty(ColumnReader(reading, column.place() - 1));
  return fewLabels ? "" : "mostly empty";
}

bool leavesAnInput(const Reading& reading, Index target) {
  for (Index j = 0; j < reading.table.width(); ++j) {
    const ColumnReader column(reading, j);
    if (j != target && reasonToLeaveOut(column).empty() && column.distinct(2) == 2) return true;
  }
  return false;
}

/// The first column with a name that targets usually have, unless `chosen` has one itself.
std::optional<Index> likelierTarget(const Reading& reading, Index chosen) {
  static const QRegularExpression usual = wholeName(
      "y|target|label|class|outcome|response|survived|diagnosis|churn(ed)?|attrition|species|"
      "(sale[ _]?)?price");
  const Table& table = reading.table;
  const bool hasCoordinates = table.findColumn("x") || table.findColumn("X");
  const auto isNamedSo = [&](Index j) { return usual.match(toQt(table.nameOf(j))).hasMatch(); };
  for (Index j = 0; j < table.width() && !isNamedSo(chosen); ++j) {
    if (isNamedSo(j) && !(hasCoordinates && table.nameOf(j).size() == 1) &&
        reasonNotToPredict(ColumnReader(reading, j)).empty())
      return j;
  }
  return std::nullopt;
}

}  // namespace

std::string reasonToLeaveOut(const ColumnReader& column) {
  if (column.type() == ColumnType::Empty) return "empty";
  if (column.reading().table.declaredUnused.contains(column.place()))
    return "marked in the file as no input";
  if (marksTheSplit(column)) return "a mark of training and test rows";
  if (column.type() == ColumnType::Dates) return {};
  if (column.type() == ColumnType::Numbers) return reasonToLeaveOutNumbers(column);
  if (column.type() != ColumnType::UnclearDates) return reasonToLeaveOutWords(column);
  if (followsFirstRules(column)) return "dates that are not written year first";
  return column.needsDateOrder() ? "dates that could have the day or the month first"
                                 : "dates that are not all written alike";
}

TargetChoice defaultTarget(const Reading& reading, const std::map<Index, ColumnRole>& chosen) {
  const Table& table = reading.table;
  if (table.declaredTarget) return {*table.declaredTarget, "the file names it"};
  const Index last = table.width() - 1;
  std::string lastIs;
  for (Index j = last; j >= 0 && reading.options.rules != Rules::First; --j) {
    const auto role = chosen.contains(j) ? std::optional(chosen.at(j)) : std::nullopt;
    const std::string reason = role == ColumnRole::Ignored
                                   ? "left out"
                                   : reasonNotToPredict(ColumnReader(reading, j, role));
    if (j == last) lastIs = reason;
    if (!reason.empty()) continue;
    if (j == last || !leavesAnInput(reading, j)) break;
    return {j,
            "the last column that can be one, as " + inQuotes(table.nameOf(last)) + " is " + lastIs,
            true, likelierTarget(reading, j)};
  }
  return {last, "the last column", false, likelierTarget(reading, last)};
}

}  // namespace bochner
