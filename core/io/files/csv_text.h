#pragma once

#include <string>
#include <string_view>

#include "core/base/parse_number.h"
#include "core/base/text.h"
#include "core/io/files/qt_text.h"

namespace bochner {

/// Quoted if it has to be.
inline std::string csvField(std::string_view text) {
  if (text.find_first_of(",\"\r\n") == std::string_view::npos) return std::string(text);
  return '"' + toQt(text).replace('"', "\"\"").toStdString() + '"';
}

/// The same, after an apostrophe if a spreadsheet would take it for a formula.
inline std::string spreadsheetField(std::string_view text) {
  const bool formula = trimmed(text).find_first_of("=+-@") == 0 && !parseNumber(text);
  return csvField((formula ? "'" : "") + std::string(text));
}

/// For a cell of a user's table. Only a column of text can hold a formula, and a lone sign is none.
inline std::string cellField(std::string_view text, bool inTextColumn) {
  return inTextColumn && text.size() > 1 ? spreadsheetField(text) : csvField(text);
}

}  // namespace bochner
