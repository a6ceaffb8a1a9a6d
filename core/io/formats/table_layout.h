#pragma once

#include "core/io/formats/head_row.h"

namespace bochner {

/// Where the table is among the rows of delimited text or of a sheet, and what they declare.
struct TableLayout {
  std::optional<Index> headerLine{};
  std::vector<std::string> names{};  ///< One per column; empty for a column that has no name.
  Index firstDataLine = 1;
  /// If absent, the data ends where summary rows or notes begin.
  std::optional<Index> lastDataLine{};
  bool keepsSummaries = false;  ///< Whether summary rows count as data, so that only notes end it.
  bool hasNumbers = false;
  bool padsShortRows = false;
  std::vector<Message> notes{};  ///< What was skipped or guessed.
  Declarations declared{};
};

/// Gives the layout of a file from its first rows.
using LayoutChoice = std::function<TableLayout(HeadRows)>;

/// Finds the layout by taking the header to be a row with a word above a column of numbers. Rows
/// above it that do not fit the table are titles. For a test file, `training` says how the training
/// file was read.
TableLayout findHeaderOfWords(HeadRows rows, const ImportOptions& options,
                              const ImportReport* training);

/// Finds the layout as findHeaderOfWords() does, but also recognises Orange's headers, and names
/// that look like numbers.
TableLayout findLayout(HeadRows rows, const ImportOptions& options, const ImportReport* training);

/// The commonest number of fields among the rows that have more than one; the larger on a tie.
Index usualSize(std::span<const HeadRow> rows);

}  // namespace bochner
