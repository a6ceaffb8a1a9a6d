#pragma once

#include "core/io/formats/head_row.h"

namespace bochner {

/// Where the table is among the rows of delimited text or of a sheet, and what they declare.
struct TableLayout {
  std::optional<Index> headerLine{};
  std::vector<std::string> names{};  ///< One per column; empty where there is none.
  Index firstDataLine = 1;
  std::optional<Index> lastDataLine{};  ///< Absent: summaries and notes show where the data ends.
  bool keepsSummaries = false;          ///< Only notes then show where the data ends.
  bool hasNumbers = false;
  bool padsShortRows = false;
  std::vector<Message> notes{};  ///< What was skipped or guessed.
  Declarations declared{};
};

/// Gives the layout of a file from its first rows.
using LayoutChoice = std::function<TableLayout(HeadRows)>;

/// A header is a row with a word above a column of numbers; rows above it that do not fit the table
/// are titles. For a test file, `training` says how the training file was read.
TableLayout findHeaderOfWords(HeadRows rows, const ImportOptions& options,
                              const ImportReport* training);

/// The same, but it also knows Orange's headers, and names that look like numbers.
TableLayout findLayout(HeadRows rows, const ImportOptions& options, const ImportReport* training);

/// The commonest size above 1; the larger on a tie.
Index usualSize(std::span<const HeadRow> rows);

}  // namespace bochner
