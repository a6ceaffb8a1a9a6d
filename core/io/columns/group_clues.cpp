#include "core/io/columns/group_clues.h"

#include "core/base/text.h"
#include "core/data/row_groups.h"
#include "core/data/split.h"
#include "core/io/columns/column_names.h"
#include "core/linalg/matrix.h"

namespace bochner {
namespace {

/// What a column's name says of its values.
enum class NameClue {
  None,
  Lasting,     ///< Places, products, kinds or times, which new rows will share.
  SomeId,      ///< Ids of something that is not known here.
  Subjects,    ///< A bare word such as "student" or "batch", which may also head a plain category.
  SubjectIds,  ///< Such as "patient id", or "id" alone.
};

NameClue clueInName(const std::string& name) {
  static const std::string subjects =
      "(subject|subj|patient|pat|participant|respondent|proband|volunteer|individual|person|"
      "customer|cust|client|user|student|pupil|member|employee|worker|child|athlete|player|driver|"
      "speaker|writer|signer|rater|donor|household|family|animal|mouse|rat|cow|pig|chick|bird|dog|"
      "litter|plant|tree|specimen|sample|molecule|batch|lot|wafer|session|recording|device|machine|"
      "engine|unit|vehicle|group|cluster)";
  static const std::string id = "(id|no|nr|nbr|num|number|#|code|key|name|identifier)";
  static const QRegularExpression subjectIds = wholeText(
      ("(.* )?" + subjects + " ?" + id + "|id " + subjects + "|[psu]?id|usubjid").c_str());
  static const QRegularExpression bareSubjects = wholeText(subjects.c_str());
  static const QRegularExpression lasting = wholeText(
      ".*\\b(shop|store|branch|site|station|region|district|zone|area|location|city|town|county|"
      "state|country|zip|post(al)?|dept|department|product|item|sku|brand|make|model|category|type|"
      "class|kind|species|status|grade|level|channel|age|blood|time|day|week|month|quarter|year)"
      " ?(id|code)?\\b.*");
  static const QRegularExpression someId = wholeText(".* id");
  const std::string words = wordsOfName(name);
  return matches(lasting, words)        ? NameClue::Lasting
         : matches(subjectIds, words)   ? NameClue::SubjectIds
         : matches(bareSubjects, words) ? NameClue::Subjects
         : matches(someId, words)       ? NameClue::SomeId
                                        : NameClue::None;
}

/// Whether the first cells all match the pattern, with the same text in its first group.
bool cellsLookLike(const QRegularExpression& pattern, const Column& column, Index rows) {
  std::set<QString> prefixes;
  for (Index row = 0; row < std::min<Index>(rows, 200); ++row) {
    if (std::isnan(column.values[row])) continue;
    const QRegularExpressionMatch match = pattern.match(toQt(trimmed(column.textAt(row))));
    if (!match.hasMatch()) return false;
    prefixes.insert(match.captured(1));
  }
  return prefixes.size() == 1 && clueInName(prefixes.begin()->toStdString()) != NameClue::Lasting;
}

/// The share of an input's variance that lies between groups, in the mean over the first inputs of
/// numbers. It is the intraclass correlation: near 0 for random groups, and 1 for copies.
double likenessWithin(const RowGrouping& groups, const Column& grouping, const Dataset& data) {
  constexpr int kMostInputs = 30;
  double sum = 0;
  int inputs = 0;
  for (const Column& input : data.inputs) {
    if (&input == &grouping || input.categorical() || inputs == kMostInputs) continue;
    Vector totals = Vector::Zero(groups.count);
    Vector sizes = Vector::Zero(groups.count);
    const auto forEachKnown = [&](const auto& visit) {
      for (Index row = 0; row < data.rows(); ++row) {
        if (!std::isnan(input.values[row])) visit(groups.groupOfRow[row], input.values[row]);
      }
    };
    forEachKnown([&](Index group, double value) {
      totals(group) += value;
      ++sizes(group);
    });
    const double mean = totals.sum() / sizes.sum();
    double within = 0;
    double whole = 0;
    forEachKnown([&](Index group, double value) {
      within += std::pow(value - totals(group) / sizes(group), 2);
      whole += std::pow(value - mean, 2);
    });
    const double spare = sizes.sum() - static_cast<double>((sizes.array() > 0).count());
    if (!(whole > 0 && spare > 0)) continue;
    sum += 1 - (within / spare) / (whole / (sizes.sum() - 1));
    ++inputs;
  }
  return sum / std::max(inputs, 1);
}

/// Whether numbers are labels and not amounts: each one's rows come in a run, or there are many and
/// they count up with few gaps.
bool looksNumbered(const Column& column, const RowGrouping& groups) {
  Interval range;
  Index runs = 0;
  for (Index row = 0; row < column.values.size(); ++row) {
    range.include(column.values[row]);
    runs += row == 0 || column.values[row] != column.values[row - 1] ? 1 : 0;
  }
  return runs <= 2 * groups.count ||
         (groups.count >= 15 && range.length() < 1.2 * static_cast<double>(groups.count));
}

bool namesGroups(const Column& column, NameClue clue, const Dataset& data,
                 std::vector<Message>& notes) {
  constexpr Index kManyGroups = 8;
  constexpr double kAlike = 0.4;
  static const QRegularExpression serial = wholeText(R"((\p{L}+[-_ #]?)\d+|[\da-f-]{8,})");
  static const QRegularExpression numbered = wholeText(R"((\D*)\d+(\.0)?)");
  const bool text = column.textOnly || column.categorical();
  const Index rows = data.rows();
  if (clue == NameClue::Lasting || column.dates) return false;
  if (clue == NameClue::None && !(text && cellsLookLike(serial, column, rows))) return false;
  const bool hasNumbers = cellsLookLike(numbered, column, rows);
  if (!text && !hasNumbers) return false;

  const RowGrouping groups = groupsBy(column, rows);
  if (5 * groups.count > 4 * rows) return false;
  static const QRegularExpression people = wholeText("subject|subj|patient|participant");
  if (clue == NameClue::SubjectIds || (hasNumbers && matches(people, column.name))) {
    if (groups.count < kFewestGroups)
      notes.emplace_back(data.name + ": " + inQuotes(column.name) + " has only " +
                         counted(groups.count, "value") + ", which is too few groups to split. " +
                         "So the test error says nothing of new ones.");
    return groups.count >= kFewestGroups;
  }
  if (groups.count < kManyGroups) return false;
  // A bare name may also head a few words, as "subject" does "maths", or amounts, as "engine" does.
  if (clue == NameClue::Subjects &&
      (text ? hasNumbers || groups.count >= 20 : looksNumbered(column, groups)))
    return true;
  if (clue == NameClue::Subjects && !text) return false;
  return 2 * groups.count <= rows && likenessWithin(groups, column, data) >= kAlike;
}

}  // namespace

std::optional<std::string> findGroupColumn(const Dataset& data,
                                           const std::set<std::string>& keptInputs,
                                           std::vector<Message>& notes) {
  std::multimap<NameClue, const Column*, std::greater<>> bySurety;
  for (const std::vector<Column>* columns : {&data.inputs, &data.leftOut}) {
    for (const Column& column : *columns) {
      // A wide table has very many names such as x17, which say nothing.
      const bool nameless =
          !column.categorical() && !column.textOnly && isDigit(column.name.back());
      const bool loneInput = columns == &data.inputs && columns->size() == 1;
      if (!nameless && !loneInput && !keptInputs.contains(column.name))
        bySurety.emplace(clueInName(column.name), &column);
    }
  }
  for (const auto& [clue, column] : bySurety) {
    if (namesGroups(*column, clue, data, notes)) return column->name;
  }
  return std::nullopt;
}

}  // namespace bochner
