#include "core/io/columns/column_cells.h"

#include <bit>
#include <unordered_set>

#include "core/data/dataset.h"

namespace bochner {
namespace {

bool isQuoted(StoredCell stored) {
  return stored.type == StoredCell::Type::QuotedText;
}

}  // namespace

const std::vector<Cell>& Reading::cellsOf(Index column) const {
  static const std::vector<Cell> none;
  const RawColumn::Details& details = table.columns[column].details();
  if (details.stored.empty()) return none;
  const auto [entry, added] = cells_.try_emplace(column, details.stored.size());
  if (!added) return entry->second;
  // With more words than could be categories, a column has no values, and the rest stay words.
  std::unordered_set<std::string_view> words;
  for (Index code = 0; code < details.texts.size() && std::ssize(words) <= kMostCategories;
       ++code) {
    if (code % 4096 == 0) execution.checkStop();
    const std::string_view text = trimmed(details.texts[code]);
    entry->second[code] = readText(text, details.stored[code]);
    if (entry->second[code].kind == Cell::Kind::Word) words.insert(text);
  }
  return entry->second;
}

void Reading::keepRowsWithValues(Index column, const ColumnMeaning& meaning) {
  const ColumnCells cells(*this, column, meaning);
  if (cells.isFullOfNumbers()) return;
  std::vector<Index> rows;
  for (Index row = 0; row < table.rows(); ++row) {
    if (!cells.isMissing(row)) rows.push_back(row);
  }
  if (rows.empty())
    throw AmbiguousData(table.name + " has no values in its target column " +
                        inQuotes(cells.name()) + ". Choose another" + pointingAt("target") + ".");
  if (std::ssize(rows) < table.rows())
    chosenRows = std::make_shared<std::vector<Index>>(std::move(rows));
}

ColumnCells::ColumnCells(const Reading& reading, Index place, const ColumnMeaning& known)
    : reading_(reading),
      place_(place),
      raw_(reading.table.columns[place]),
      marks_(reading.marks.with(known.marks)),
      cells_(reading.cellsOf(place)),
      kinds_(cells_.size()) {
  const bool quotes = hasQuotedText();
  for (std::int32_t code = 0; code < codes(); ++code) {
    kinds_[code] = kindUnder(marks_, textOf(code), cells_[code]);
    if (kinds_[code] != Cell::Kind::Missing || cells_[code].kind == Cell::Kind::Missing) continue;
    // A file that quotes its words, as R's do, leaves only a missing NA bare.
    if (std::ranges::count(known.categories, textOf(code)) > 0 &&
        (!quotes || isQuoted(raw_.details().stored[code])))
      kinds_[code] = Cell::Kind::Placeholder;
  }
}

bool ColumnCells::hasQuotedText() const {
  return std::ranges::any_of(raw_.details().stored, isQuoted);
}

double ColumnCells::numberAt(Index row) const {
  const std::int32_t code = codeAt(row);
  if (code == Spellings::kNoText) return plainAt(row);
  return kinds_[code] == Cell::Kind::Number ? cells_[code].number.value : NAN;
}

bool ColumnCells::isMissing(Index row) const {
  const std::int32_t code = codeAt(row);
  return code == Spellings::kNoText ? std::isnan(plainAt(row))
                                    : kinds_[code] == Cell::Kind::Missing;
}

std::optional<DistinctSpellings> ColumnCells::spellings(Index most) const {
  constexpr std::int32_t kNotYetSeen = -1;
  DistinctSpellings found;
  std::vector<std::int32_t> ofCode(codes(), kNotYetSeen);
  std::map<std::pair<std::uint64_t, NumberStyle>, std::int32_t> ofNumber;
  found.ofRow.resize(reading_.size(), DistinctSpellings::kMissing);
  for (Index k = 0; k < reading_.size(); ++k) {
    const Index row = reading_.rowAt(k);
    if (isMissing(row)) continue;
    const auto number = [&] {
      return std::pair(std::bit_cast<std::uint64_t>(plainAt(row)), raw_.details().styleAt(row));
    };
    std::int32_t& position = codeAt(row) != Spellings::kNoText
                                 ? ofCode[codeAt(row)]
                                 : ofNumber.try_emplace(number(), kNotYetSeen).first->second;
    if (position == kNotYetSeen) {
      if (std::ssize(found.texts) == most) return std::nullopt;
      position = static_cast<std::int32_t>(found.texts.size());
      found.texts.emplace_back(trimmed(raw_.textAt(row)));
      found.uses.push_back(0);
    }
    ++found.uses[position];
    found.ofRow[k] = position;
  }
  return found;
}

Message ColumnCells::describe(Index row, const Message& fault) const {
  const Table& table = reading_.table;
  return table.describe(
      inQuotes(trimmed(raw_.textAt(row))) + " in column " + inQuotes(name()) + " " + fault,
      nearestWhole(table.lines[row]));
}

}  // namespace bochner
