#include "core/io/columns/like_training.h"

#include "core/base/median.h"
#include "core/io/columns/category_matcher.h"
#include "core/io/columns/category_meaning.h"
#include "core/io/columns/column_roles.h"
#include "core/io/columns/number_meaning.h"

namespace bochner {
namespace {

/// The median size of the first numbers, as they are written or stored, or 0 if there are none.
double medianSize(const ColumnCells& column) {
  std::vector<double> sizes(std::min<Index>(column.reading().size(), 1000));
  for (Index k = 0; k < std::ssize(sizes); ++k)
    sizes[k] = std::abs(column.numberAt(column.reading().rowAt(k)));
  return medianOf(sizes);
}

/// Whether a size is that of fractions, beside another that is of the same things in per cent.
bool areFractionsBeside(double size, double sizeInPerCent) {
  return size > 0 && size <= 1.5 && sizeInPerCent > 1.5 && sizeInPerCent > 10 * size;
}

/// Percentages are read as they were in training. If that had bare numbers, their size shows
/// whether they were 12 or 0.12 for twelve per cent.
std::string unitLike(const ColumnSurvey& column, const ColumnReport& trained) {
  const bool stored = column.raw().details().hasPercentages;
  if (!stored && column.unit() != "%") return column.unit();
  if (trained.meaning.unit == "%") return "%";
  const bool fractions = stored ? !areFractionsBeside(medianSize(column), std::abs(trained.median))
                                : areFractionsBeside(std::abs(trained.median), medianSize(column));
  return fractions ? "" : "%";
}

/// A model that was trained on 0 and 1 takes False and True for them.
bool holdsTruthsForFlags(const ColumnSurvey& column, const ColumnReport& trained) {
  bool truths = column.numbers() + column.dates() == 0 && column.words() > 0 &&
                trained.meaning.type == ColumnType::Numbers &&
                (trained.median == 0 || trained.median == 0.5 || trained.median == 1);
  column.forEachText([&](std::int32_t code, Index) {
    truths &= column.kindOf(code) != Cell::Kind::Word || truthOf(column.textOf(code));
  });
  return truths;
}

ColumnMeaning numbersLike(const ColumnSurvey& column, const ColumnReport& trained,
                          std::vector<Message>& notes) {
  const std::string& file = column.reading().table.name;
  const ColumnMeaning& before = trained.meaning;
  if (holdsTruthsForFlags(column, trained)) return {.marks = column.marksAmongNumbers()};
  const bool hasValues = column.filled() > column.words();
  const bool hasDates = column.dates() > 0 || column.contents() == Contents::Dates;
  if (hasValues && (before.type == ColumnType::Dates) != hasDates)
    throw DataError("Column " + inQuotes(trained.name) +
                    " holds dates in only one of the training file and " + file + ".");
  ColumnMeaning meaning = numberMeaning(column);
  meaning.type = before.type;
  meaning.unit = unitLike(column, trained);
  if (column.unit() == "%" && meaning.unit.empty())
    notes.emplace_back(file + ": read the percentages in " + inQuotes(trained.name) +
                       " as fractions, which the training file has.");
  if (!hasValues || meaning.unit == before.unit || isFlag(meaning.unit)) return meaning;
  if (!meaning.unit.empty() && !before.unit.empty())
    throw DataError("Column " + inQuotes(trained.name) + " is in " + inQuotes(meaning.unit) +
                    " in " + file + ", but in " + inQuotes(before.unit) + " in the training file.");
  notes.emplace_back(file + ": " + inQuotes(trained.name) + " has " +
                     inQuotes(meaning.unit + before.unit) +
                     " after its numbers in only one of this file and the training file. They are "
                     "taken as they stand.");
  return meaning;
}

ColumnMeaning targetLike(const Reading& reading, Index place, const ColumnReport& trained,
                         std::vector<Message>& notes) {
  if (trained.meaning.type == ColumnType::Categories) return trained.meaning;
  const auto wanted =
      reading.options.targetIsClass ? std::optional(ColumnRole::Category) : std::nullopt;
  const ColumnSurvey column(reading, place, wanted, trained.meaning);
  const bool words =
      column.contents() == Contents::Categories || column.contents() == Contents::Codes;
  return words && !holdsTruthsForFlags(column, trained)
             ? categoryMeaning(column, {.byValue = true}, true)
             : numbersLike(column, trained, notes);
}

void requireAKnownCategory(const ColumnCells& column, const ColumnMeaning& meaning) {
  if (std::ssize(meaning.categories) >= kManyCategories) return;
  const DistinctSpellings found = column.spellings(column.reading().size()).value();
  const CategoryMatcher matcher(meaning);
  const auto isKnown = [&](const std::string& text) { return matcher.find(text).has_value(); };
  // One cell alone may well hold a new category.
  if (found.uses.empty() || found.uses == std::vector<Index>{1} ||
      std::ranges::any_of(found.texts, isKnown))
    return;
  throw AmbiguousData(column.reading().table.name + ": no value in column " +
                          inQuotes(column.name()) + " (" + quotedList(found.texts) +
                          ") is one that training had (" + quotedList(meaning.categories) +
                          "). Write them as training did, or go without the column" +
                          pointingAt("ignore") + ".",
                      {remedyOfLeavingOut(column.name())});
}

}  // namespace

std::vector<std::optional<Index>> lineUp(const Table& table, const ImportReport& training) {
  const bool byName = table.layout.namedColumns && training.namedColumns;
  if (!byName && table.width() != std::ssize(training.columns))
    throw DataError(table.name + " has " + counted(table.width(), "column") +
                    ", but the training file has " + formatCount(std::ssize(training.columns)) +
                    ".");
  std::unordered_map<std::string_view, Index> named;
  for (Index j = 0; byName && j < table.width(); ++j) named[table.nameOf(j)] = j;
  std::vector<std::optional<Index>> places;
  for (const ColumnReport& column : training.columns) {
    const auto found = named.find(column.name);
    places.push_back(!byName                ? std::optional(std::ssize(places))
                     : found != named.end() ? std::optional(found->second)
                                            : std::nullopt);
  }
  return places;
}

ImportReport meaningFromTraining(Reading& reading, const ImportReport& training) {
  const Table& table = reading.table;
  ImportReport report = table.layout;
  report.marks = reading.marks.texts();
  for (ColumnReport& column : report.columns) {
    column.role = ColumnRole::Ignored;
    column.meaning.type = ColumnType::Text;
  }
  const std::vector<std::optional<Index>> places = lineUp(table, training);
  if (const std::optional<Index> target = training.target(); target && !reading.options.noTarget) {
    const ColumnReport& trained = training.columns[*target];
    if (!places[*target])
      throw DataError(table.name + " lacks the target " + inQuotes(trained.name) + ".");
    const Index place = *places[*target];
    ColumnReport& column = report.columns[place];
    column.role = ColumnRole::Target;
    column.meaning = targetLike(reading, place, trained, report.notes);
    if (!reading.options.keepsBlankTargets) reading.keepRowsWithValues(place, column.meaning);
  }

  const Roles given = reading.isForModel ? rolesGiven(table, reading.options) : Roles();
  for (std::size_t k = 0; k < places.size(); ++k) {
    reading.execution.checkStop();
    const ColumnReport& trained = training.columns[k];
    if (!trained.isInput() || (!places[k] && training.format == Format::Libsvm)) continue;
    if (!places[k])
      throw DataError(table.name + " lacks the column " + inQuotes(trained.name) + ".");
    if (roleIn(given, *places[k]) == ColumnRole::Ignored) continue;
    ColumnReport& column = report.columns[*places[k]];
    column.role = trained.role;
    column.meaning = trained.meaning;
    if (trained.role == ColumnRole::Category) continue;
    const ColumnSurvey survey(reading, *places[k], ColumnRole::Number, trained.meaning);
    column.meaning = numbersLike(survey, trained, report.notes);
  }
  const Index extra =
      table.width() - std::ssize(places) + std::ranges::count(places, std::optional<Index>());
  if (extra > 0)
    report.notes.emplace_back(table.name + ": left out " + counted(extra, "column") +
                              " that the training file lacks.");
  return report;
}

void requireWrittenAlike(const Reading& reading, const ImportReport& report,
                         const ImportReport& training) {
  const std::vector<std::optional<Index>> places = lineUp(reading.table, training);
  for (std::size_t k = 0; k < places.size(); ++k) {
    if (!places[k] || !report.columns[*places[k]].isInput()) continue;
    const ColumnReport& trained = training.columns[k];
    const ColumnMeaning& meaning = report.columns[*places[k]].meaning;
    const ColumnCells column(reading, *places[k], meaning);
    if (meaning.type == ColumnType::Categories) requireAKnownCategory(column, meaning);
    if (trained.meaning.unit == "%" && meaning.unit.empty() &&
        areFractionsBeside(medianSize(column), std::abs(trained.median)))
      throw AmbiguousData(reading.table.name + ": column " + inQuotes(column.name()) +
                          " seems to hold fractions, where training had percentages such as " +
                          formatNumber(trained.median) +
                          "%. Write its numbers with %, or format its cells as percentages.");
  }
}

}  // namespace bochner
