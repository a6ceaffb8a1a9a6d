#pragma once

#include <optional>
#include <string_view>

#include <fast_float/fast_float.h>

namespace bochner {

/// The whole of `text` as a number, with an optional sign. "inf" and "nan" are numbers here, and
/// one beyond the range of a double is 0 or infinite.
inline std::optional<double> parseNumber(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const char* last = text.data() + text.size();
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), last, value);
  if (end != last || error == std::errc::invalid_argument) return std::nullopt;
  return value;
}

}  // namespace bochner
