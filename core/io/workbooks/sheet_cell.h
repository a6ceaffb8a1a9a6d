#pragma once

#include "core/base/text.h"
#include "core/io/cells/cell.h"

namespace bochner {

/// A cell of a workbook: its typed value, and a spelling of that value for whatever passes it on.
struct SheetCell {
  std::string text{};
  StoredCell stored{};

  /// Each of these gives a cell of text if its value is out of range, or is not of that type.
  static SheetCell number(std::string_view digits, bool shownAsPercentage);
  static SheetCell date(double unixSeconds);
  static SheetCell isoDate(std::string_view text);
  static SheetCell duration(double seconds);
  static SheetCell error(std::string_view name);

  bool isEmpty() const { return trimmed(text).empty(); }
};

}  // namespace bochner
