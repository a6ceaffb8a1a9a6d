#pragma once

#include "core/base/text.h"
#include "core/io/cells/cell.h"

namespace bochner {

/// A cell of a workbook: its typed value, and that value as text, for the code that shows or copies
/// cells.
struct SheetCell {
  std::string text{};
  StoredCell stored{};

  /// Each of these makes a cell of its type, or a cell of text if the value is out of range or is
  /// not of that type.
  static SheetCell number(std::string_view digits, bool shownAsPercentage);
  static SheetCell date(double unixSeconds);
  static SheetCell isoDate(std::string_view text);
  static SheetCell duration(double seconds);
  static SheetCell error(std::string_view name);

  bool isEmpty() const { return trimmed(text).empty(); }
};

}  // namespace bochner
