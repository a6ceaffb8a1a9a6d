#include "core/io/workbooks/workbook.h"

#include "core/base/text.h"
#include "core/io/formats/table_body.h"

namespace bochner {
namespace {

HeadRows headOf(const SheetGrid& grid, const ImportOptions& options) {
  HeadRows rows;
  std::vector<std::string_view> texts;
  std::vector<FieldDetail> details;
  for (Index k = 0; k < std::min(grid.size(), HeadRow::kMostRows) &&
                    (k < 5 || k * std::ssize(texts) < HeadRow::kEnoughCells);
       ++k) {
    grid.readRow(k, texts, details);
    HeadRow& row = rows.emplace_back(grid.numberOf(k) + 1, texts, options);
    for (const FieldDetail& detail : details) {
      if (detail.stored.type == StoredCell::Type::Error) row.cells[detail.column] = readCell({});
    }
  }
  return rows;
}

enum class Likeness { Empty, Notes, SmallTable, Table };

/// As in a list of notes or of contents: a sentence, and at most two cells beside it.
bool isProse(const HeadRow& row) {
  constexpr std::size_t kSentence = 40;
  return row.numbers() < 2 && row.filled() <= 3 &&
         std::any_of(row.fields.begin(), row.fields.end(),
                     [](const std::string& field) { return field.size() > kSentence; });
}

/// A cover sheet has few rows with several cells, and few numbers in them.
Likeness likenessToTable(const HeadRows& rows) {
  constexpr Index kFewestRows = 8;
  constexpr Index kFewestRowsOfWords = 30;
  Index wide = 0;
  Index numeric = 0;
  for (const HeadRow& row : rows) {
    if (row.filled() < 2 || isProse(row)) continue;
    ++wide;
    numeric += row.numbers() > 0 ? 1 : 0;
  }
  if ((numeric >= kFewestRows && 2 * numeric >= wide) || wide >= kFewestRowsOfWords)
    return Likeness::Table;
  return numeric >= 2 && 2 * numeric >= wide ? Likeness::SmallTable
         : rows.empty()                      ? Likeness::Empty
                                             : Likeness::Notes;
}

struct ChosenSheet {
  Index position = 0;
  std::shared_ptr<const SheetGrid> grid{};
};

ChosenSheet chooseSheet(const std::vector<Worksheet>& sheets, TableBuilder& builder) {
  const Table& table = builder.table();
  const std::vector<std::string>& names = table.layout.sheets;
  // A second file with one sheet need not call it what the training file does.
  const std::optional<std::string>& wanted = builder.options().sheet;
  if (wanted && (sheets.size() > 1 || builder.training() == nullptr)) {
    const auto found = findByNameOrNumber(*wanted, std::ssize(names),
                                          [&](Index k) -> const std::string& { return names[k]; });
    if (!found)
      throw SettingsError(table.name + " has no sheet " + inQuotes(*wanted) + pointingAt("sheet") +
                          ". Its " + counted(std::ssize(names), "sheet") + ": " +
                          quotedList(names) + ".");
    return {*found, sheets[*found].cells()};
  }
  ChosenSheet best;
  Likeness bestLikeness = Likeness::Empty;
  for (Index k = 0; k < std::ssize(sheets) && bestLikeness != Likeness::Table; ++k) {
    if (sheets[k].hidden) continue;
    const std::shared_ptr<const SheetGrid> grid = sheets[k].cells();
    const Likeness likeness = likenessToTable(headOf(*grid, builder.options()));
    if (likeness <= bestLikeness) continue;
    best = {k, grid};
    bestLikeness = likeness;
  }
  if (!best.grid) throw DataError(table.name + " has no sheet with cells in it.");
  if (sheets.size() > 1)
    builder.note("read the sheet " + inQuotes(names[best.position]) + ", of " + quotedList(names) +
                 ". You can choose another" + pointingAt("sheet") + ".");
  return best;
}

}  // namespace

bool isWorkbook(const ZipFile& zip) {
  if (zip.has("xl/workbook.bin"))
    throw DataError(zip.name() +
                    " is a binary .xlsb workbook. Open it in a spreadsheet program, and save it as "
                    ".xlsx or CSV.");
  return xlsxWorkbookPart(zip) || zip.has("META-INF/manifest.xml") ||
         (zip.has("content.xml") && zip.has("mimetype"));
}

void readWorkbook(const ZipFile& zip, TableBuilder& builder, const LayoutChoice& layoutOf,
                  const Execution& execution) {
  ImportReport& report = builder.table().layout;
  report.format = Format::Workbook;
  const std::vector<Worksheet> sheets =
      xlsxWorkbookPart(zip) ? xlsxSheets(zip, execution) : odsSheets(zip, execution);
  for (const Worksheet& sheet : sheets) report.sheets.push_back(sheet.name);
  const auto [position, grid] = chooseSheet(sheets, builder);
  report.sheet = sheets[position].name;
  if (grid->formulasWithoutValue() > 0)
    builder.note(counted(grid->formulasWithoutValue(), "formula has", "formulas have") +
                 " no stored value, which counts as missing. A spreadsheet program stores them "
                 "when it saves the file.");

  TableLayout layout = layoutOf(headOf(*grid, builder.options()));
  layout.names.resize(grid->width());
  for (Index j = 0; j < grid->width(); ++j) {
    if (layout.headerLine && layout.names[j].empty())
      layout.names[j] = grid->mergedTextAt(*layout.headerLine - 1, j);
    if (grid->hidesColumn(j)) layout.declared.hidden.insert(j);
  }

  std::vector<std::string_view> texts;
  std::vector<FieldDetail> details;
  Index hiddenRows = 0;
  TableBody body(layout, builder);
  Index k = 0;
  builder.followProgress(
      [&k, rows = static_cast<double>(grid->size())] { return static_cast<double>(k + 1) / rows; });
  for (; k < grid->size(); ++k) {
    if (k % 1024 == 0) execution.checkStop();
    const Index line = grid->numberOf(k) + 1;
    if (line < layout.firstDataLine) continue;
    if (k > 0 && grid->numberOf(k - 1) + 2 < line) body.add({}, line - 1);
    grid->readRow(k, texts, details);
    body.add(texts, line, details);
    hiddenRows += grid->hidesRow(k) ? 1 : 0;
  }
  body.finish();
  if (hiddenRows > 0)
    builder.note("read " + counted(hiddenRows, "row") + " that the sheet hides or filters out.");
}

}  // namespace bochner
