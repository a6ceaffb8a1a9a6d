#include <utility>

#include "core/base/text.h"
#include "core/io/formats/formats.h"
#include "core/io/formats/record_splitter.h"
#include "core/io/formats/table_body.h"

namespace bochner {
namespace {

HeadRows splitHead(const std::vector<std::string_view>& head, char separator,
                   const ImportOptions& options) {
  RecordSplitter splitter(separator);
  HeadRows rows;
  Index cells = 0;
  for (Index i = 0, start = 0;
       i < std::ssize(head) && (cells < HeadRow::kEnoughCells || rows.size() < 5); ++i) {
    const RecordSplitter::Outcome outcome = splitter.add(head[i]);
    if (outcome == RecordSplitter::Outcome::Unfinished) continue;
    const Index line = std::exchange(start, i + 1) + 1;
    if (outcome == RecordSplitter::Outcome::BrokenQuotes) {
      rows.emplace_back(line, std::array<std::string_view, 1>{"\""}, options);
    } else if (!isBlank(splitter.fields())) {
      cells += rows.emplace_back(line, splitter.fields(), options).size();
    }
  }
  return rows;
}

/// The right separator gives rows of one size, with many numbers and few other separators in them.
double plausibility(const HeadRows& rows, char separator) {
  const Index size = usualSize(rows);
  if (size < 2) return 0;
  double score = 0;
  for (const HeadRow& row : rows) {
    if (row.size() != size) continue;
    for (Index j = 0; j < size; ++j) {
      const std::size_t other = row.fields[j].find_first_of(",;\t");
      const bool uncut = other != std::string::npos && row.fields[j][other] != separator;
      score += row.cells[j].numeric() ? 2 : uncut ? 0.1 : 1;
    }
  }
  return (separator == ' ' ? 0.7 : 1) * score / static_cast<double>(size * std::ssize(rows));
}

/// Rows to predict may have one column, in which a space or a decimal comma is no separator.
bool isLoneInput(const std::vector<std::string_view>& head, const ImportReport& training) {
  const auto isInput = std::mem_fn(&ColumnReport::isInput);
  if (head.empty() || std::count_if(training.columns.begin(), training.columns.end(), isInput) != 1)
    return false;
  const std::string_view first = trimmed(head[0]);
  const bool decimalCommas = training.provenDecimalMarks[static_cast<int>(DecimalMark::Comma)];
  return first == std::find_if(training.columns.begin(), training.columns.end(), isInput)->name ||
         (decimalCommas && readNumberWithUnit(first));
}

char findSeparator(const std::vector<std::string_view>& head, const TableBuilder& builder) {
  if (builder.options().separator) return *builder.options().separator;
  if (builder.training() != nullptr && isLoneInput(head, *builder.training())) return '\t';
  char best = ',';
  double bestScore = 0;
  for (const Separator& candidate : kSeparators) {
    const double score =
        plausibility(splitHead(head, candidate.character, builder.options()), candidate.character);
    if (score <= bestScore) continue;
    best = candidate.character;
    bestScore = score;
  }
  return best;
}

}  // namespace

void readDelimited(LineReader& lines, TableBuilder& builder, const LayoutChoice& layoutOf) {
  const std::vector<std::string_view> head = lines.head();
  const char separator = findSeparator(head, builder);
  builder.table().layout.separator = separator;
  const TableLayout layout = layoutOf(splitHead(head, separator, builder.options()));

  RecordSplitter splitter(separator);
  TableBody body(layout, builder);
  Index recordLine = 0;
  while (const std::optional<std::string_view> line = lines.next()) {
    if (lines.lineNumber() < layout.firstDataLine) continue;
    if (splitter.pendingBytes() == 0) recordLine = lines.lineNumber();
    const RecordSplitter::Outcome outcome = splitter.add(*line);
    if (outcome == RecordSplitter::Outcome::BrokenQuotes) {
      throw DataError(
          lines.describe("a quotation mark is out of place or never closed.", recordLine));
    }
    if (splitter.pendingBytes() > limits::kLineBytes) break;
    if (outcome == RecordSplitter::Outcome::Complete)
      body.add(splitter.fields(), recordLine, splitter.details());
  }
  if (splitter.pendingBytes() > 0)
    throw DataError(lines.describe("a quotation mark is never closed.", recordLine));
  body.finish();
}

}  // namespace bochner
