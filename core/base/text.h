#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/index.h"

/// Numbers to and from text, the same in every locale.
namespace bochner {

/// The shortest text that reads back as `value`.
std::string formatExact(double value);

/// Rounded to significant digits, with an exponent only when very small or large: 0.0125, 1e-06.
std::string formatNumber(double value, int digits = 3);

std::string formatFixed(double value, int decimals);

/// `value` rounded to `digits` significant digits.
double rounded(double value, int digits);

std::string formatCount(std::int64_t count);                ///< 12,500
std::string formatPercent(double fraction);                 ///< 8.5%
std::string formatBytes(double bytes);                      ///< 1.25 GB
std::string formatSeconds(double seconds, int digits = 3);  ///< 12.5 ms

/// "1 row", "1,200 rows". `plural` defaults to `singular` with an s.
std::string counted(std::int64_t count, std::string_view singular, std::string_view plural = {});

/// `text` cut to at most `bytes` bytes, between UTF-8 characters. An ellipsis is added if anything
/// was cut off.
std::string shortened(std::string_view text, std::size_t bytes);
/// A user's text in quotation marks, shortened to fit a message.
std::string inQuotes(std::string_view text);

/// `text` with each line break or tab replaced by a space.
std::string onOneLine(std::string text);

std::string join(const std::vector<std::string>& parts, std::string_view separator);
/// Phrases as sentences, each with a capital and a full stop. Empty phrases are left out.
std::string asSentences(const std::vector<std::string>& phrases);
std::vector<std::string_view> split(std::string_view text, char separator);
/// A list for a message: the first eight texts, each in quotation marks, and an ellipsis if there
/// are more.
std::string quotedList(const std::vector<std::string>& texts);

/// Splits `text` at spaces and tabs, and appends the pieces that are not empty to `words`.
void splitWords(std::string_view text, std::vector<std::string_view>& words);

inline bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

[[gnu::always_inline]] inline std::string_view trimmed(std::string_view text) {
  const auto isSpace = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace bochner
