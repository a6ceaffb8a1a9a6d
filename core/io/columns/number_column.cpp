#include "core/io/columns/number_column.h"

#include "core/data/dataset.h"

namespace bochner {
namespace {

Remedy leaveOut(const ColumnReader& reader) {
  return {"Leave the column out", "ignore", reader.name()};
}

[[noreturn]] void refuseCell(const ColumnReader& reader, const RawColumn::Sighting& cell,
                             const Message& fault, std::vector<Remedy> remedies) {
  const Table& table = reader.reading().table;
  throw AmbiguousData(
      table.describe(inQuotes(cell.text) + " in column " + inQuotes(reader.name()) + " " + fault,
                     nearestWhole(table.lines[cell.row])),
      std::move(remedies));
}

/// Decides what a column's lone points and commas are, where 1,234 could be either number.
class MarkReading {
 public:
  explicit MarkReading(const ColumnReader& reader) : reader_(reader) {
    for (const DecimalMark mark : {DecimalMark::Point, DecimalMark::Comma}) {
      const RawColumn::MarkUse& plain = plainUse(mark);
      uses_[mark] = {plain.first, plain.surelyDecimal};
    }
    const Reading& reading = reader.reading();
    for (Index k = 0; !reader.isPlain() && k < reading.size(); ++k) {
      const Index row = reading.rowAt(k);
      if (reader.codeAt(row) == WrittenCells::kNone) continue;
      const WrittenNumber number = reader.cellAt(row).number;
      if (!number.mark) continue;
      Use& use = uses_[*number.mark];
      if (!use.first) use.first = {row, reader.textAt(row)};
      use.surelyDecimal |= !number.markMayGroupThousands;
    }
    if (groups(DecimalMark::Point, DecimalMark::Comma)) grouping_ = DecimalMark::Point;
    if (groups(DecimalMark::Comma, DecimalMark::Point)) grouping_ = DecimalMark::Comma;
  }

  /// The mark that groups thousands, if there is one in a cell that could have been a decimal.
  std::optional<DecimalMark> grouping() const { return grouping_; }

  double valueOf(const WrittenNumber& number, Index row) const {
    if (!grouping_) return number.value;
    const std::vector<std::int32_t>& plainRows = plainUse(*grouping_).rows;
    const bool grouped =
        number.mark == grouping_ || std::binary_search(plainRows.begin(), plainRows.end(), row);
    return grouped ? std::round(1000 * number.value) : number.value;
  }

 private:
  struct Use {
    std::optional<RawColumn::Sighting> first;
    bool surelyDecimal = false;
  };

  const RawColumn::MarkUse& plainUse(DecimalMark mark) const {
    return reader_.raw().details().marks.at(static_cast<std::size_t>(mark));
  }

  /// The options decide, or else the column's other cells, or else the file's other columns.
  bool groups(DecimalMark mark, DecimalMark other) const {
    const Use& use = uses_.at(mark);
    const ImportReport& layout = reader_.reading().table.layout;
    const bool text = layout.format == Format::Delimited;
    if (!use.first || (!text && mark == DecimalMark::Point)) return false;

    if (const std::optional<DecimalMark> given = reader_.reading().options.decimalMark) {
      if (given != mark && use.surelyDecimal)
        refuse(*use.first, "does not have the decimal mark that was chosen");
      return given != mark;
    }
    const bool otherIsDecimal = uses_.at(other).surelyDecimal;
    if (use.surelyDecimal && otherIsDecimal && text && mark == DecimalMark::Comma)
      refuse(*use.first, "could be read in two ways");
    if (use.surelyDecimal || otherIsDecimal) return !use.surelyDecimal;

    const bool proven = layout.provenMarks.at(static_cast<std::size_t>(mark));
    const bool otherProven = layout.provenMarks.at(static_cast<std::size_t>(other));
    if (proven != otherProven) return otherProven;
    // With no proof, the separator tells which country's habits the file has.
    if (!proven && !uses_.at(other).first) {
      if (mark == DecimalMark::Point || layout.separator == ';') return false;
      if (layout.separator == ',' || !text) return true;
    }
    refuse(*use.first, "could be read in two ways");
  }

  [[noreturn]] void refuse(const RawColumn::Sighting& cell, const std::string& fault) const {
    refuseCell(reader_, cell,
               fault + ". Say whether the decimal mark is a point or a comma" +
                   pointingAt("decimal") + ".",
               {{"Decimal point", "decimal", "point"}, {"Decimal comma", "decimal", "comma"}});
  }

