#include "core/io/columns/category_meaning.h"

#include <QRegularExpression>

#include "core/data/dataset.h"
#include "core/io/columns/category_matcher.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

constexpr Index kMostSpellings = 3 * kMostCategories;

/// It has at most two letters, or a capital after a small letter and no run of small ones: AaBb.
bool isShortCode(std::string_view spelling) {
  static const QRegularExpression code(
      R"(^\P{L}*(\p{L}\P{L}*){1,2}$|^(?!.*\p{Ll}{3}).*\p{Ll}\P{L}*\p{Lu}(?<![ _-]\p{Lu}))");
  const bool yesOrNo = spelling.size() > 1 && truthOf(spelling);
  return !yesOrNo && code.match(toQt(spelling)).hasMatch();
}

/// Each set of spellings that differ only in case has a vote: for case if it is of short codes, and
/// against if it is of words. A rare spelling of a code may be a slip, so it abstains.
bool caseCounts(const DistinctSpellings& found) {
  std::map<std::string, std::map<std::string, Index>> alike;
  for (std::size_t k = 0; k < found.texts.size(); ++k)
    alike[categoryKey(found.texts[k], {.ignoresCase = true})][tidySpelling(found.texts[k])] +=
        found.uses[k];
  Index votes = 0;
  for (const auto& [key, spellings] : alike) {
    if (spellings.size() < 2) continue;
    std::vector<Index> uses;
    bool code = false;
    for (const auto& [spelling, count] : spellings) {
      uses.push_back(count);
      code |= isShortCode(spelling);
    }
    std::ranges::sort(uses, std::greater());
    const bool slip = uses[1] < 3 && 20 * uses[1] < uses[0];
    votes += !code ? -1 : slip ? 0 : 1;
  }
  return votes > 0;
}

bool holdsPlainNumbers(const DistinctSpellings& found) {
  static const QRegularExpression code(R"(^[-+]?0\d|^\d{2,}[eE]\d+$|^[-+]?\d{16,}$)");
  std::map<double, std::string_view> spelled;
  return std::ranges::all_of(found.texts, [&](const std::string& text) {
    const std::optional<double> value = bareNumberIn(text);
    return value && !code.match(toQt(text)).hasMatch() &&
           (*value == std::floor(*value) || spelled.emplace(*value, text).first->second == text);
  });
}

}  // namespace

Matching findMatching(const ColumnSurvey& column) {
  const std::optional<DistinctSpellings> found = column.spellings(kMostSpellings);
  if (!found || column.isDeclaredWords()) return {};
  return {!caseCounts(*found), holdsPlainNumbers(*found)};
}

ColumnMeaning categoryMeaning(const ColumnSurvey& column, Matching matching, bool labels) {
  ColumnMeaning meaning{
      .type = ColumnType::Categories, .marks = column.known().marks, .matching = matching};
  const std::optional<DistinctSpellings> found = column.spellings(kMostSpellings);
  std::map<std::string, std::map<std::string, Index>> usesByKey;
  std::map<std::string, std::string> nameByKey;
  for (std::size_t k = 0; found && k < found->texts.size(); ++k) {
    const std::string spelling = tidySpelling(found->texts[k]);
    const std::string key = categoryKey(spelling, matching);
    const bool number = matching.byValue && bareNumberIn(spelling);
    std::string& name =
        nameByKey.try_emplace(key, number && !labels ? key : spelling).first->second;
    std::map<std::string, Index>& uses = usesByKey[key];
    uses[spelling] += found->uses[k];
    if (!number && uses[spelling] > uses[name]) name = spelling;
  }
  const Index most = labels ? kMostClasses : kMostCategories;
  if (!found || std::ssize(nameByKey) > most) {
    throw AmbiguousData(
        column.reading().table.name + ": column " + inQuotes(column.name()) + " has over " +
        formatCount(most) + " different values, too many to be " +
        (labels ? "classes. Choose another target" + pointingAt("target") + "." : "categories."));
  }
  for (const auto& [key, name] : nameByKey) meaning.categories.push_back(name);
  return meaning;
}

std::optional<Message> noteOnSpellings(const ColumnSurvey& column, const ColumnMeaning& meaning) {
  const CategoryMatcher matcher(meaning);
  const auto both = [&](const std::string& first, const std::string& second) {
    return inQuotes(first) + " and " + inQuotes(second) + " in " + inQuotes(column.name());
  };
  std::map<std::string, std::string> nearTwins;
  std::optional<Message> merged;
  for (const std::string& text :
       column.spellings(kMostSpellings).value_or(DistinctSpellings()).texts) {
    const std::string spelling = tidySpelling(text);
    const std::optional<Index> found = matcher.find(spelling);
    if (!found) continue;
    const std::string& category = meaning.categories[*found];
    if (spelling != category && !bareNumberIn(category) && !merged)
      merged = both(spelling, category) + " are one category.";
    QString loose = toQt(category).normalized(QString::NormalizationForm_KC);
    if (loose.endsWith('.')) loose.chop(1);
    const std::string& twin =
        nearTwins.try_emplace(categoryKey(loose.toStdString(), {true, true}), category)
            .first->second;
    if (twin != category)
      return both(twin, category) + " are spelled differently, so they count as two categories.";
  }
  return merged;
}

}  // namespace bochner
