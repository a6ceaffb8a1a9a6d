#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/io/tables/import_options.h"

namespace bochner {

/// Where the table is in a delimited file.
struct TableLayout {
  char separator = ',';
  bool header = false;
  std::vector<std::string> names{};  ///< One per column; empty where there is none.
  Index firstDataLine = 1;
  std::vector<Message> notes{};  ///< What was skipped or guessed.
};

/// Judges by the first lines. A header is a row with a word above a column of numbers; lines above
/// it that do not fit the table are titles. For a test file, `training` says how that file was
/// read.
TableLayout findLayout(const std::vector<std::string_view>& head, const ImportOptions& options,
                       const ImportReport* training);

}  // namespace bochner
