#include "core/io/cells/raw_column.h"

#include <charconv>
#include <utility>

namespace bochner {

const RawColumn::Details RawColumn::kNoDetails{};

RawColumn::State& RawColumn::building() {
  if (!state_) state_ = std::make_shared<State>();
  return *state_;
}

bool RawColumn::hasText(std::string_view text) const {
  return state_ && state_->known.contains(text);
}

void RawColumn::padTo(Index rows, Index mostSparse) {
  growing_.padTo(rows);
  if (growing_.held() > mostSparse) growing_ = growing_.filledIn();
}

void RawColumn::finish() {
  numbers_ = Numbers(std::exchange(growing_, {}));
  if (state_) state_->known = {};
}

void RawColumn::add(std::string_view spelling, StoredCell stored) {
  using Type = StoredCell::Type;
  if (stored.type == Type::Number || stored.type == Type::Percentage) {
    const bool whole = stored.value == std::floor(stored.value);
    tally({stored.value, whole ? std::nullopt : std::optional(DecimalMark::Point)});
    if (stored.type == Type::Percentage) building().hasPercentages = true;
    return addNumber(stored.value, {.percentage = stored.type == Type::Percentage});
  }
  const std::string_view text = trimmed(spelling);
  const bool spelled = stored.type == Type::Text || stored.type == Type::QuotedText;
  const std::optional<WrittenNumber> number = spelled ? readPlainNumber(text) : std::nullopt;
  if (text.empty() || (number && text == spelling)) return add(text);
  if (number) tally(*number);
  addText(spelling, stored);
}

void RawColumn::addSpelled(std::string_view text) {
  if (text.empty()) {
    ++building().gaps;
    return growing_.append(NAN);
  }
  // Short whole numbers are the commonest cells, and need no style.
  int whole = 0;
  if (const char* end = text.data() + text.size();
      text.size() < 8 && text[0] > '0' && std::from_chars(text.data(), end, whole).ptr == end) {
    extremes_.include(whole);
    return growing_.append(whole);
  }
  const std::optional<WrittenNumber> number = readPlainNumber(text);
  if (!number) return addText(text, {});
  tally(*number);
  const std::optional<NumberStyle> style = NumberStyle::of(text, number->value);
  style ? addNumber(number->value, *style) : addText(text, {});
}

void RawColumn::tally(const WrittenNumber& number) {
  extremes_.include(number.value);
  if (!number.mark || (pointIsDecimal_ && *number.mark == DecimalMark::Point)) return;
  MarkUse& use = building().marks.at(static_cast<std::size_t>(*number.mark));
  if (!use.firstRow) use.firstRow = size();
  use.surelyDecimal |= !number.markMayGroupThousands;
  pointIsDecimal_ |= use.surelyDecimal && *number.mark == DecimalMark::Point;
}

void RawColumn::addNumber(double value, NumberStyle style) {
  if (style != NumberStyle()) {
    std::vector<NumberStyle>& styles = building().styles;
    styles.resize(size());
    styles.push_back(style);
  }
  growing_.append(value);
}

void RawColumn::addText(std::string_view text, StoredCell stored) {
  // Past so many different texts, looking for an earlier one costs more than it saves.
  constexpr std::size_t kMostLookedUp = 20'000;
  State& state = building();
  const auto [first, last] = state.known.equal_range(text);
  const auto earlier = std::find_if(first, last, [&](const auto& entry) {
    return state.stored[entry.second].type == stored.type;
  });
  state.codes.resize(size(), Spellings::kNoText);
  if (earlier != last) {
    state.codes.push_back(earlier->second);
  } else {
    state.codes.push_back(state.texts.append(text));
    state.stored.push_back(stored);
    if (state.known.size() < kMostLookedUp) state.known.emplace(text, state.codes.back());
  }
  ++state.gaps;
  growing_.append(NAN);
}

}  // namespace bochner
