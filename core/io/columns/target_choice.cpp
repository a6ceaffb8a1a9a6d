#include "core/io/columns/target_choice.h"

#include "core/data/outcome.h"
#include "core/io/columns/column_names.h"

namespace bochner {
namespace {

constexpr const char* kFreeText = "free text";

bool isMostlyEmpty(const ColumnSurvey& column) {
  return column.missing() > column.filled();
}

bool isFreeText(const ColumnSurvey& column) {
  constexpr Index kFewestToJudge = 10;
  static const QRegularExpression name = wholeText("remarks?|(foot)?notes?|comments?|description");
  if (column.holdsNumbers()) return false;
  const Index distinct = column.distinct(kMostClasses + 1);
  bool sentences = false;
  bool links = false;
  column.forEachText([&](std::int32_t code, Index) {
    const std::string_view text = column.textOf(code);
    sentences |= text.find(' ') != std::string_view::npos;
    links |= text.starts_with("http://") || text.starts_with("https://");
  });
  const bool hardlyRecur = 2 * distinct > column.filled() && (column.filled() >= kFewestToJudge ||
                                                              (sentences && isMostlyEmpty(column)));
  return hardlyRecur || links || distinct > kMostClasses || matches(name, column.name());
}

/// What the column is, if that keeps it from being the target.
std::string reasonNotToPredict(const Reading& reading, Index place, const Roles& roles) {
  if (roleIn(roles, place) == ColumnRole::Ignored) return "left out";
  const ColumnSurvey column(reading, place, roleIn(roles, place));
  const Contents contents = column.contents();
  if (contents == Contents::Dates || contents == Contents::UnclearDates) return "dates";
  // Text with many values may be classes, and is judged below.
  std::string reason = reasonToLeaveOut(column, kManyCategories);
  if (!reason.empty() && (contents != Contents::Categories || marksTheSplit(column) ||
                          reading.table.declared.unused.contains(place)))
    return reason;
  if (isFreeText(column)) return kFreeText;
  if (column.distinct(2) < 2) return "constant";
  if (!isMostlyEmpty(column)) return {};
  // A few labels in a last column that follows full ones are for learning from few labels.
  const bool fewLabels = place == reading.table.width() - 1 && place > 0 &&
                         !isMostlyEmpty(ColumnSurvey(reading, place - 1));
  return fewLabels ? "" : "mostly empty";
}

bool leavesAnInput(const Reading& reading, Index target) {
  for (Index j = 0; j < reading.table.width(); ++j) {
    const ColumnSurvey column(reading, j);
    if (j != target && reasonToLeaveOut(column, kManyCategories).empty() && column.distinct(2) == 2)
      return true;
  }
  return false;
}

std::optional<Index> lastPossibleTarget(const Reading& reading, const Roles& roles) {
  for (Index j = reading.table.width() - 1; j >= 0; --j) {
    if (reasonNotToPredict(reading, j, roles).empty()) return j;
  }
  return std::nullopt;
}

TargetChoice inPlaceOfTheLast(Index column, const Reading& reading, const Roles& roles) {
  const Index last = reading.table.width() - 1;
  return {column,
          "the last column that can be one, as " + inQuotes(reading.table.nameOf(last)) + " is " +
              reasonNotToPredict(reading, last, roles),
          true};
}

/// How surely a name says that its column is the target.
enum class Naming {
  None,
  Outcome,  ///< Things such as sales or a score, which are inputs just as often.
  Likely,   ///< A price or sales, which are the target of most tables that have them.
  Class,
  Target,
};

Naming namingOf(const Table& table, Index column) {
  static const QRegularExpression target = wholeText("y|target|labels?|outcome|response");
  static const QRegularExpression classes =
      wholeText("class( label)?|survived|diagnosis|churn(ed)?|attrition|species");
  static const QRegularExpression likely =
      wholeText("((sale|selling|house) ?)?price|((daily|weekly|monthly|total) )?sales|default");
  static const QRegularExpression outcome = wholeText(
      "(.* )?(y|target|label|class|outcome|response|result|status|decision|sales|sold|demand|"
      "revenue|profit|price|cost|count|cnt|quantity|qty|score|rating|stars|quality|satisfaction|"
      "actual|fare|yield|output|default|fraud|purchased?|bought|churn|return)( .*)?");
  if (std::isdigit(static_cast<unsigned char>(table.nameOf(column).back())) != 0)
    return Naming::None;
  const std::string name = wordsOfName(table.nameOf(column));
  const bool coordinate = name == "y" && (table.findColumn("x") || table.findColumn("X"));
  return matches(target, name) && !coordinate ? Naming::Target
         : matches(classes, name)             ? Naming::Class
         : matches(likely, name)              ? Naming::Likely
         : matches(outcome, name)             ? Naming::Outcome
                                              : Naming::None;
}

/// A column that is named as targets are wins over one that only has the place. The choice is in
/// doubt if the name only makes it likely, or if both names could be a target's.
TargetChoice withNamesHeeded(TargetChoice byPlace, const Reading& reading, const Roles& roles) {
  const Naming own = namingOf(reading.table, byPlace.column);
  std::optional<Index> named;
  Naming best = std::max(own, Naming::Outcome);
  for (Index j = 0; own < Naming::Class && j < reading.table.width(); ++j) {
    const Naming naming = namingOf(reading.table, j);
    if (naming <= best || !reasonNotToPredict(reading, j, roles).empty()) continue;
    named = j;
    best = naming;
  }
  if (!named) return byPlace;
  if (own == Naming::None)
    return {*named, "by its name", true,
            best == Naming::Likely ? std::optional(byPlace.column) : std::nullopt};
  byPlace.other = named;
  return byPlace;
}

/// How often each value occurs, in the order of the values.
std::map<double, Index> frequencies(const Numbers& values) {
  std::map<double, Index> counts;
  for (Index row = 0; row < values.size(); ++row) {
    if (!std::isnan(values[row])) ++counts[values[row]];
  }
  return counts;
}

}  // namespace

TargetChoice targetByPlace(const Reading& reading, const Roles& roles) {
  const Index last = reading.table.width() - 1;
  const std::optional<Index> found = lastPossibleTarget(reading, roles);
  if (!found || found == last || !leavesAnInput(reading, *found)) return {last, "the last column"};
  return inPlaceOfTheLast(*found, reading, roles);
}

std::optional<TargetChoice> chooseTarget(const Reading& reading, const Roles& roles) {
  const Table& table = reading.table;
  const ImportOptions& options = reading.options;
  if (options.noTarget) return std::nullopt;
  if (table.layout.format == Format::Libsvm && options.target.value_or("label") != "label")
    throw SettingsError(table.name + " is a LIBSVM file, whose target is always its label.");
  if (table.width() == 1 && table.layout.format != Format::Libsvm)
    throw AmbiguousData(table.name + " has only one column, but inputs and a target are needed." +
                        (table.layout.separator ? " If it has more, choose their separator" +
                                                      pointingAt("separator") + "."
                                                : ""));
  if (options.target) return TargetChoice{table.requireColumn(*options.target)};
  if (table.declared.target) return TargetChoice{*table.declared.target, "the file names it"};

  TargetChoice choice = targetByPlace(reading, roles);
  const std::string fault = reasonNotToPredict(reading, choice.column, roles);
  if (fault == kFreeText || fault == "left out") {
    const std::optional<Index> other = lastPossibleTarget(reading, roles);
    if (!other)
      throw AmbiguousData(table.name + " has no column that looks like a target: the last, " +
                          inQuotes(table.nameOf(choice.column)) + ", is " + fault + ". Choose one" +
                          pointingAt("target") + ".");
    choice = inPlaceOfTheLast(*other, reading, roles);
  }
  return withNamesHeeded(choice, reading, roles);
}

Task taskFor(const Column& target) {
  constexpr Index kFewValues = 5;
  constexpr Index kMostUnevenClasses = 10;
  static const QRegularExpression classes =
      wholeText("(.* )?(class|label|category|type|kind|species|digit|group|cluster|code|id)");
  static const QRegularExpression quantity = wholeText(
      "(n|num|number|no|count) .*|(.* )?(counts?|cnt|number|total|quantity|qty|amount|visits|calls|"
      "claims|orders|sales|sold|goals|children|age|score|marks|points|days|years|hours|price)");
  if (!couldBeClasses(target)) return Task::Regression;
  if (target.categorical()) return Task::Classification;
  const std::map<double, Index> counts = frequencies(target.values);
  const Index values = std::ssize(counts);
  const std::string name = wordsOfName(target.name);
  if (values <= 2 || matches(classes, name)) return Task::Classification;
  if (matches(quantity, name)) return Task::Regression;
  if (values <= kFewValues) return Task::Classification;

  const auto [least, most] =
      std::ranges::minmax_element(counts, {}, &std::pair<const double, Index>::second);
  const Index rarest = least->second;
  const Index commonest = most->second;
  const double lowest = counts.begin()->first;
  const double highest = counts.rbegin()->first;
  // Many classes are numbered from 0 or 1, and each has a fair share of the rows.
  const bool even = lowest <= 1 && lowest >= 0 && highest - lowest < static_cast<double>(values) &&
                    wideProduct(4 * values, rarest) >= target.values.size();
  // Counts start at 0 and thin out, and scores lie close together far from 0.
  const bool counted = lowest == 0 && 5 * counts.rbegin()->second < commonest;
  const bool scored = lowest > 10 && highest - lowest < 3 * static_cast<double>(values);
  return even || (values <= kMostUnevenClasses && !counted && !scored) ? Task::Classification
                                                                       : Task::Regression;
}

}  // namespace bochner
