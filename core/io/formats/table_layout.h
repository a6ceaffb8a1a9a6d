#pragma once

#include <set>

#include "core/io/formats/head_row.h"

namespace bochner {

/// Where the table is among the rows of delimited text or of a sheet, and what they declare.
struct TableLayout {
  std::optional<Index> headerLine{};
  std::vector<std::string> names{};  ///< One per column; empty where there is none.
  Index firstDataLine = 1;
  bool hasNumbers = false;
  bool padsShortRows = false;
  std::vector<Message> notes{};  ///< What was skipped or guessed.

  std::optional<Index> target{};
  std::set<Index> unused{};
  std::set<Index> wordsOnly{};
};

/// A header is a row with a name above a column of numbers; rows above it that do not fit the table
/// are titles. For a test file, `training` says how that file was read.
TableLayout findLayout(HeadRows rows, const ImportOptions& options, const ImportReport* training);

/// The commonest size above 1; the larger on a tie.
Index usualSize(std::span<const HeadRow> rows);

}  // namespace bochner
