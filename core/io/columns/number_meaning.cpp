#include "core/io/columns/number_meaning.h"

#include "core/data/dataset.h"

namespace bochner {
namespace {

/// Decides what a column's lone points and commas are, where 1,234 could be either number.
class DecimalMarks {
 public:
  explicit DecimalMarks(const ColumnSurvey& column)
      : column_(column), uses_(column.raw().details().marks) {
    for (Index k = 0; column.codes() > 0 && k < column.reading().size(); ++k) {
      const Index row = column.reading().rowAt(k);
      const std::int32_t code = column.codeAt(row);
      if (code == Spellings::kNoText || column.kindOf(code) != Cell::Kind::Number) continue;
      const WrittenNumber& number = column.cellOf(code).number;
      if (!number.mark) continue;
      RawColumn::MarkUse& use = uses_.at(static_cast<std::size_t>(*number.mark));
      if (!use.firstRow) use.firstRow = row;
      use.surelyDecimal |= !number.markMayGroupThousands;
    }
  }

  /// The mark that groups thousands, if there is one in a cell that could have been a decimal.
  std::optional<DecimalMark> grouping() const {
    const bool points = groups(DecimalMark::Point, DecimalMark::Comma);
    if (groups(DecimalMark::Comma, DecimalMark::Point)) return DecimalMark::Comma;
    return points ? std::optional(DecimalMark::Point) : std::nullopt;
  }

 private:
  const RawColumn::MarkUse& useOf(DecimalMark mark) const {
    return uses_.at(static_cast<std::size_t>(mark));
  }

  /// The options decide, or else the column's other cells, or else the file's other columns.
  bool groups(DecimalMark mark, DecimalMark other) const {
    const RawColumn::MarkUse& use = useOf(mark);
    const ImportReport& layout = column_.reading().table.layout;
    const bool text = layout.format == Format::Delimited;
    // Outside delimited text a point is decimal, unless the cells are text with decimal commas.
    const bool amongCommas = !use.surelyDecimal && useOf(other).surelyDecimal;
    if (!use.firstRow || (!text && mark == DecimalMark::Point && !amongCommas)) return false;

    if (const std::optional<DecimalMark> given = column_.reading().options.decimalMark) {
      if (given != mark && use.surelyDecimal)
        refuse(*use.firstRow, "does not have the decimal mark that was chosen");
      return given != mark;
    }
    const bool otherIsDecimal = useOf(other).surelyDecimal;
    if (use.surelyDecimal && otherIsDecimal && text && mark == DecimalMark::Comma)
      refuse(*use.firstRow, "could be read in two ways");
    if (use.surelyDecimal || otherIsDecimal) return !use.surelyDecimal;

    const bool proven = layout.provenDecimalMarks.at(static_cast<std::size_t>(mark));
    const bool otherProven = layout.provenDecimalMarks.at(static_cast<std::size_t>(other));
    if (proven != otherProven) return otherProven;
    // With no proof, the separator tells which country's habits the file has.
    if (!proven && !useOf(other).firstRow) {
      if (mark == DecimalMark::Point || layout.separator == ';') return false;
      if (layout.separator == ',' || !text) return true;
    }
    refuse(*use.firstRow, "could be read in two ways");
  }

  [[noreturn]] void refuse(Index row, const std::string& fault) const {
    throw AmbiguousData(
        column_.describe(row, fault + ". Say whether the decimal mark is a point or a comma" +
                                  pointingAt("decimal") + "."),
        {{"Decimal point", "decimal", "point"}, {"Decimal comma", "decimal", "comma"}});
  }

