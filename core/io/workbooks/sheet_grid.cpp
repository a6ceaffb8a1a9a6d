#include "core/io/workbooks/sheet_grid.h"

#include <array>
#include <cstdio>

#include "core/base/errors.h"
#include "core/base/memory_shortage.h"
#include "core/base/text.h"

namespace bochner {

void SheetGrid::addRows(Block rows, std::span<const std::string> cells) {
  Row row;
  for (Index j = 0; j < std::ssize(cells); ++j) {
    const std::string_view text = trimmed(cells[j]);
    if (text.empty()) continue;
    row.texts.reserve(cells.size());
    row.texts.resize(j, WrittenCells::kNone);
    row.texts.push_back(texts_.append(text));
    const Index begin = std::min(columns_.begin, j);
    columns_ = {begin, std::max(columns_.end(), j + 1) - begin};
  }
  if (row.texts.empty()) return;
  if (rows.end() > kMostRows || (!rows_.empty() && rows.begin <= rows_.back().number))
    throw DataError(file_ + " is damaged: its row " + formatCount(rows.begin + 1) +
                    " is out of place.");

  // The table that is made of the cells needs about as much again.
  rowBytes_ += static_cast<double>(rows.size) *
               static_cast<double>(sizeof(Row) + row.texts.capacity() * sizeof(double));
  const double bytes = rowBytes_ + static_cast<double>(texts_.bytes());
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
  return held ? rows_[k].texts[merge.columns.begin] : WrittenCells::kNone;
}

void SheetGrid::fillMergedRows(const Execution& execution) {
  for (const Merge& merge : merges_) {
    execution.checkStop();
    const std::int32_t text = cornerOf(merge);
    if (text == WrittenCells::kNone) continue;
    for (Index k = firstRowFrom(merge.rows.begin); k < size() && rows_[k].number < merge.rows.end();
         ++k) {
      std::vector<std::int32_t>& texts = rows_[k].texts;
      texts.resize(std::max(std::ssize(texts), merge.columns.begin + 1), WrittenCells::kNone);
      texts[merge.columns.begin] = text;
    }
  }
}

void SheetGrid::textsOf(Index k, std::vector<std::string_view>& texts) const {
  texts.assign(columns_.size, {});
  const std::vector<std::int32_t>& held = rows_[k].texts;
  for (Index j = columns_.begin; j < std::ssize(held); ++j) {
    if (held[j] != WrittenCells::kNone) texts[j - columns_.begin] = texts_[held[j]];
  }
}

std::string_view SheetGrid::mergedTextAt(Index number, Index column) const {
  const auto covers = [](Block block, Index place) {
    return block.begin <= place && place < block.end();
  };
  for (const Merge& merge : merges_) {
    if (covers(merge.rows, number) && covers(merge.columns, column + columns_.begin) &&
        cornerOf(merge) != WrittenCells::kNone)
      return texts_[cornerOf(merge)];
  }
  return {};
}

std::string percentText(double fraction) {
  constexpr int kExactDigits = 15;
  return formatExact(rounded(100 * fraction, kExactDigits)) + '%';
}

std::string clockText(double days) {
  constexpr double kLongest = 999.0 / 24;
  if (!(days >= 0 && days < kLongest)) return formatExact(24 * days);
  const auto seconds = static_cast<int>(nearestWhole(86'400 * days));
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60,
                seconds % 60);
  return text.data();
}

}  // namespace bochner
