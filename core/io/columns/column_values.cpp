#include "core/io/columns/column_values.h"

#include "core/io/columns/category_matcher.h"

namespace bochner {
namespace {

double withThousands(double value, std::optional<DecimalMark> mark, const ColumnMeaning& meaning) {
  return mark && mark == meaning.grouping ? std::round(1000 * value) : value;
}

/// Moves the decimal point, without the rounding error of a product.
double timesPowerOfTen(double value, double power) {
  constexpr int kExactDigits = 15;
  return rounded(power * value, kExactDigits);
}

/// A workbook stores a percentage as a fraction, and text spells it in per cent. This function and
/// the next bring each to the scale of its column.
std::optional<double> valueOfPlain(double value, NumberStyle style, const ColumnMeaning& meaning) {
  if (meaning.type == ColumnType::Dates && !std::isnan(value)) return compactDate(value);
  if (style.percentage && meaning.unit == "%") return timesPowerOfTen(value, 100);
  if (style.decimals == 0 && value == std::floor(value)) return value;
  return withThousands(value, style.comma ? DecimalMark::Comma : DecimalMark::Point, meaning);
}

/// Absent if the text does not fit the meaning.
std::optional<double> valueOfText(std::string_view text, const Cell& cell,
                                  const ColumnMeaning& meaning) {
  if (meaning.type == ColumnType::Dates) {
    if (cell.kind == Cell::Kind::Number) return compactDate(cell.number.value);
    const DateOrder order = meaning.dateOrder.value_or(DateOrder::YearFirst);
    const double years = meaning.lastTwoDigitYear ? cell.date.in(order, *meaning.lastTwoDigitYear)
                                                  : cell.date.in(order);
    return cell.kind == Cell::Kind::Date && !std::isnan(years) ? std::optional(years)
                                                               : std::nullopt;
  }
  if (const std::optional<bool> truth = truthOf(text)) return *truth ? 1 : 0;
  if (cell.kind != Cell::Kind::Number || std::abs(cell.number.value) > WrittenNumber::kLargest)
    return std::nullopt;
  const double value = withThousands(cell.number.value, cell.number.mark, meaning);
  if (meaning.minutesFirst && isClockOfTwoParts(text)) return value / 60;
  if (cell.unit.empty() || cell.unit == meaning.unit || isFlag(cell.unit)) return value;
  return cell.unit == "%" ? std::optional(timesPowerOfTen(value, 0.01)) : std::nullopt;
}

Numbers readNumbers(const ColumnCells& cells, const ColumnMeaning& meaning) {
  const Reading& reading = cells.reading();
  const RawColumn::Details& details = cells.raw().details();
  bool asTheyStand = !reading.chosenRows && cells.marks().numbers().empty() && !meaning.grouping &&
                     meaning.type == ColumnType::Numbers &&
                     !(details.hasPercentages && meaning.unit == "%");
  std::vector<std::optional<double>> ofText(cells.codes(), NAN);
  for (std::int32_t code = 0; code < cells.codes(); ++code) {
    if (cells.kindOf(code) == Cell::Kind::Missing) continue;
    ofText[code] = valueOfText(cells.textOf(code), cells.cellOf(code), meaning);
    asTheyStand = false;
  }
  if (asTheyStand) return cells.raw().numbers();

  NumberList values;
  for (Index k = 0; k < reading.size(); ++k) {
    const Index row = reading.rowAt(k);
    const std::int32_t code = cells.codeAt(row);
    const std::optional<double> value =
        code == Spellings::kNoText ? valueOfPlain(cells.plainAt(row), details.styleAt(row), meaning)
                                   : ofText[code];
    if (!value) throw DataError(cells.describe(row, "is not what the rest of its column is."));
    values.append(*value);
  }
  return Numbers(std::move(values));
}

/// Empty if no date names a zone other than UTC.
Numbers readZones(const ColumnCells& cells) {
  NumberList hours;
  bool named = false;
  for (Index k = 0; k < cells.reading().size(); ++k) {
    const std::int32_t code = cells.codeAt(cells.reading().rowAt(k));
    const double ahead = code == Spellings::kNoText ? 0 : cells.cellOf(code).date.zoneHours;
    named |= ahead != 0;
    hours.append(ahead);
  }
  return named ? Numbers(std::move(hours)) : Numbers();
}

void readCategories(const ColumnCells& cells, const ColumnMeaning& meaning, Column& column) {
  const DistinctSpellings found = cells.spellings(cells.reading().size()).value();
  const CategoryMatcher matcher(meaning);
  std::map<std::string, double> positions;
  std::vector<double> ofSpelling;
  for (const std::string& text : found.texts) {
    const std::optional<Index> known = matcher.find(text);
    const std::string name = known ? meaning.categories[*known] : tidySpelling(text);
    const auto [entry, added] = positions.try_emplace(name, column.categories.size());
    if (added) column.categories.push_back(name);
    ofSpelling.push_back(entry->second);
  }
  NumberList values;
  for (const std::int32_t spelling : found.ofRow)
    values.append(spelling == DistinctSpellings::kMissing ? NAN : ofSpelling[spelling]);
  column.values = Numbers(std::move(values));
}

}  // namespace

Column readColumn(const ColumnCells& cells, const ColumnMeaning& meaning) {
  const Reading& reading = cells.reading();
  Column column{.name = cells.name(),
                .dates = meaning.type == ColumnType::Dates,
                .textOnly = meaning.type == ColumnType::Text,
                .place = cells.place(),
                .written = cells.raw().written()};
  column.written.rows = reading.chosenRows;
  if (meaning.holdsNumbers()) {
    column.values = readNumbers(cells, meaning);
    if (column.dates) column.zoneHours = readZones(cells);
  } else if (meaning.type == ColumnType::Categories) {
    readCategories(cells, meaning, column);
  } else {
    NumberList filled;
    for (Index k = 0; k < reading.size(); ++k)
      filled.append(cells.isMissing(reading.rowAt(k)) ? NAN : 0);
    column.values = Numbers(std::move(filled));
  }
  return column;
}

}  // namespace bochner
