#include "core/io/columns/column_reader.h"

#include <unordered_set>

#include "core/base/geometry.h"
#include "core/data/dataset.h"

namespace bochner {
namespace {

using CellKind = Cell::Kind;

constexpr std::array kDateOrders{DateOrder::YearFirst, DateOrder::DayFirst, DateOrder::MonthFirst};

}  // namespace

ColumnReader::ColumnReader(const Reading& reading, Index column, std::optional<ColumnRole> wanted,
                           const ColumnReport* trained)
    : reading_(reading),
      place_(column),
      raw_(reading.table.columns[column]),
      written_(raw_.details().written.get()),
      trained_(trained) {
  const bool wordsOnly = raw_.details().wordsOnly && wanted != ColumnRole::Number;
  readCells(wordsOnly);
  settleUnit();
  if (counts_.dates > 0) settleDateOrder();
  if (wanted == ColumnRole::Number) {
    type_ = counts_.dates > counts_.numbers ? ColumnType::Dates : ColumnType::Numbers;
  } else if ((wordsOnly || wanted == ColumnRole::Category) &&
             counts_.words + counts_.placeholders > 0) {
    type_ = ColumnType::Categories;
  } else {
    type_ = findType();
  }
}

ColumnType ColumnReader::findType() const {
  if (counts_.missing == reading_.size()) return ColumnType::Empty;
  if (counts_.dates > 0 && counts_.dates >= counts_.words) {
    const bool clear = reading_.options.rules != Rules::First && dateOrder_ &&
                       counts_.words + counts_.numbers == 0;
    return standardDates_ || clear ? ColumnType::Dates : ColumnType::UnclearDates;
  }
  if (counts_.numbers == 0) return ColumnType::Categories;
  if (counts_.words > 0) return findMixedType();
  // Beside one number alone, a dash is a value of its own: no, as against 1 for yes.
  return counts_.placeholders > 0 && distinctNumbers(2) < 2 ? ColumnType::Categories
                                                            : ColumnType::Numbers;
}

/// Of numbers and words. If the type is Numbers, the words are mistakes.
ColumnType ColumnReader::findMixedType() const {
  // A word such as "unknown" may fill most rows, but it is one among many numbers.
  const Index many = 5 * counts_.distinctWords + 5;
  const bool mostlyNumbers = counts_.numbers >= counts_.words || distinctNumbers(many) == many;
  if (!mostlyNumbers || looksLikeLevels()) return ColumnType::Categories;
  return looksLikeCodes() ? ColumnType::Codes : ColumnType::Numbers;
}

/// A few values with a word that recurs, such as 2, 3, 4 and "5more".
bool ColumnReader::looksLikeLevels() const {
  constexpr Index kMostLevels = 12;
  constexpr Index kFewestUses = 3;
  bool recur = false;
  forEachText([&](std::int32_t, std::string_view, const Cell& cell, Index uses) {
    recur |= cell.kind == CellKind::Word && uses >= kFewestUses && 50 * uses >= reading_.size();
  });
  return recur && distinct(kMostLevels + 1) <= kMostLevels;
}

/// Whole numbers among several different words with digits in them, such as "PC 17599".
bool ColumnReader::looksLikeCodes() const {
  constexpr Index kFewestCodes = 3;
  constexpr Index kMostUnits = 3;  // With more, they are no units but parts of codes.
  Index codes = 0;
  forEachText([&](std::int32_t, std::string_view text, const Cell& cell, Index) {
    const bool measure =
        (!cell.unit.empty() && otherUnits_ <= kMostUnits) || text.find_first_of("<>~") == 0;
    if (cell.kind == CellKind::Word && !measure && std::any_of(text.begin(), text.end(), isDigit))
      ++codes;
  });
  Index fractions = 0;
  for (Index k = 0; k < reading_.size(); ++k) {
    const double value = plainAt(reading_.rowAt(k));
    fractions += !std::isnan(value) && value != std::floor(value) ? 1 : 0;
  }
  return codes >= kFewestCodes && fractions == 0;
}

void ColumnReader::readCells(bool wordsOnly) {
  if (raw_.details().gaps == 0 && reading_.marks.numbers().empty()) {
    counts_.bareNumbers = counts_.numbers = reading_.size();
    return;
  }
  uses_.resize(written_ != nullptr ? written_->texts->size() : 0);
  for (Index k = 0; k < reading_.size(); ++k) {
    const Index row = reading_.rowAt(k);
    const std::int32_t code = codeAt(row);
    ++(code != WrittenCells::kNone ? uses_[code]
       : std::isnan(plainAt(row))  ? counts_.missing
                                   : counts_.bareNumbers);
  }
  counts_.numbers = counts_.bareNumbers;
  cells_.resize(uses_.size());
  for (std::int32_t code = 0; code < std::ssize(uses_); ++code) {
    if (uses_[code] == 0) continue;
    if (code % 4096 == 0) reading_.execution.checkStop();
    // With so many words the column can only be left out, and the rest need no close reading.
    cells_[code] = readText(code, wordsOnly || counts_.distinctWords > kMostClasses);
    count(cells_[code], uses_[code]);
  }
}

Cell ColumnReader::readText(std::int32_t code, bool wordsOnly) const {
  const std::string_view text = (*written_->texts)[code];
  if (!reading_.marks.has(text))
    return wordsOnly ? Cell() : readCell(text, reading_.marks, reading_.options.rules);

  // A usual mark is a word where the file quotes or declares it; or where training did, unless this
  // file tells the two apart itself.
  const std::vector<bool>& literal = raw_.details().literal;
  bool word = literal[code] && !reading_.options.missing;
  if (trained_ != nullptr) {
    const std::vector<std::string>& known = trained_->categories;
    word = std::find(known.begin(), known.end(), text) != known.end() &&
           (literal[code] || std::find(literal.begin(), literal.end(), true) == literal.end());
  }
  return {word ? CellKind::Placeholder : CellKind::Missing};
}

void ColumnReader::count(const Cell& cell, Index uses) {
  switch (cell.kind) {
    case CellKind::Missing:
      counts_.missing += uses;
      break;
    case CellKind::Placeholder:
      counts_.placeholders += uses;
      break;
    case CellKind::Number:
      counts_.numbers += uses;
      if (cell.unit.empty()) counts_.bareNumbers += uses;
      break;
    case CellKind::Date:
      counts_.dates += uses;
      standardDates_ &= cell.date.standard;
      break;
    case CellKind::Word:
      counts_.words += uses;
      ++counts_.distinctWords;
  }
}

/// Numbers must keep to one unit, so those with any but the commonest become words. Flags are no
/// units, and neither a currency nor the unit of 0 need be written.
void ColumnReader::settleUnit() {
  if (counts_.numbers == counts_.bareNumbers) return;
  std::map<std::string, Index> units;
  forEachText([&](std::int32_t, std::string_view, const Cell& cell, Index uses) {
    if (!cell.unit.empty()) units[cell.unit] += uses;
  });
  hasFlags_ = (counts_.bareNumbers > 0 || units.size() > 1) &&
              std::all_of(units.begin(), units.end(),
                          [](const auto& entry) { return isFlag(entry.first); });
  if (hasFlags_) return;

  const auto& [commonest, uses] = *std::max_element(
      units.begin(), units.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
  Index zeros = 0;
  for (Index k = 0; k < reading_.size(); ++k) zeros += plainAt(reading_.rowAt(k)) == 0 ? 1 : 0;
  const Index unlike = isCurrency(commonest) ? 0 : counts_.bareNumbers - zeros;
  if (uses >= unlike) unit_ = commonest;
  otherUnits_ = std::ssize(units) - (unit_.empty() ? 0 : 1);
  bareAreStrays_ = unlike > 0 && !unit_.empty();
  if (bareAreStrays_) {
    counts_.numbers -= unlike;
    counts_.words += unlike;
  }
  for (std::size_t code = 0; code < cells_.size(); ++code) {
    Cell& cell = cells_[code];
    if (cell.unit.empty() || cell.unit == unit_) continue;
    counts_.numbers -= uses_[code];
    cell.kind = CellKind::Word;
    count(cell, uses_[code]);
  }
}

/// The order is the one that makes every cell a date. If several do, the options choose, or else
/// the training file; and dots, as in 01.02.2024, mean that the day is first.
void ColumnReader::settleDateOrder() {
  std::map<DateOrder, Interval> spans;
  std::vector<DateOrder> fitting(kDateOrders.begin(), kDateOrders.end());
  bool dayMatters = false;
  bool dotted = true;
  forEachText([&](std::int32_t, std::string_view text, const Cell& cell, Index) {
    if (cell.kind != CellKind::Date) return;
    const WrittenDate& date = cell.date;
    std::erase_if(fitting, [&](DateOrder order) { return std::isnan(date.in(order)); });
    for (const DateOrder order : fitting) spans[order].include(date.in(order));
    dayMatters |= date.in(DateOrder::DayFirst) != date.in(DateOrder::MonthFirst);
    dependsOnDateOrder_ |=
        dayMatters || date.in(DateOrder::DayFirst) != date.in(DateOrder::YearFirst);
    dotted &= text.find('.') < 3;
  });
  mixesDateOrders_ = fitting.empty();
  const auto fits = [&](std::optional<DateOrder> order) {
    return std::find(fitting.begin(), fitting.end(), order) != fitting.end();
  };
  for (const std::optional<DateOrder> given :
       {reading_.options.dates, trained_ != nullptr ? trained_->dateOrder : std::nullopt}) {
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

Index ColumnReader::distinctNumbers(Index most) const {
  std::unordered_set<double> values;
  for (Index k = 0; k < reading_.size() && std::ssize(values) < most; ++k) {
    const Index row = reading_.rowAt(k);
    const std::int32_t code = codeAt(row);
    const double value = code == WrittenCells::kNone             ? plainAt(row)
                         : cells_[code].kind == CellKind::Number ? cells_[code].number.value
                                                                 : NAN;
    if (!std::isnan(value)) values.insert(value);
  }
  return std::ssize(values);
}

Index ColumnReader::distinct(Index most) const {
  Index others = 0;
  forEachText([&](std::int32_t, std::string_view, const Cell& cell, Index) {
    const bool placeholder = cell.kind == CellKind::Placeholder && !holdsNumbers();
    others += cell.kind == CellKind::Word || cell.kind == CellKind::Date || placeholder ? 1 : 0;
  });
  return std::min(most, others + distinctNumbers(most - others));
}

double ColumnReader::plainAt(Index row) const {
  const double value = raw_.numbers()[row];
  return reading_.marks.has(value) ? NAN : value;
}

bool ColumnReader::isPlain() const {
  return !reading_.chosenRows && reading_.marks.numbers().empty() &&
         std::none_of(cells_.begin(), cells_.end(), std::mem_fn(&Cell::numeric));
}

Cell ColumnReader::cellAt(Index row) const {
  const std::int32_t code = codeAt(row);
  Cell cell = code != WrittenCells::kNone ? cells_[code] : Cell{CellKind::Number, {plainAt(row)}};
  if (cell.kind != CellKind::Number) return cell;
  if (std::isnan(cell.number.value)) return {CellKind::Missing};
  if (bareAreStrays_ && cell.unit.empty() && cell.number.value != 0) cell.kind = CellKind::Word;
  return cell;
}

std::string ColumnReader::textAt(Index row) const {
  const std::int32_t code = codeAt(row);
  if (code != WrittenCells::kNone) return std::string((*written_->texts)[code]);
  const double value = raw_.numbers()[row];
  if (std::isnan(value)) return {};
  const auto spelled = raw_.details().spellings.find(value);
  return spelled != raw_.details().spellings.end() && spelled->second.row == row
             ? spelled->second.text
             : formatExact(value);
}

bool ColumnReader::isMissing(Index row) const {
  const std::int32_t code = codeAt(row);
  if (code == WrittenCells::kNone) return std::isnan(plainAt(row));
  return cells_[code].kind == CellKind::Missing ||
         (cells_[code].kind == CellKind::Placeholder && holdsNumbers());
}

void ColumnReader::forEachText(
    const std::function<void(std::int32_t, std::string_view, const Cell&, Index)>& visit) const {
  for (std::int32_t code = 0; code < std::ssize(cells_); ++code) {
    if (uses_[code] > 0) visit(code, (*written_->texts)[code], cells_[code], uses_[code]);
  }
}

}  // namespace bochner
