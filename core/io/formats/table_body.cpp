#include "core/io/formats/table_body.h"

#include "core/base/text.h"
#include "core/io/formats/summary_row.h"

namespace bochner {

TableBody::HeldRecord::HeldRecord(Record given, Index onLine, FieldDetails givenDetails,
                                  bool mayBeSummary)
    : details(givenDetails.begin(), givenDetails.end()), line(onLine), summary(mayBeSummary) {
  for (const std::string_view field : given) fields.emplace_back(texts.emplace_back(field));
  for (FieldDetail& detail : details) detail.spelling = texts.emplace_back(detail.spelling);
}

TableBody::TableBody(const TableLayout& layout, TableBuilder& builder)
    : layout_(layout), builder_(builder), table_(builder.table()), marks_(builder.options()) {
  Table& table = builder.table();
  table.layout.namedColumns = layout.headerLine.has_value();
  table.layout.padsShortRows = layout.padsShortRows;
  table.declared = layout.declared;
  for (const Message& note : layout.notes) builder.note(note);
  builder.nameColumns(layout.names);
}

void TableBody::add(Record fields, Index line, FieldDetails details) {
  constexpr std::size_t kMostHeld = 200;
  if (line > layout_.lastDataLine.value_or(line)) return;
  if (isBlank(fields)) {
    afterGap_ = true;
    return;
  }
  if (table_.width() == 0)
    throw DataError(table_.describe("the table starts too far down the file.", line));
  if (!fits(fields) && (fields[0].starts_with('#') || fields[0].starts_with("```"))) {
    ++comments_;
    return;
  }
  if (!layout_.lastDataLine && table_.rows() > 0 && held_.size() < kMostHeld) {
    const bool summary = looksLikeSummary(fields);
    if (summary || looksLikeNote(fields)) {
      held_.emplace_back(fields, line, details, summary).afterGap = afterGap_;
      return;
    }
  }
  while (!held_.empty()) addFirstHeld();
  afterGap_ = false;
  addData(fields, line, details);
}

void TableBody::finish() {
  if (comments_ > 0) builder_.note("skipped " + counted(comments_, "comment line") + ".");
  while (!held_.empty() && isDataAfterAll(held_[0])) addFirstHeld();
  if (held_.empty()) return;
  const std::vector<std::string> first(held_[0].fields.begin(), held_[0].fields.end());
  builder_.note("left out " + counted(std::ssize(held_), "row") + " at the end as " +
                (held_[0].summary ? "a summary" : "notes") + ", from " +
                inQuotes(trimmed(join(first, " "))) + ".");
}

void TableBody::addFirstHeld() {
  addData(held_[0].fields, held_[0].line, held_[0].details);
  held_.pop_front();
}

/// A person may be called Max, so a summary is known by its numbers.
bool TableBody::isDataAfterAll(const HeldRecord& record) {
  builder_.addWaitingRows();
  if (record.summary)
    return layout_.keepsSummaries || canBePredicted(record.fields) ||
           !summarises(record.fields, table_);
  // A row to predict may have nothing but its name, if no note stands beside it.
  return !record.afterGap && std::ranges::all_of(held_, [this](const HeldRecord& held) {
    return held.afterGap || (canBePredicted(held.fields) && resemblesData(held.fields));
  });
}

/// Each of its cells has at most one word more than the cells above it, and none is a caption.
bool TableBody::resemblesData(Record fields) const {
  const auto wordsIn = [](std::string_view text) {
    return text.empty() || readPlainNumber(text) ? 0 : 1 + std::ranges::count(text, ' ');
  };
  for (Index j = 0; j < std::min(table_.width(), std::ssize(fields)); ++j) {
    Index most = 0;
    for (Index row = 0; !fields[j].empty() && row < std::min(table_.rows(), HeadRow::kMostRows);
         ++row)
      most = std::max<Index>(most, wordsIn(table_.columns[j].textSoFarAt(row)));
    if (wordsIn(fields[j]) > (most == 0 ? 0 : most + 1) || fields[j].ends_with(':') ||
        fields[j].find(": ") != std::string_view::npos)
      return false;
  }
  return true;
}

/// A file to predict keeps a row that starts with a word, unless the model needs a number there.
bool TableBody::canBePredicted(Record fields) const {
  const ImportReport* training = builder_.training();
  if (training == nullptr || !builder_.options().noTarget || !fits(fields)) return false;
  const auto first = std::ranges::find_if(training->columns, [&](const ColumnReport& column) {
    return !table_.layout.namedColumns || column.name == table_.nameOf(0);
  });
  return fields[0].empty() || first == training->columns.end() || first->role != ColumnRole::Number;
}

bool TableBody::fits(Record fields) const {
  return std::ssize(fields) < table_.width() ? layout_.padsShortRows
                                             : isBlank(fields.subspan(table_.width()));
}

/// It starts with a word such as "Mean", is a spreadsheet's sum under the last column alone, or is
/// the first row to have no name.
bool TableBody::looksLikeSummary(Record fields) const {
  const Index width = table_.width();
  if (width > 2 && std::ssize(fields) >= width && isBlank(fields.first(width - 1)))
    return readCell(fields[width - 1]).numeric();
  if (fields[0].empty()) {
    return !hasUnnamedRow_ && !layout_.keepsSummaries && fits(fields) &&
           std::ranges::any_of(fields,
                               [](std::string_view field) { return readCell(field).numeric(); });
  }
  return namesAStatistic(fields[0]) && fits(fields) && !table_.columns[0].hasText(fields[0]);
}

/// Words where numbers belong: one cell of them or, after a gap or another note, a few.
bool TableBody::looksLikeNote(Record fields) const {
  const bool apart = afterGap_ || !held_.empty();
  const Index width = table_.width();
  const bool whole = std::ssize(fields) >= width && !fields[width - 1].empty();
  if ((whole && !apart) || width < 2) return false;

  std::vector<std::string_view> filled;
  for (const std::string_view field : fields) {
    if (!field.empty()) filled.push_back(field);
    if (filled.size() > 1 && !apart) return false;
  }
  const auto isWord = [this](std::string_view field) {
    return kindUnder(marks_, field, readCell(field)) == Cell::Kind::Word;
  };
  if (filled[0].ends_with(':')) return std::ssize(filled) <= 2;
  if (table_.columns[0].hasText(fields[0]) && !marks_.has(fields[0]) && fits(fields)) return false;
  const bool isRule =
      filled[0].size() > 3 && filled[0].find_first_not_of("_-=*") == std::string_view::npos;
  if (filled.size() == 1)
    return isRule || (isWord(filled[0]) && (layout_.hasNumbers || !fits(fields)));
  // A note with commas in it may be cut into any number of fields.
  const Index words = std::count_if(filled.begin(), filled.end(), isWord);
  if (!fits(fields)) return 2 * words >= std::ssize(filled);
  const bool few = std::ssize(filled) <= std::max<Index>(2, width / 2);
  return layout_.hasNumbers && few && words > 0 &&
         std::none_of(filled.begin(), filled.end(), readPlainNumber);
}

void TableBody::addData(Record fields, Index line, FieldDetails details) {
  if (!fits(fields)) refuseSize(fields, line);
  hasUnnamedRow_ |= fields[0].empty();
  if (std::ssize(fields) < table_.width()) {
    padded_.assign(fields.begin(), fields.end());
    padded_.resize(table_.width());
    fields = padded_;
  }
  builder_.addRow(fields.first(table_.width()), line, details);
}

void TableBody::refuseSize(Record fields, Index line) const {
  const Index size = std::ssize(fields);
  const std::string which =
      size < table_.width()
          ? "it ends before column " + inQuotes(table_.nameOf(size))
          : "it goes on after column " + inQuotes(table_.nameOf(table_.width() - 1));
  throw AmbiguousData(table_.describe(
      which + ", with " + counted(size, "field") + " in place of " + formatCount(table_.width()) +
          ". Correct it, or choose another separator" + pointingAt("separator") + ".",
      line));
}

}  // namespace bochner
