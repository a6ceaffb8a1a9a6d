#include <QStringList>

#include "core/base/text.h"
#include "core/io/qt_text.h"
#include "core/io/record_splitter.h"
#include "core/io/table_layout.h"

namespace bochner {
namespace {

bool isSummaryWord(std::string_view field) {
  if (field.size() < 3 || field.size() > 12 || field[0] < 'A') return false;
  static const QStringList words{"total", "totals", "total:", "grand total",
                                 "sum",   "mean",   "average"};
  return words.contains(toQt(field), Qt::CaseInsensitive);
}

class Body {
 public:
  Body(const LineReader& lines, Table& table) : lines_(lines), table_(table) {}

  void add(Record fields) {
    if (isBlank(fields)) return;
    const Index width = table_.width();
    if (std::ssize(fields) < width || !isBlank(fields.subspan(width))) {
      if (!fields[0].starts_with('#') && !fields[0].starts_with("```")) refuseSize(fields);
      ++comments_;
      return;
    }
    // A row that starts like a sum is data after all if another follows it.
    if (!summary_.empty()) {
      const std::vector<std::string> held = std::exchange(summary_, {});
      table_.addRow(std::vector<std::string_view>(held.begin(), held.end()));
    }
    if (table_.rows() > 0 && table_.target() != 0 && isSummaryWord(fields[0]) &&
        !table_.column(0).hasWord(fields[0])) {
      summary_.assign(fields.begin(), fields.begin() + width);
    } else {
      table_.addRow(fields.first(width));
    }
  }

  void finish() {
    if (comments_ > 0) table_.note("skipped " + counted(comments_, "comment line") + ".");
    if (!summary_.empty())
      table_.note("left out the last row, " + inQuotes(summary_[0]) + ", as a summary.");
  }

 private:
  [[noreturn]] void refuseSize(Record fields) const {
    const Index size = std::ssize(fields);
    const std::string which =
        size < table_.width()
            ? "it ends before column " + inQuotes(table_.name(size))
            : "it goes on after column " + inQuotes(table_.name(table_.width() - 1));
    throw AmbiguousData(lines_.describe(
        which + ", with " + counted(size, "field") + " in place of " + formatCount(table_.width()) +
        ". Correct it, or choose another separator (--separator)."));
  }

  const LineReader& lines_;
  Table& table_;
  Index comments_ = 0;
  std::vector<std::string> summary_;
};

}  // namespace

void readDelimited(LineReader& lines, Table& table) {
  const TableLayout layout = findLayout(lines.head(), table.options());
  table.report().separator = layout.separator;
  table.report().namedColumns = layout.header;
  for (const std::string& note : layout.notes) table.note(note);
  if (layout.names.size() == 1 && !table.options().noTarget) {
    throw AmbiguousData(lines.name() +
                        " has only one column, but inputs and a target are needed. If "
                        "it has more, choose their separator (--separator).");
  }
  if (!layout.names.empty()) table.nameColumns(layout.names, std::ssize(layout.names) - 1);

  RecordSplitter splitter(layout.separator);
  Body body(lines, table);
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
    if (outcome != RecordSplitter::Outcome::Complete || isBlank(splitter.fields())) continue;
    if (table.width() == 0)
      throw DataError(lines.describe("the table starts too far down the file."));
    body.add(splitter.fields());
  }
  if (splitter.pendingBytes() > 0)
    throw DataError(lines.describe("a quotation mark is never closed.", recordLine));
  body.finish();
}

}  // namespace bochner
