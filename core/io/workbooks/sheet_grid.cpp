#include "core/io/workbooks/sheet_grid.h"

#include "core/base/errors.h"
#include "core/base/memory_shortage.h"
#include "core/base/text.h"

namespace bochner {
namespace {

constexpr std::int32_t kEmptyCell = -1;

bool covers(Block block, Index place) {
  return block.begin <= place && place < block.end();
}

}  // namespace

void SheetGrid::addRows(Block rows, std::span<const SheetCell> cells, bool hidden) {
  // Formulas are often filled down past the data, where they give nothing but errors.
  if (std::ranges::all_of(cells, [](const SheetCell& cell) {
        return cell.isEmpty() || cell.stored.type == StoredCell::Type::Error;
      }))
    return;
  Row row{.texts = std::vector(cells.size(), kEmptyCell), .hidden = hidden};
  for (Index j = 0; j < std::ssize(cells); ++j) {
    if (cells[j].isEmpty()) continue;
    row.texts[j] = texts_.append(cells[j].text);
    stored_.push_back(cells[j].stored);
    const Index begin = std::min(columns_.begin, j);
    columns_ = {begin, std::max(columns_.end(), j + 1) - begin};
  }
  if (rows.end() > kMostRows)
    throw DataError(file_ + " is damaged: its row " + formatCount(rows.begin + 1) +
                    " is out of place.");

  // The table that is made of the cells needs about as much again.
  rowBytes_ += static_cast<double>(rows.size) *
               static_cast<double>(sizeof(Row) + row.texts.capacity() * sizeof(double));
  const double bytes =
      rowBytes_ + static_cast<double>(texts_.bytes() + stored_.size() * sizeof(StoredCell));
  if (bytes > 1.5 * bytesAtLastCheck_) {
    if (const auto shortage = memoryShortage("Reading " + file_, 2 * bytes))
      throw DataError(*shortage);
    bytesAtLastCheck_ = bytes;
  }
  for (row.number = rows.begin; row.number < rows.end(); ++row.number) rows_.push_back(row);
}

Index SheetGrid::firstRowFrom(Index number) const {
  return std::partition_point(rows_.begin(), rows_.end(),
                              [&](const Row& row) { return row.number < number; }) -
         rows_.begin();
}

std::int32_t SheetGrid::cornerOf(const Merge& merge) const {
  const Index k = firstRowFrom(merge.rows.begin);
  const bool held = k < size() && rows_[k].number == merge.rows.begin &&
                    merge.columns.begin < std::ssize(rows_[k].texts);
  return held ? rows_[k].texts[merge.columns.begin] : kEmptyCell;
}

void SheetGrid::joinRows() {
  std::ranges::stable_sort(rows_, {}, &Row::number);
  std::vector<Row> joined;
  for (Row& row : rows_) {
    if (joined.empty() || joined.back().number != row.number) {
      joined.push_back(std::move(row));
      continue;
    }
    std::vector<std::int32_t>& texts = joined.back().texts;
    texts.resize(std::max(texts.size(), row.texts.size()), kEmptyCell);
    for (std::size_t j = 0; j < row.texts.size(); ++j) texts[j] = std::max(texts[j], row.texts[j]);
  }
  rows_ = std::move(joined);
}

void SheetGrid::finish(const Execution& execution) {
  joinRows();
  for (const Merge& merge : merges_) {
    execution.checkStop();
    const std::int32_t text = cornerOf(merge);
    if (text == kEmptyCell) continue;
    for (Index k = firstRowFrom(merge.rows.begin); k < size() && rows_[k].number < merge.rows.end();
         ++k) {
      std::vector<std::int32_t>& texts = rows_[k].texts;
      texts.resize(std::max(std::ssize(texts), merge.columns.begin + 1), kEmptyCell);
      texts[merge.columns.begin] = text;
    }
  }
}

void SheetGrid::readRow(Index k, std::vector<std::string_view>& fields,
                        std::vector<FieldDetail>& details) const {
  fields.assign(width(), {});
  details.clear();
  const std::vector<std::int32_t>& held = rows_[k].texts;
  for (Index j = columns_.begin; j < std::ssize(held); ++j) {
    if (held[j] == kEmptyCell) continue;
    fields[j - columns_.begin] = trimmed(texts_[held[j]]);
    details.push_back({j - columns_.begin, texts_[held[j]], stored_[held[j]]});
  }
}

bool SheetGrid::hidesColumn(Index column) const {
  return std::ranges::any_of(hiddenColumns_,
                             [&](Block hidden) { return covers(hidden, column + columns_.begin); });
}

std::string_view SheetGrid::mergedTextAt(Index number, Index column) const {
  for (const Merge& merge : merges_) {
    if (covers(merge.rows, number) && covers(merge.columns, column + columns_.begin) &&
        cornerOf(merge) != kEmptyCell)
      return trimmed(texts_[cornerOf(merge)]);
  }
  return {};
}

}  // namespace bochner