  const ColumnSurvey& column_;
  std::array<RawColumn::MarkUse, 2> uses_;
};

[[noreturn]] void refuseStray(const ColumnSurvey& column, Index row,
                              std::vector<std::string> marks) {
  constexpr std::size_t kMostWords = 3;
  std::vector<std::string> words;
  column.forEachText([&](std::int32_t code, Index) {
    if (column.kindOf(code) == Cell::Kind::Word && words.size() <= kMostWords)
      words.emplace_back(column.textOf(code));
  });
  std::vector<Remedy> remedies;
  if (!words.empty() && words.size() <= kMostWords &&
      join(words, "").find(',') == std::string::npos) {
    marks.insert(marks.end(), words.begin(), words.end());
    remedies.push_back({"Take " + quotedList(words) + " as missing", "missing", join(marks, ",")});
  }
  // A model that was trained on numbers cannot take categories.
  const bool mayBeCategories = !column.reading().isForModel;
  if (mayBeCategories && column.distinct(kMostClasses) < kMostClasses)
    remedies.push_back({"Read the column as categories", "categorical", column.name()});
  remedies.push_back(remedyOfLeavingOut(column.name()));
  const std::string expected =
      column.contents() == Contents::Dates ? "a date"
      : column.unit().empty()              ? "a plain number"
                              : "a number in " + inQuotes(column.unit()) + ", as the others are";
  throw AmbiguousData(
      column.describe(
          row, "is not " + expected + ". Correct it, say that it marks a missing value" +
                   pointingAt("missing") +
                   (mayBeCategories ? ", read the column as categories" + pointingAt("categorical")
                                    : "") +
                   ", or leave it out" + pointingAt("ignore") + "."),
      std::move(remedies));
}

/// Throws unless the cell, which is no stray, is missing or is what the rest of its column is.
void requireSoundCell(const ColumnSurvey& column, Index row) {
  const auto refuse = [&](const Message& fault, std::vector<Remedy> remedies = {}) {
    remedies.push_back(remedyOfLeavingOut(column.name()));
    throw AmbiguousData(column.describe(row, fault), std::move(remedies));
  };
  const double number = column.numberAt(row);
  if (std::abs(number) > WrittenNumber::kLargest)
    refuse("is not a finite number under 1e100. Correct it, or leave it empty.");
  if (column.dates() == 0) return;
  if (!std::isnan(number))
    refuse("is a number, so the column mixes dates and numbers. Correct it, or leave it out" +
           pointingAt("ignore") + ".");
  const std::int32_t code = column.codeAt(row);
  if (code == Spellings::kNoText || column.kindOf(code) != Cell::Kind::Date || column.dateOrder())
    return;
  if (column.mixesDateOrders())
    refuse(
        "is among dates that have no one order of day and month. Correct them, or leave the column "
        "out" +
        pointingAt("ignore") + ".");
  refuse("could be read in two ways. Say which order the dates have" + pointingAt("dates") + ".",
         dateOrderRemedies());
}

}  // namespace

std::vector<Remedy> dateOrderRemedies() {
  return {{"Day first", "dates", "dmy"}, {"Month first", "dates", "mdy"}};
}

Remedy remedyOfLeavingOut(const std::string& column) {
  return {"Leave the column out", "ignore", column};
}

ColumnMeaning numberMeaning(const ColumnSurvey& column,
                            const std::function<std::vector<std::string>()>& marksInUse) {
  const Reading& reading = column.reading();
  for (Index k = 0; column.codes() > 0 && k < reading.size(); ++k) {
    if (column.isStray(reading.rowAt(k)))
      refuseStray(column, reading.rowAt(k), marksInUse ? marksInUse() : reading.marks.texts());
    requireSoundCell(column, reading.rowAt(k));
  }
  const bool dates = column.dates() > 0 || column.contents() == Contents::Dates;
  ColumnMeaning meaning{.type = dates ? ColumnType::Dates : ColumnType::Numbers,
                        .marks = column.marksAmongNumbers(),
                        .grouping = DecimalMarks(column).grouping(),
                        .unit = column.unit(),
                        .lastTwoDigitYear = column.known().lastTwoDigitYear,
                        .minutesFirst = column.known().minutesFirst};
  if (column.dependsOnDateOrder()) meaning.dateOrder = column.dateOrder();
  return meaning;
}

std::string remarkOnNumbers(const ColumnSurvey& column, const ColumnMeaning& meaning) {
  constexpr std::array kOrders{"year-first dates, in years", "day-first dates, in years",
                               "month-first dates, in years"};
  if (meaning.type == ColumnType::Dates) {
    const std::string dates = meaning.dateOrder
                                  ? kOrders.at(static_cast<std::size_t>(*meaning.dateOrder))
                                  : "dates, as years";
    return meaning.lastTwoDigitYear ? dates + " up to " + std::to_string(*meaning.lastTwoDigitYear)
                                    : dates;
  }
  if (meaning.minutesFirst) return "minutes and seconds, in hours";
  if (meaning.unit == NumberWithUnit::kClock) return "times, in hours";
  std::vector<std::string> parts;
  if (!meaning.unit.empty()) parts.push_back("in " + meaning.unit);
  if (column.hasFlags()) parts.emplace_back("without their flags");
  if (meaning.grouping && !column.reading().options.decimalMark)
    parts.emplace_back(meaning.grouping == DecimalMark::Comma ? "with commas for thousands"
                                                              : "with points for thousands");
  return parts.empty() ? "" : "numbers " + join(parts, ", ");
}

}  // namespace bochner
