#include "core/io/formats/table_body.h"

#include <QRegularExpression>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"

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

}  // namespace

TableBody::TableBody(const TableLayout& layout, TableBuilder& builder)
    : layout_(layout), builder_(builder), table_(builder.table()), marks_(builder.options()) {
  Table& table = builder.table();
  table.layout.namedColumns = layout.headerLine.has_value();
  for (const Message& note : layout.notes) builder.note(note);
  builder.nameColumns(layout.names);
  table.declaredTarget = layout.target;
  table.declaredUnused = layout.unused;
  for (const Index j : layout.wordsOnly) table.columns[j].holdWordsOnly();
}

void TableBody::add(Record fields, Index line, std::span<const Index> quoted) {
  constexpr std::size_t kMostHeld = 200;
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
  if (table_.rows() > 0 && held_.size() < kMostHeld) {
    const bool summary = looksLikeSummary(fields);
    if (summary || looksLikeNote(fields))
      return held_.push_back({{fields.begin(), fields.end()}, line, summary});
  }
  for (const HeldRecord& held : held_)
    addData(std::vector<std::string_view>(held.fields.begin(), held.fields.end()), held.line, {});
  held_.clear();
  afterGap_ = false;
  addData(fields, line, quoted);
}

void TableBody::finish() {
  if (comments_ > 0) builder_.note("skipped " + counted(comments_, "comment line") + ".");
  if (held_.empty()) return;
  builder_.note("left out " + counted(std::ssize(held_), "row") + " at the end as " +
                (held_[0].summary ? "a summary" : "notes") + ", from " +
                inQuotes(trimmed(join(held_[0].fields, " "))) + ".");
}

bool TableBody::fits(Record fields) const {
  return std::ssize(fields) < table_.width() ? layout_.padsShortRows
                                             : isBlank(fields.subspan(table_.width()));
}

/// It starts with a word such as "Mean", or is a spreadsheet's sum under the last column alone.
bool TableBody::looksLikeSummary(Record fields) const {
  const Index width = table_.width();
  const ImportOptions& options = builder_.options();
  if (width > 2 && std::ssize(fields) >= width && isBlank(fields.first(width - 1)))
    return !options.noTarget && readCell(fields[width - 1], marks_, options.rules).numeric();
  return isSummaryWord(fields[0]) && fits(fields) && !table_.columns[0].hasText(fields[0]) &&
         !(options.target && table_.findColumn(*options.target) == 0);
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
    return readCell(field, marks_, builder_.options().rules).kind == Cell::Kind::Word;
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

void TableBody::addData(Record fields, Index line, std::span<const Index> quoted) {
  if (!fits(fields)) refuseSize(fields, line);
  if (std::ssize(fields) < table_.width()) {
    padded_.assign(fields.begin(), fields.end());
    padded_.resize(table_.width());
    fields = padded_;
  }
  // R and others quote the word NA, and leave the missing value bare.
  literal_.clear();
  for (const Index j : marks_.allowPlaceholders() ? quoted : std::span<const Index>()) {
    if (std::isalpha(static_cast<unsigned char>(fields[j][0])) != 0 && marks_.has(fields[j]))
      literal_.push_back(j);
  }
  builder_.addRow(fields.first(table_.width()), line, literal_);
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
