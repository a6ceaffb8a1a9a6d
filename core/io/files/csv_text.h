#pragma once

#include <string>
#include <string_view>

namespace bochner {

/// `text` as a field of any CSV file that Bochner writes. It is quoted if it has to be. Text that
/// looks like a formula gets an apostrophe before it, so that no spreadsheet runs it; a label such
/// as +ve does not count as one.
std::string csvField(std::string_view text);

}  // namespace bochner
