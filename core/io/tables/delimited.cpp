#include <QRegularExpression>
#include <QStringList>

#include "core/base/text.h"
#include "core/data/outcome.h"
#include "core/io/files/qt_text.h"
#include "core/io/tables/record_splitter.h"
#include "core/io/tables/table_layout.h"

namespace bochner {
namespace {

bool isSummaryWord(std::string_view field) {
  if (field.size() < 2 || field.size() > 18 || field[0] < 'A') return false;
  static const QRegularExpression summary(
      R"(^((grand )?totals?|sum|mean|average|avg|median|min(imum)?|max(imum)?|count|variance|)"
      R"(sd|std?\.? ?dev\.?|std|standard deviation):?$)",
      QRegularExpression::CaseInsensitiveOption);
  return summary.match(toQt(field)).hasMatch();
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
    if (looksLikeSummary(fields.first(width))) {
      summaries_.emplace_back(fields.begin(), fields.begin() + width);
      return;
    }
    // Such rows are data after all if data follows them.
    for (const std::vector<std::string>& held : summaries_) {
      table_.addRow(std::vector<std::string_view>(held.begin(), held.end()));
    }
    summaries_.clear();
    table_.addRow(fields.first(width));
  }

  void finish() {
    if (comments_ > 0) table_.note("skipped " + counted(comments_, "comment line") + ".");
    if (!summaries_.empty()) {
      table_.note("left out " + counted(std::ssize(summaries_), "row") +
                  " at the end as a summary, from " + inQuotes(join(summaries_[0], " ")) + ".");
    }
  }

 private:
  /// It starts with a word such as "Mean", or is a spreadsheet's sum under the target alone.
  bool looksLikeSummary(Record fields) const {
    constexpr std::size_t kMostRows = 10;
    if (table_.rows() == 0 || table_.target() == 0 || summaries_.size() == kMostRows) return false;
    if (fields.size() > 2 && isBlank(fields.first(fields.size() - 1)))
      return table_.target() && readCell(fields.back()).numeric();
    return !table_.column(0).hasWord(fields[0]) && isSummaryWord(fields[0]);
  }
  [[noreturn]] void refuseSize(Record fields) const {
    const Index size = std::ssize(fields);
    const std::string which =
        size < table_.width()
            ? "it ends before column " + inQuotes(table_.name(size))
            : "it goes on after column " + inQuotes(table_.name(table_.width() - 1));
    throw AmbiguousData(lines_.describe(
        which + ", with " + counted(size, "field") + " in place of " + formatCount(table_.width()) +
        ". Correct it, or choose another separator" + pointingAt("separator") + "."));
  }

  const LineReader& lines_;
  Table& table_;
  Index comments_ = 0;
  std::vector<std::vector<std::string>> summaries_;
};

}  // namespace

void readDelimited(LineReader& lines, Table& table) {
  const TableLayout layout = findLayout(lines.head(), table.options(), table.training());
  table.report().separator = layout.separator;
  table.report().namedColumns = layout.header;
  for (const Message& note : layout.notes) table.note(note);
  if (layout.names.size() == 1 && !table.options().noTarget) {
    throw AmbiguousData(lines.name() +
                        " has only one column, but inputs and a target are needed. If "
                        "it has more, choose their separator" +
                        pointingAt("separator") + ".");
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
