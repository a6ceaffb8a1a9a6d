#include "core/io/columns/category_matcher.h"

#include "core/base/text.h"
#include "core/io/cells/cell.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

std::optional<bool> truthOfWordOrNumber(std::string_view text) {
  const std::optional<double> number = bareNumberIn(text);
  return number == 0.0 || number == 1.0 ? std::optional(number == 1.0) : truthOf(text);
}

}  // namespace

std::string tidySpelling(std::string_view text) {
  return toQt(text).trimmed().normalized(QString::NormalizationForm_C).toStdString();
}

std::optional<double> bareNumberIn(std::string_view text) {
  const Cell cell = readCell(text);
  const bool bare = cell.kind == Cell::Kind::Number && cell.unit.empty() &&
                    std::abs(cell.number.value) <= WrittenNumber::kLargest;
  return bare ? std::optional(cell.number.value) : std::nullopt;
}

std::string categoryKey(std::string_view text, Matching matching) {
  const std::string tidy = tidySpelling(text);
  if (matching.byValue) {
    if (const std::optional<double> number = bareNumberIn(tidy)) return formatExact(*number + 0.0);
    if (const std::optional<WrittenDate> date = readDate(tidy); date && date->standard)
      return formatExact(date->in(DateOrder::YearFirst));
  }
  const std::string folded = toQt(tidy).toCaseFolded().toStdString();
  return matching.ignoresCase || folded == "true" || folded == "false" ? folded : tidy;
}

CategoryMatcher::CategoryMatcher(const ColumnMeaning& meaning) : matching_(meaning.matching) {
  for (Index k = 0; const std::string& category : meaning.categories) {
    bySpelling_.emplace(category, k);
    byKey_.emplace(categoryKey(category, matching_), k);
    if (const std::optional<bool> truth = truthOfWordOrNumber(category)) byTruth_[*truth] = k;
    if (const std::size_t digit = category.find_first_not_of('0');
        digit < category.size() && std::ranges::all_of(category, isDigit))
      withoutZeros_.emplace(category.substr(digit), k);
    ++k;
  }
  if (byTruth_.size() != 2 || meaning.categories.size() != 2) byTruth_.clear();
}

std::optional<Index> CategoryMatcher::find(std::string_view text) const {
  const std::string tidy = tidySpelling(text);
  if (const auto found = bySpelling_.find(tidy); found != bySpelling_.end()) return found->second;
  if (const auto found = byKey_.find(categoryKey(tidy, matching_)); found != byKey_.end())
    return found->second;
  if (const std::optional<bool> truth = truthOfWordOrNumber(tidy); truth && !byTruth_.empty())
    return byTruth_.at(*truth);
  if (withoutZeros_.count(tidy) == 1) return withoutZeros_.find(tidy)->second;
  return std::nullopt;
}

}  // namespace bochner
