#include <charconv>

#include "core/base/text.h"
#include "core/io/tables/table.h"

namespace bochner {
namespace {

/// Column 0 is the label; index i is column i + 1, as files count from either 0 or 1.
constexpr Index kFirstInput = 1;

void splitLine(std::string_view line, std::vector<std::string_view>& words) {
  words.clear();
  splitWords(line.substr(0, line.find('#')), words);
}

Table::SparseEntry readEntry(std::string_view word, const LineReader& lines) {
  const std::size_t colon = word.find(':');
  const std::string_view digits = word.substr(0, colon);
  Index index = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), index);
  if (colon == std::string_view::npos || digits.empty() || end != digits.end() || index < 0) {
    throw DataError(lines.describe(inQuotes(word) + " is not of the form index:value."));
  }
  if (error != std::errc() || index > limits::kColumns) {
    throw DataError(lines.describe("the index of " + inQuotes(word) + " is over the limit of " +
                                   formatCount(limits::kColumns) + "."));
  }
  const std::string_view value = word.substr(colon + 1);
  const Cell cell = parseNumber(value) ? readCell(value) : Cell();
  if (cell.kind != Cell::Kind::Number) {
    throw DataError(lines.describe("the value of " + inQuotes(word) + " is not a finite number."));
  }
  return {index + kFirstInput, cell.value};
}

void requireDistinct(std::vector<Table::SparseEntry>& entries, const LineReader& lines) {
  std::sort(entries.begin(), entries.end(),
            [](const auto& a, const auto& b) { return a.column < b.column; });
  const auto repeat =
      std::adjacent_find(entries.begin(), entries.end(),
                         [](const auto& a, const auto& b) { return a.column == b.column; });
  if (repeat == entries.end()) return;
  throw DataError(
      lines.describe("index " + std::to_string(repeat->column - kFirstInput) + " is repeated."));
}

void preview(Table& table) {
  const Index width = std::min(table.width(), ImportReport::kPreviewColumns);
  for (Index row = 0; row < std::min(table.rows(), ImportReport::kPreviewRows); ++row) {
    std::vector<std::string>& cells = table.report().firstRows.emplace_back();
    for (Index j = 0; j < width; ++j) cells.push_back(formatExact(table.column(j).values()[row]));
  }
}

}  // namespace

bool looksLikeLibsvm(const std::vector<std::string_view>& head) {
  std::vector<std::string_view> words;
  for (const std::string_view line : head) {
    splitLine(line, words);
    if (words.empty()) continue;
    if (!parseNumber(words[0])) return false;
    if (words.size() == 1) continue;
    return std::all_of(words.begin() + 1, words.end(), [](std::string_view word) {
      return std::count(word.begin(), word.end(), ':') == 1;
    });
  }
  return false;
}

void readLibsvm(LineReader& lines, Table& table) {
  table.report().namedColumns = true;
  if (table.options().target.value_or("label") != "label") {
    throw SettingsError(lines.name() + " is a LIBSVM file, whose target is always its label.");
  }
  table.nameColumns({"label"}, 0);
  std::vector<std::string_view> words;
  std::vector<Table::SparseEntry> entries;
  bool countsFromZero = false;
  while (const std::optional<std::string_view> line = lines.next()) {
    splitLine(*line, words);
    if (words.empty()) continue;
    if (!parseNumber(words[0]) || readCell(words[0]).kind != Cell::Kind::Number) {
      throw DataError(
          lines.describe("the label " + inQuotes(words[0]) + " is not a finite number."));
    }
    entries.clear();
    for (const std::string_view word : std::span(words).subspan(1)) {
      if (!word.starts_with("qid:")) entries.push_back(readEntry(word, lines));
    }
    requireDistinct(entries, lines);
    countsFromZero |= !entries.empty() && entries[0].column == kFirstInput;
    table.addSparseRow(words[0], entries);
  }
  table.finishSparseRows(countsFromZero ? 0 : 1);
  preview(table);
}

}  // namespace bochner
