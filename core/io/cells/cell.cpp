#include "core/io/cells/cell.h"

#include <QRegularExpression>
#include <cmath>

#include "core/base/parse_number.h"
#include "core/base/text.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

constexpr std::array kFirstMarks{"?",   "NA",  "na",  "N/A",  "n/a",  "#N/A",
                                 "NaN", "nan", "NAN", "<NA>", "null", "NULL"};
constexpr std::array kLaterMarks{".",       "..",      "...",   ":",      "#NULL!",
                                 "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"};

/// Dashes and the like, a statistical office's mark with its flag, or a word for nothing.
bool isPlaceholder(std::string_view text) {
  constexpr std::size_t kLongest = 12;
  static const QRegularExpression placeholder(
      R"(^([\p{Sc}']?\s*[-–—−…*_/~?.]+|: ?@?[a-z]{1,3}|[(\[]([a-z]|na)[)\]]|none|null|nil|missing|)"
      R"([-+]?nan|nat|#na|n\.? ?[/.]?[ad]\.?|\\n|err:\d+|-?1\.#(ind|qnan))$)",
      QRegularExpression::CaseInsensitiveOption);
  return text.size() <= kLongest && placeholder.match(toQt(text)).hasMatch();
}

}  // namespace

MissingMarks::MissingMarks(const ImportOptions& options)
    : texts_(options.missing.value_or(
          std::vector<std::string>(kFirstMarks.begin(), kFirstMarks.end()))),
      allowPlaceholders_(!options.missing && options.rules != Rules::First) {
  if (allowPlaceholders_) texts_.insert(texts_.end(), kLaterMarks.begin(), kLaterMarks.end());
  for (const std::string& text : texts_) {
    if (const auto number = readPlainNumber(text)) numbers_.push_back(number->value);
  }
}

Cell readCell(std::string_view text, const MissingMarks& marks, Rules rules) {
  using Kind = Cell::Kind;
  if (marks.has(text)) return {Kind::Missing};
  const bool first = rules == Rules::First;
  if (first && std::isnan(parseNumber(text).value_or(0))) return {Kind::Missing};

  if (std::any_of(text.begin(), text.end(), isDigit) || parseNumber(text)) {
    if (const auto plain = readPlainNumber(text))
      return {marks.has(plain->value) ? Kind::Missing : Kind::Number, *plain};
    if (const auto date = readDate(text); date && (!first || date->standard || date->hasDay))
      return {.kind = Kind::Date, .date = *date};
    const auto found = readNumberWithUnit(text);
    if (found && !(first && (!found->unit.empty() || text[0] == '(')))
      return {marks.has(found->number.value) ? Kind::Missing : Kind::Number, found->number,
              found->unit};
  }
  return {marks.allowPlaceholders() && isPlaceholder(text) ? Kind::Placeholder : Kind::Word};
}

std::string tidySpelling(std::string_view text) {
  return toQt(text).trimmed().normalized(QString::NormalizationForm_C).toStdString();
}

std::string categoryKey(std::string_view text, bool ignoresCase) {
  const std::string tidy = tidySpelling(text);
  const std::string folded = toQt(tidy).toCaseFolded().toStdString();
  return ignoresCase || folded == "true" || folded == "false" ? folded : tidy;
}

}  // namespace bochner
