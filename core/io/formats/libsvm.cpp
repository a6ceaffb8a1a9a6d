#include <charconv>

#include "core/base/parse_number.h"
#include "core/base/text.h"
#include "core/io/formats/formats.h"

namespace bochner {
namespace {

/// Column 0 is the label; index i is column i + 1, as files count from either 0 or 1.
constexpr Index kFirstInput = 1;

std::optional<double> finiteNumber(std::string_view text) {
  const std::optional<double> value = parseNumber(text);
  return value && std::abs(*value) <= WrittenNumber::kLargest ? value : std::nullopt;
}

/// Such as "3,17,20".
bool isListOfLabels(std::string_view word) {
  const std::vector<std::string_view> labels = split(word, ',');
  return labels.size() > 1 && std::all_of(labels.begin(), labels.end(), finiteNumber);
}

void splitLine(std::string_view line, std::vector<std::string_view>& words) {
  words.clear();
  splitWords(line.substr(0, line.find('#')), words);
}

TableBuilder::SparseEntry readEntry(std::string_view word, const LineReader& lines) {
  const std::size_t colon = word.find(':');
  const std::string_view digits = word.substr(0, colon);
  Index index = 0;
  const char* last = digits.data() + digits.size();
  const auto [end, error] = std::from_chars(digits.data(), last, index);
  if (colon == std::string_view::npos || digits.empty() || end != last || index < 0) {
    throw DataError(lines.describe(inQuotes(word) + " is not of the form index:value."));
  }
  if (error != std::errc() || index > limits::kColumns) {
    throw DataError(lines.describe("the index of " + inQuotes(word) + " is over the limit of " +
                                   formatCount(limits::kColumns) + "."));
  }
  const std::optional<double> value = finiteNumber(word.substr(colon + 1));
  if (!value) {
    throw DataError(lines.describe("the value of " + inQuotes(word) + " is not a finite number."));
  }
  return {index + kFirstInput, *value};
}

void requireDistinct(std::vector<TableBuilder::SparseEntry>& entries, const LineReader& lines) {
  std::sort(entries.begin(), entries.end(),
            [](const auto& a, const auto& b) { return a.column < b.column; });
  const auto repeat =
      std::adjacent_find(entries.begin(), entries.end(),
                         [](const auto& a, const auto& b) { return a.column == b.column; });
  if (repeat == entries.end()) return;
  throw DataError(
      lines.describe("index " + std::to_string(repeat->column - kFirstInput) + " is repeated."));
}

}  // namespace

bool looksLikeLibsvm(const std::vector<std::string_view>& head) {
  std::vector<std::string_view> words;
  for (const std::string_view line : head) {
    splitLine(line, words);
    if (words.empty()) continue;
    if (!parseNumber(words[0]) && !(isListOfLabels(words[0]) && words.size() > 1)) return false;
    if (words.size() == 1) continue;
    return std::all_of(words.begin() + 1, words.end(), [](std::string_view word) {
      return std::count(word.begin(), word.end(), ':') == 1;
    });
  }
  return false;
}

void readLibsvm(LineReader& lines, TableBuilder& builder) {
  builder.table().layout.namedColumns = true;
  builder.nameColumns({"label"});
  builder.table().declared.target = 0;
  std::vector<std::string_view> words;
  std::vector<TableBuilder::SparseEntry> entries;
  bool countsFromZero = false;
  while (const std::optional<std::string_view> line = lines.next()) {
    splitLine(*line, words);
    if (words.empty()) continue;
    if (!finiteNumber(words[0])) {
      if (isListOfLabels(words[0]))
        throw DataError(lines.describe(
            "it has several labels, " + inQuotes(words[0]) +
            ", but a row of a LIBSVM file may have only one here. Keep one label for each row."));
      throw DataError(
          lines.describe("the label " + inQuotes(words[0]) + " is not a finite number."));
    }
    entries.clear();
    for (const std::string_view word : std::span(words).subspan(1)) {
      if (!word.starts_with("qid:")) entries.push_back(readEntry(word, lines));
    }
    requireDistinct(entries, lines);
    countsFromZero |= !entries.empty() && entries[0].column == kFirstInput;
    builder.addSparseRow(words[0], entries, lines.lineNumber());
  }
  builder.finishSparseRows(countsFromZero ? 0 : 1);
}

}  // namespace bochner
