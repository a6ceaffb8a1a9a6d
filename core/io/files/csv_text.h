#pragma once

#include <string>
#include <string_view>

namespace bochner {

/// A text as a field of any CSV that Bochner writes. It is quoted if it has to be, and a formula
/// gets an apostrophe before it, so that no spreadsheet runs it. A label such as +ve is no formula.
std::string csvField(std::string_view text);

}  // namespace bochner