  const ColumnReader& reader_;
  std::map<DecimalMark, Use> uses_;
  std::optional<DecimalMark> grouping_;
};

[[noreturn]] void refuseWord(const ColumnReader& reader, Index row,
                             std::vector<std::string> marks) {
  constexpr std::size_t kMostWords = 3;
  std::vector<std::string> words;
  reader.forEachText([&](std::int32_t, std::string_view text, const Cell& cell, Index) {
    if (cell.kind == Cell::Kind::Word && words.size() <= kMostWords) words.emplace_back(text);
  });
  std::vector<Remedy> remedies;
  if (!words.empty() && words.size() <= kMostWords &&
      join(words, "").find(',') == std::string::npos) {
    marks.insert(marks.end(), words.begin(), words.end());
    remedies.push_back({"Take " + someOf(words) + " as missing", "missing", join(marks, ",")});
  }
  if (reader.distinct(kMostClasses) < kMostClasses)
    remedies.push_back({"Read the column as categories", "categorical", reader.name()});
  remedies.push_back(leaveOut(reader));
  const std::string expected =
      reader.type() == ColumnType::Dates ? "a date"
      : reader.unit().empty()            ? "a plain number"
                              : "a number in " + inQuotes(reader.unit()) + ", as the others are";
  refuseCell(reader, {row, reader.textAt(row)},
             "is not " + expected + ". Correct it, say that it marks a missing value" +
                 pointingAt("missing") + ", read the column as categories" +
                 pointingAt("categorical") + ", or leave it out" + pointingAt("ignore") + ".",
             std::move(remedies));
}

/// Throws unless the cell is missing, or is what the rest of its column is.
void requireSoundCell(const ColumnReader& reader, Index row, const Cell& cell,
                      const std::function<std::vector<std::string>()>& marksInUse) {
  if (cell.kind == Cell::Kind::Word) refuseWord(reader, row, marksInUse());
  const auto refuse = [&](const Message& fault, std::vector<Remedy> remedies) {
    remedies.push_back(leaveOut(reader));
    refuseCell(reader, {row, reader.textAt(row)}, fault, std::move(remedies));
  };
  if (std::abs(cell.number.value) > WrittenNumber::kLargest)
    refuse("is not a finite number under 1e100. Correct it, or leave it empty.", {});
  if (cell.numeric() && (cell.kind == Cell::Kind::Date) != (reader.dates() > 0))
    refuse("is a number, so the column mixes dates and numbers. Correct it, or leave it out" +
               pointingAt("ignore") + ".",
           {});
  if (cell.kind != Cell::Kind::Date || reader.dateOrder()) return;
  if (reader.mixesDateOrders())
    refuse(
        "is among dates that have no one order of day and month. Correct them, or leave the column "
        "out" +
            pointingAt("ignore") + ".",
        {});
  refuse("could be read in two ways. Say which order the dates have" + pointingAt("dates") + ".",
         dateOrderRemedies());
}

std::string remarkOn(const ColumnReader& reader, std::optional<DecimalMark> grouping) {
  constexpr std::array kOrders{"year-first dates, in years", "day-first dates, in years",
                               "month-first dates, in years"};
  if (reader.dates() > 0)
    return reader.dependsOnDateOrder()
               ? kOrders.at(static_cast<std::size_t>(reader.dateOrder().value()))
               : "dates, as years";
  if (reader.unit() == NumberWithUnit::kClock) return "times, in hours";
  std::vector<std::string> parts;
  if (!reader.unit().empty()) parts.push_back("in " + reader.unit());
  if (reader.hasFlags()) parts.emplace_back("without their flags");
  if (grouping && !reader.reading().options.decimalMark)
    parts.emplace_back(grouping == DecimalMark::Comma ? "with commas for thousands"
                                                      : "with points for thousands");
  return parts.empty() ? "" : "numbers " + join(parts, ", ");
}

}  // namespace

std::vector<Remedy> dateOrderRemedies() {
  return {{"Day first", "dates", "dmy"}, {"Month first", "dates", "mdy"}};
}

Column readNumbers(const ColumnReader& reader,
                   const std::function<std::vector<std::string>()>& marksInUse) {
  const Reading& reading = reader.reading();
  const bool plain = reader.isPlain() && reader.words() == 0;
  for (Index k = 0; !plain && k < reading.size(); ++k)
    requireSoundCell(reader, reading.rowAt(k), reader.cellAt(reading.rowAt(k)), marksInUse);

  const MarkReading marks(reader);
  Column column{.name = reader.name(),
                .dates = reader.dates() > 0,
                .remark = remarkOn(reader, marks.grouping())};
  if (plain && !marks.grouping()) {
    column.values = reader.raw().numbers();
    return column;
  }
  NumberList values;
  for (Index k = 0; k < reading.size(); ++k) {
    const Cell cell = reader.cellAt(reading.rowAt(k));
    values.append(cell.kind == Cell::Kind::Number ? marks.valueOf(cell.number, reading.rowAt(k))
                  : cell.kind == Cell::Kind::Date ? cell.date.in(reader.dateOrder().value())
                                                  : NAN);
  }
  column.values = Numbers(std::move(values));
  return column;
}

std::map<double, std::string> spellingsOf(const ColumnReader& reader, const Numbers& values) {
  std::map<double, std::string> spellings;
  for (Index k = 0; k < values.size() && std::ssize(spellings) <= kMostClasses; ++k) {
    if (!std::isnan(values[k]) && !spellings.contains(values[k]))
      spellings[values[k]] = reader.textAt(reader.reading().rowAt(k));
  }
  return spellings;
}

}  // namespace bochner
