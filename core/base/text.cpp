#include "core/base/text.h"

#include <array>
#include <charconv>
#include <cmath>

#include "core/base/parse_number.h"

namespace bochner {
namespace {

template <class... Format>
std::string toChars(double value, Format... format) {
  std::array<char, 400> buffer{};
  return {buffer.data(),
          std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format...).ptr};
}

}  // namespace

std::string formatExact(double value) {
  const bool plain = std::abs(value) >= 1e-4 && std::abs(value) < 1e15;
  return plain ? toChars(value, std::chars_format::fixed) : toChars(value);
}

std::string formatFixed(double value, int decimals) {
  return toChars(value, std::chars_format::fixed, decimals);
}

double rounded(double value, int digits) {
  return parseNumber(toChars(value, std::chars_format::general, digits)).value_or(value);
}

std::string formatNumber(double value, int digits) {
  const bool plain = std::abs(value) >= 1 && std::abs(value) < 1e7;
  return plain ? formatExact(rounded(value, digits))
               : toChars(value, std::chars_format::general, digits);
}

std::string formatCount(std::int64_t count) {
  std::string digits = std::to_string(count);
  const Index first = count < 0 ? 1 : 0;
  for (Index at = std::ssize(digits) - 3; at > first; at -= 3) digits.insert(at, 1, ',');
  return digits;
}

std::string formatPercent(double fraction) {
  const bool tiny = fraction > 0 && fraction < 0.001;
  return (tiny ? formatNumber(100 * fraction, 2) : formatFixed(100 * fraction, 1)) + "%";
}

std::string formatBytes(double bytes) {
  constexpr std::array kUnits{" bytes", " kB", " MB", " GB", " TB", " PB"};
  std::size_t unit = 0;
  for (; bytes >= 999.5 && unit + 1 < kUnits.size(); ++unit) bytes /= 1000;
  return formatNumber(bytes) + kUnits.at(unit);
}

std::string formatSeconds(double seconds, int digits) {
  if (seconds < 1e-3) return formatNumber(seconds * 1e3, 2) + " ms";
  if (seconds >= 48 * 3600) return formatNumber(seconds / (24 * 3600), 2) + " days";
  if (seconds >= 2 * 3600) return formatNumber(seconds / 3600, 2) + " h";
  if (seconds >= 120) return formatNumber(seconds / 60, 2) + " min";
  return seconds < 0.9995 ? formatNumber(seconds * 1e3, digits) + " ms"
                          : formatNumber(seconds, digits) + " s";
}

std::string counted(std::int64_t count, std::string_view singular, std::string_view plural) {
  std::string text = formatCount(count) + " ";
  if (count == 1) return text.append(singular);
  return plural.empty() ? text.append(singular).append("s") : text.append(plural);
}

std::string shortened(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  const auto continuesCharacter = [](char byte) { return (byte & 0xC0) == 0x80; };
  while (bytes > 0 && continuesCharacter(text[bytes])) --bytes;
  return std::string(text.substr(0, bytes)) + "…";
}

std::string inQuotes(std::string_view text) {
  return "“" + shortened(text, 60) + "”";
}

std::string onOneLine(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
  return text;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos;
       end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string quotedList(const std::vector<std::string>& texts) {
  constexpr std::size_t kShown = 8;
  std::vector<std::string> shown(std::min(texts.size(), kShown));
  std::transform(texts.begin(), texts.begin() + std::ssize(shown), shown.begin(), inQuotes);
  if (texts.size() > kShown) shown.emplace_back("…");
  return join(shown, ", ");
}

void splitWords(std::string_view text, std::vector<std::string_view>& words) {
  const auto isGap = [](char c) { return c == ' ' || c == '\t'; };
  const char* last = text.data() + text.size();
  for (const char* end = text.data(); end != last;) {
    const char* begin = std::find_if_not(end, last, isGap);
    end = std::find_if(begin, last, isGap);
    if (begin != end) words.emplace_back(begin, end);
  }
}

std::string asSentences(const std::vector<std::string>& phrases) {
  std::vector<std::string> sentences;
  for (std::string phrase : phrases) {
    if (phrase.empty()) continue;
    // A first word with other signs in it, such as k(x, y), is a symbol and keeps its case.
    const std::size_t letters = phrase.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
    if (letters > 0 && (letters > 1 || phrase.starts_with("a ")))
      phrase[0] = static_cast<char>(phrase[0] - 'a' + 'A');
    sentences.push_back(phrase.ends_with('.') ? phrase : phrase + ".");
  }
  return join(sentences, " ");
}

}  // namespace bochner
