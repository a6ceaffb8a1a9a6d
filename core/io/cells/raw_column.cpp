#include "core/io/cells/raw_column.h"

#include <utility>

#include "core/base/parse_number.h"
#include "core/data/dataset.h"

namespace bochner {
namespace {

/// Whether the number's value would not give the cell back: an id such as 007, or a very long one.
bool losesDigits(std::string_view text, const WrittenNumber& number) {
  constexpr std::size_t kExactDigits = 15;
  return !number.mark && (text.size() > kExactDigits || (text[0] == '0' && text.size() > 1));
}

bool hasUsualSpelling(std::string_view text, const WrittenNumber& number) {
  if (text[0] == '+' || text[0] == '.') return false;
  if (number.mark) return *number.mark == DecimalMark::Point && text.back() > '0';
  return std::all_of(text.begin() + 1, text.end(), isDigit);
}

/// If it is a number, it has a point and the usual spelling.
bool hasFractionDigits(std::string_view text) {
  return text[0] != '+' && text[0] != '.' && text.back() > '0' &&
         std::find(text.begin(), text.end(), '.') != text.end();
}

}  // namespace

RawColumn::State& RawColumn::building() {
  if (!state_) state_ = std::make_unique<State>();
  return *state_;
}

const RawColumn::Details& RawColumn::details() const {
  static const Details nothing;
  return state_ ? *state_ : nothing;
}

Index RawColumn::bytes() const {
  const WrittenCells* written = details().written.get();
  return growing_.bytes() +
         (written != nullptr ? written->texts->bytes() + size() * Index{sizeof(std::int32_t)} : 0);
}

void RawColumn::padTo(Index rows, Index mostSparse) {
  growing_.padTo(rows);
  if (growing_.held() > mostSparse) growing_ = growing_.filledIn();
}

void RawColumn::finish() {
  numbers_ = Numbers(std::exchange(growing_, {}));
  if (state_) state_->known = {};
}

void RawColumn::addAny(std::string_view text) {
  if (text.empty()) {
    ++building().gaps;
    return growing_.append(NAN);
  }
  // The commonest cell of all, once it has nothing more to tell about the column.
  if (pointIsDecimal_ && hasFractionDigits(text)) {
    if (const auto value = parseNumber(text); value && std::abs(*value) <= WrittenNumber::kLargest)
      return growing_.append(*value);
  }
  const std::optional<WrittenNumber> number = wordsOnly_ ? std::nullopt : readPlainNumber(text);
  number && !losesDigits(text, *number) ? addPlain(*number, text) : addText(text, false);
}

void RawColumn::addPlain(const WrittenNumber& number, std::string_view text) {
  const Index row = size();
  growing_.append(number.value);
  if (number.mark) {
    MarkUse& use = building().marks.at(static_cast<std::size_t>(*number.mark));
    if (!use.first) use.first = {row, std::string(text)};
    if (!use.surelyDecimal) use.rows.push_back(static_cast<std::int32_t>(row));
    use.surelyDecimal |= !number.markMayGroupThousands;
    pointIsDecimal_ |= use.surelyDecimal && *number.mark == DecimalMark::Point;
  }
  if (hasUsualSpelling(text, number)) return;
  std::map<double, Sighting>& spellings = building().spellings;
  if (std::ssize(spellings) <= kMostClasses && !spellings.contains(number.value))
    spellings[number.value] = {row, std::string(text)};
}

void RawColumn::addText(std::string_view text, bool literal) {
  // Past so many different texts, looking for an earlier one costs more than it saves.
  constexpr std::size_t kMostLookedUp = 20'000;
  State& state = building();
  if (!state.written) state.written = std::make_shared<WrittenCells>();
  WrittenCells& written = *state.written;
  auto& known = state.known.at(literal ? 1 : 0);
  const auto earlier = known.find(text);
  written.ofRow.resize(size(), WrittenCells::kNone);
  if (earlier != known.end()) {
    written.ofRow.push_back(earlier->second);
  } else {
    written.ofRow.push_back(written.texts->append(text));
    state.literal.push_back(literal);
    if (known.size() < kMostLookedUp) known.emplace(text, written.ofRow.back());
  }
  ++state.gaps;
  growing_.append(NAN);
}

}  // namespace bochner
