#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "core/base/index.h"
#include "core/base/remedy.h"
#include "core/data/written_cells.h"

namespace bochner {

/// A column as it was read.
struct Column {
  std::string name;
  Numbers values{};                       ///< Numbers, or positions in `categories`. NaN: missing.
  std::vector<std::string> categories{};  ///< Empty for a column of numbers.
  bool dates = false;                     ///< Its numbers are dates, in years.
  bool textOnly = false;  ///< It is left out, and its values only say which cells are missing.

  Index place = 0;       ///< Its position in the file.
  std::string remark{};  ///< Why it is left out or is the target, or how it was converted.
  std::vector<Remedy> remedies{};  ///< The import options that would read it in another way.
  WrittenCells written{};          ///< Empty unless it comes from a file.

  bool categorical() const { return !categories.empty(); }

  /// A value in words: the category, the date or the number. It is empty for a missing one.
  std::string textOf(double value) const;

  /// The cell as the file has it or, without a file, its value in words.
  std::string textAt(Index row) const;
};

}  // namespace bochner
