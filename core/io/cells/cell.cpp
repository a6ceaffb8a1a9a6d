#include "core/io/cells/cell.h"

#include <QRegularExpression>
#include <cmath>

#include "core/base/parse_number.h"
#include "core/base/text.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

constexpr std::array kUsualMarks{
    "?",    "NA", "na", "N/A", "n/a", "#N/A",   "NaN",     "nan",     "NAN",   "<NA>",   "null",
    "NULL", ".",  "..", "...", ":",   "#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"};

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
    : MissingMarks(options.missing.value_or(
                       std::vector<std::string>(kUsualMarks.begin(), kUsualMarks.end())),
                   !options.missing) {}

MissingMarks::MissingMarks(std::vector<std::string> texts, bool allowPlaceholders)
    : allowPlaceholders_(allowPlaceholders) {
  Lists lists{std::move(texts), {}};
  for (const std::string& text : lists.texts) {
    if (const auto number = readPlainNumber(text)) lists.numbers.push_back(number->value);
  }
  lists_ = std::make_shared<Lists>(std::move(lists));
}

MissingMarks MissingMarks::with(const std::vector<std::string>& more) const {
  if (more.empty()) return *this;
  std::vector<std::string> all = texts();
  all.insert(all.end(), more.begin(), more.end());
  return {std::move(all), allowPlaceholders_};
}

Cell readCell(std::string_view text, StoredCell stored) {
  using Kind = Cell::Kind;
  using Type = StoredCell::Type;
  if (text.empty() || stored.type == Type::Error) return {Kind::Missing};
  if (stored.type == Type::Date)
    return {.kind = Kind::Date, .date = {{stored.value, stored.value, stored.value}, true}};
  if (stored.type == Type::Duration)
    return {Kind::Number, {stored.value}, std::string(NumberWithUnit::kClock)};

  if (std::any_of(text.begin(), text.end(), isDigit) || parseNumber(text)) {
    if (const auto plain = readPlainNumber(text)) return {Kind::Number, *plain};
    if (const auto date = readDate(text)) return {.kind = Kind::Date, .date = *date};
    if (const auto found = readNumberWithUnit(text))
      return {Kind::Number, found->number, found->unit};
  }
  if (!isPlaceholder(text)) return {Kind::Word};
  // A spreadsheet's accounting format shows 0 as a dash beside the currency.
  static const QRegularExpression noMoney(R"(^(\p{Sc})\s*-$)");
  if (const QRegularExpressionMatch match = noMoney.match(toQt(text)); match.hasMatch())
    return {Kind::Number, {}, match.captured(1).toStdString()};
  return {Kind::Placeholder};
}

Cell::Kind kindUnder(const MissingMarks& marks, std::string_view text, const Cell& cell) {
  using Kind = Cell::Kind;
  if (marks.has(text) || (cell.kind == Kind::Number && marks.has(cell.number.value)))
    return Kind::Missing;
  return cell.kind == Kind::Placeholder && !marks.allowPlaceholders() ? Kind::Word : cell.kind;
}

std::optional<bool> truthOf(std::string_view text) {
  if (text.size() > 5) return std::nullopt;
  const QString word = toQt(text).toLower();
  if (word == "true" || word == "t" || word == "yes" || word == "y") return true;
  if (word == "false" || word == "f" || word == "no" || word == "n") return false;
  return std::nullopt;
}

}  // namespace bochner
