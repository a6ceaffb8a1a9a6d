#include "core/io/tables/raw_column.h"

#include <unordered_set>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

constexpr std::int16_t kNoWord = -1;

/// One form for texts that no reader could tell apart, or that spreadsheets respell.
std::string canonical(std::string_view text) {
  const QString word = toQt(text).trimmed().normalized(QString::NormalizationForm_C);
  const QString lower = word.toLower();
  return (lower == "true" || lower == "false" ? lower : word).toStdString();
}

}  // namespace

RawColumn::Details& RawColumn::details() {
  if (!details_) details_ = std::make_unique<Details>();
  return *details_;
}

const RawColumn::Tally& RawColumn::tally() const {
  static const Tally nothing;
  return details_ ? *details_ : nothing;
}

void RawColumn::declare(const std::vector<std::string>& words) {
  for (const std::string& word : words) intern(word);
  details().declared = true;
}

void RawColumn::keepSpellings() {
  details().spellings.emplace();
}

std::map<double, std::string> RawColumn::spellings() const {
  return details_ && details_->spellings ? *details_->spellings : std::map<double, std::string>();
}

Index RawColumn::distinctNumbers(Index most) const {
  std::unordered_set<double> distinct;
  for (Index row = 0; row < values_.size() && std::ssize(distinct) < most; ++row) {
    if (!std::isnan(values_[row])) distinct.insert(values_[row]);
  }
  return std::ssize(distinct);
}

bool RawColumn::hasWord(std::string_view text) const {
  return details_ && details_->codes.contains(text);
}

bool RawColumn::isMissing(std::string_view text) const {
  return !hasWord(text) && readCell(text).kind == Cell::Kind::Missing;
}

void RawColumn::addAny(std::string_view text, Index line, std::optional<DecimalMark> decimalMark) {
  if (details_ && !details_->codes.empty()) {
    if (const auto known = details_->codes.find(text); known != details_->codes.end()) {
      return addWord(known->second);
    }
  }
  const Cell cell = readCell(text, decimalMark);
  if (cell.numeric()) return addNumeric(cell, text, line);

  Details& seen = details();
  if (cell.kind == Cell::Kind::Missing) {
    ++seen.missing;
    return values_.append(NAN);
  }
  if (cell.kind == Cell::Kind::UnclearDate) ++seen.unclearDates;
  if (cell.kind == Cell::Kind::OutOfRange && !seen.outOfRange)
    seen.outOfRange = {line, std::string(text)};
  if (!seen.firstText) seen.firstText = {line, std::string(text)};
  addWord(std::ssize(seen.words) > kMostClasses ? kNoWord : intern(text));
}

void RawColumn::addNumeric(const Cell& cell, std::string_view text, Index line) {
  values_.append(cell.value);
  if (cell.kind == Cell::Kind::Date) ++details().dates;
  if (cell.mark) {
    MarkUse& use = details().marks.at(static_cast<std::size_t>(*cell.mark));
    if (!use.first) use.first = {line, std::string(text)};
    use.surelyDecimal |= !cell.markMayGroupThousands;
  }
  if (details_ && details_->spellings && std::ssize(*details_->spellings) <= kMostClasses) {
    const std::string& first = details_->spellings->try_emplace(cell.value, text).first->second;
    if (first != text && !details_->respelled) details_->respelled = {line, std::string(text)};
  }
}

void RawColumn::addWord(std::int16_t code) {
  ++details_->texts;
  details_->codeOfRow.resize(values_.size(), kNoWord);
  details_->codeOfRow.push_back(code);
  values_.append(NAN);
}

std::int16_t RawColumn::intern(std::string_view text) {
  Details& seen = details();
  const std::string form = canonical(text);
  const auto [entry, added] =
      seen.codes.try_emplace(form, static_cast<std::int16_t>(seen.words.size()));
  const std::int16_t code = entry->second;
  if (added) seen.words.push_back(form == "true" || form == "false" ? std::string(text) : form);
  seen.codes.emplace(text, code);
  return code;
}

std::optional<Column> RawColumn::asCategories(Index most) const {
  if (std::ssize(tally().words) > kMostClasses) return std::nullopt;
  const std::map<double, std::string> spelled = spellings();
  Column column;
  std::vector<double> ofWord(tally().words.size(), NAN);
  std::map<double, double> ofNumber;
  const auto enlist = [&](const std::string& name) {
    column.categories.push_back(name);
    return static_cast<double>(column.categories.size() - 1);
  };
  for (Index row = 0; row < values_.size() && std::ssize(column.categories) <= most; ++row) {
    const double value = values_[row];
    if (details_ && row < std::ssize(details_->codeOfRow) && details_->codeOfRow[row] != kNoWord) {
      const std::int16_t word = details_->codeOfRow[row];
      if (std::isnan(ofWord[word])) ofWord[word] = enlist(details_->words[word]);
      column.values.append(ofWord[word]);
    } else if (std::isnan(value)) {
      column.values.append(NAN);
    } else {
      const auto [entry, added] = ofNumber.try_emplace(value);
      if (added)
        entry->second = enlist(spelled.contains(value) ? spelled.at(value) : formatExact(value));
      column.values.append(entry->second);
    }
  }
  return std::ssize(column.categories) <= most ? std::optional(std::move(column)) : std::nullopt;
}

}  // namespace bochner
