#include "core/io/columns/column_survey.h"

#include <unordered_set>

#include "core/base/geometry.h"

namespace bochner {
namespace {

using CellKind = Cell::Kind;

constexpr std::array kDateOrders{DateOrder::YearFirst, DateOrder::DayFirst, DateOrder::MonthFirst};

/// A usual mark is a word where the file quotes it or declares it.
ColumnMeaning withQuotedMarks(const Reading& reading, Index place) {
  const RawColumn::Details& details = reading.table.columns[place].details();
  ColumnMeaning known;
  for (Index code = 0; reading.marks.allowPlaceholders() && code < details.texts.size(); ++code) {
    const std::string_view text = trimmed(details.texts[code]);
    if (details.stored[code].type == StoredCell::Type::QuotedText && reading.marks.has(text))
      known.categories.emplace_back(text);
  }
  return known;
}

}  // namespace

ColumnSurvey::ColumnSurvey(const Reading& reading, Index place, std::optional<ColumnRole> wanted)
    : ColumnSurvey(reading, place, wanted, withQuotedMarks(reading, place)) {}

ColumnSurvey::ColumnSurvey(const Reading& reading, Index place, std::optional<ColumnRole> wanted,
                           ColumnMeaning known)
    : ColumnCells(reading, place, known), known_(std::move(known)) {
  countCells();
  settleUnit();
  if (counts_.dates > 0) settleDateOrder();
  if (known_.type == ColumnType::Dates && holdsCompactDates()) {
    contents_ = Contents::Dates;
  } else if (wanted == ColumnRole::Number) {
    contents_ = counts_.dates > counts_.numbers ? Contents::Dates : Contents::Numbers;
  } else if (isDeclaredWords()
                 ? counts_.missing < reading.size()
                 : wanted == ColumnRole::Category && counts_.words + counts_.placeholders > 0) {
    contents_ = Contents::Categories;
  } else {
    contents_ = findContents();
  }
}

bool ColumnSurvey::holdsCompactDates() const {
  for (Index k = 0; k < reading().size(); ++k) {
    const double number = numberAt(reading().rowAt(k));
    if (!std::isnan(number) && !compactDate(number)) return false;
  }
  return counts_.numbers > 0 && unit_.empty();
}

bool ColumnSurvey::isDeclaredWords() const {
  const Declarations& declared = reading().table.declared;
  return declared.categories.contains(place()) || declared.text.contains(place());
}

Contents ColumnSurvey::findContents() const {
  if (counts_.missing == reading().size()) return Contents::Empty;
  if (counts_.dates > 0 && counts_.dates >= counts_.words) {
    const bool clear = dateOrder_ && counts_.words + counts_.numbers == 0;
    return standardDates_ || clear ? Contents::Dates : Contents::UnclearDates;
  }
  if (counts_.numbers == 0) return Contents::Categories;
  if (counts_.words > 0) return findMixedContents();
  // Beside one number alone, a dash is a value of its own: no, as against 1 for yes.
  return counts_.placeholders > 0 && distinctNumbers(2) < 2 ? Contents::Categories
                                                            : Contents::Numbers;
}

Contents ColumnSurvey::findMixedContents() const {
  // A word such as "unknown" may fill most rows, but it is one among many numbers.
  const Index many = 5 * counts_.distinctWords + 5;
  const bool mostlyNumbers = counts_.numbers >= counts_.words || distinctNumbers(many) == many;
  if (!mostlyNumbers || looksLikeLevels()) return Contents::Categories;
  return looksLikeCodes() ? Contents::Codes : Contents::Numbers;
}

/// A few values with a word that recurs, such as 2, 3, 4 and "5more".
bool ColumnSurvey::looksLikeLevels() const {
  constexpr Index kMostLevels = 12;
  constexpr Index kFewestUses = 3;
  bool recur = false;
  forEachText([&](std::int32_t code, Index uses) {
    recur |= kindOf(code) == CellKind::Word && uses >= kFewestUses &&
             wideProduct(50, uses) >= reading().size();
  });
  return recur && distinct(kMostLevels + 1) <= kMostLevels;
}

/// Whole numbers among several different words with digits in them, such as "PC 17599".
bool ColumnSurvey::looksLikeCodes() const {
  constexpr Index kFewestCodes = 3;
  constexpr Index kMostUnits = 3;  // With more, they are no units but parts of codes.
  Index found = 0;
  forEachText([&](std::int32_t code, Index) {
    const std::string_view text = textOf(code);
    const bool measure =
        (!cellOf(code).unit.empty() && otherUnits_ <= kMostUnits) || text.find_first_of("<>~") == 0;
    if (kindOf(code) == CellKind::Word && !measure && std::ranges::any_of(text, isDigit)) ++found;
  });
  Index fractions = 0;
  for (Index k = 0; k < reading().size(); ++k) {
    const double value = plainAt(reading().rowAt(k));
    fractions += !std::isnan(value) && value != std::floor(value) ? 1 : 0;
  }
  return found >= kFewestCodes && fractions == 0;
}

void ColumnSurvey::countCells() {
  if (isFullOfNumbers()) {
    counts_.bareNumbers = counts_.numbers = reading().size();
    return;
  }
  uses_.resize(codes());
  for (Index k = 0; k < reading().size(); ++k) {
    const Index row = reading().rowAt(k);
    const std::int32_t code = codeAt(row);
    ++(code != Spellings::kNoText ? uses_[code]
       : std::isnan(plainAt(row)) ? counts_.missing
                                  : counts_.bareNumbers);
  }
  counts_.numbers = counts_.bareNumbers;
  forEachText([this](std::int32_t code, Index) { count(code); });
}

void ColumnSurvey::count(std::int32_t code) {
  const Index uses = uses_[code];
  switch (kindOf(code)) {
    case CellKind::Missing:
      counts_.missing += uses;
      break;
    case CellKind::Placeholder:
      counts_.placeholders += uses;
      break;
    case CellKind::Number:
      counts_.numbers += uses;
      if (cellOf(code).unit.empty()) counts_.bareNumbers += uses;
      break;
    case CellKind::Date:
      counts_.dates += uses;
      standardDates_ &= cellOf(code).date.standard;
      break;
    case CellKind::Word:
      counts_.words += uses;
      ++counts_.distinctWords;
  }
}

/// Numbers must keep to one unit, so those with any but the commonest become words. Flags are no
/// units, and neither a currency nor the unit of 0 need be written.
void ColumnSurvey::settleUnit() {
  if (counts_.numbers == counts_.bareNumbers) return;
  std::map<std::string, Index> units;
  forEachText([&](std::int32_t code, Index uses) {
    if (kindOf(code) == CellKind::Number && !cellOf(code).unit.empty())
      units[cellOf(code).unit] += uses;
  });
  // Beside a workbook's stored percentages, one that was typed as text is a fraction too.
  if (raw().details().hasPercentages) units.erase("%");
  if (units.empty()) return;
  hasFlags_ = (counts_.bareNumbers > 0 || units.size() > 1) &&
              std::ranges::all_of(units, [](const auto& entry) { return isFlag(entry.first); });
  if (hasFlags_) return;

  const auto& [commonest, uses] = *std::max_element(
      units.begin(), units.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
  Index zeros = 0;
  for (Index k = 0; k < reading().size(); ++k) zeros += plainAt(reading().rowAt(k)) == 0 ? 1 : 0;
  const Index unlike = isCurrency(commonest) ? 0 : counts_.bareNumbers - zeros;
  if (uses >= unlike || commonest == known_.unit) unit_ = commonest;
  otherUnits_ = std::ssize(units) - (unit_.empty() ? 0 : 1);
  bareAreStrays_ = unlike > 0 && !unit_.empty();
  if (bareAreStrays_) {
    counts_.numbers -= unlike;
    counts_.words += unlike;
  }
  forEachText([this](std::int32_t code, Index strays) {
    const std::string& unit = cellOf(code).unit;
    if (kindOf(code) != CellKind::Number || unit.empty() || unit == unit_) return;
    counts_.numbers -= strays;
    takeForWord(code);
    count(code);
  });
}

std::vector<std::string> ColumnSurvey::marksAmongNumbers() const {
  std::set<std::string> found(known_.marks.begin(), known_.marks.end());
  for (std::int32_t code = 0; code < codes(); ++code) {
    if (kindOf(code) == CellKind::Placeholder && !marks().has(textOf(code)))
      found.emplace(textOf(code));
  }
  return {found.begin(), found.end()};
}

bool ColumnSurvey::isStray(Index row) const {
  const std::int32_t code = codeAt(row);
  if (code != Spellings::kNoText && kindOf(code) == CellKind::Word) return true;
  const bool bare = code == Spellings::kNoText || cellOf(code).unit.empty();
  return bareAreStrays_ && bare && std::abs(numberAt(row)) > 0;
}

/// The order is the one that makes every cell a date. If several do, the options choose, or else
/// what is known; and dots, as in 01.02.2024, mean that the day is first.
void ColumnSurvey::settleDateOrder() {
  std::map<DateOrder, Interval> spans;
  std::vector<DateOrder> fitting(kDateOrders.begin(), kDateOrders.end());
  bool dayMatters = false;
  bool dotted = true;
  forEachText([&](std::int32_t code, Index) {
    if (kindOf(code) != CellKind::Date) return;
    const WrittenDate& date = cellOf(code).date;
    std::erase_if(fitting, [&](DateOrder order) { return std::isnan(date.in(order)); });
    for (const DateOrder order : fitting) spans[order].include(date.in(order));
    dayMatters |= date.in(DateOrder::DayFirst) != date.in(DateOrder::MonthFirst);
    dependsOnDateOrder_ |=
        dayMatters || date.in(DateOrder::DayFirst) != date.in(DateOrder::YearFirst);
    dotted &= textOf(code).find('.') < 3;
  });
  mixesDateOrders_ = fitting.empty();
  const auto fits = [&](std::optional<DateOrder> order) {
    return std::find(fitting.begin(), fitting.end(), order) != fitting.end();
  };
  for (const std::optional<DateOrder> given : {reading().options.dates, known_.dateOrder}) {
    if (!dateOrder_ && fits(given)) dateOrder_ = given;
  }
  if (dateOrder_ || fitting.empty()) return;

  // 31/01/24 could be in 2031, but days that are read as years spread the dates more widely.
  if (fitting.size() > 1 && spans[DateOrder::YearFirst].length() >= spans[fitting.back()].length())
    std::erase(fitting, DateOrder::YearFirst);
  if ((dotted || !dayMatters) && fits(DateOrder::DayFirst))
    std::erase(fitting, DateOrder::MonthFirst);
  if (fitting.size() == 1) dateOrder_ = fitting[0];
}

Index ColumnSurvey::distinctNumbers(Index most) const {
  std::unordered_set<double> values;
  for (Index k = 0; k < reading().size() && std::ssize(values) < most; ++k) {
    const double value = numberAt(reading().rowAt(k));
    if (!std::isnan(value)) values.insert(value);
  }
  return std::ssize(values);
}

Index ColumnSurvey::distinct(Index most) const {
  std::unordered_set<std::string_view> others;
  forEachText([&](std::int32_t code, Index) {
    const CellKind kind = kindOf(code);
    const bool placeholder = kind == CellKind::Placeholder && !holdsNumbers();
    if (std::ssize(others) < most &&
        (kind == CellKind::Word || kind == CellKind::Date || placeholder))
      others.insert(textOf(code));
  });
  return std::ssize(others) + distinctNumbers(most - std::ssize(others));
}

void ColumnSurvey::forEachText(const std::function<void(std::int32_t, Index)>& visit) const {
  for (std::int32_t code = 0; code < std::ssize(uses_); ++code) {
    if (uses_[code] > 0) visit(code, uses_[code]);
  }
}

}  // namespace bochner
