#pragma once

#include <algorithm>

#include "core/io/cells/cell.h"
#include "core/io/formats/table_builder.h"

namespace bochner {

/// One of a file's first rows, by which its layout is judged.
struct HeadRow {
  /// At most kMostRows rows are looked at, and fewer once they hold kEnoughCells cells.
  static constexpr Index kMostRows = 300;
  static constexpr Index kEnoughCells = 100'000;

  HeadRow(Index lineNumber, Record record, const ImportOptions& options) : line(lineNumber) {
    const MissingMarks marks(options);
    for (const std::string_view field :
         record.first(std::min<std::size_t>(record.size(), limits::kColumns + 2))) {
      fields.emplace_back(field);
      cells.push_back(readCell(field));
      cells.back().kind = kindUnder(marks, field, cells.back());
    }
  }

  Index size() const { return std::ssize(fields); }
  Index filled() const { return size() - std::count(fields.begin(), fields.end(), ""); }
  Index numbers() const {
    return std::count_if(cells.begin(), cells.end(),
                         [](const Cell& cell) { return cell.numeric(); });
  }

  /// The number of fields up to and including the last that is not empty.
  Index extent() const {
    const auto last =
        std::find_if(fields.rbegin(), fields.rend(), [](const auto& f) { return !f.empty(); });
    return fields.rend() - last;
  }

  /// Field j, or an empty text beyond the end of the row.
  std::string fieldAt(Index j) const { return j < size() ? fields[j] : std::string(); }

  Index line;
  std::vector<std::string> fields;
  std::vector<Cell> cells;
};

/// A file's first rows, without the blank ones.
using HeadRows = std::vector<HeadRow>;

/// Whether every field is empty.
inline bool isBlank(Record fields) {
  return std::all_of(fields.begin(), fields.end(),
                     [](std::string_view field) { return field.empty(); });
}

}  // namespace bochner
