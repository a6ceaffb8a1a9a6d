#include "core/io/workbooks/workbook.h"

#include "core/base/text.h"
#include "core/io/formats/table_body.h"

namespace bochner {
namespace {

HeadRows headOf(const SheetGrid& grid, const ImportOptions& options) {
  HeadRows rows;
  std::vector<std::string_view> texts;
  for (Index k = 0; k < std::min(grid.size(), HeadRow::kMostRows) &&
                    (k < 5 || k * std::ssize(texts) < HeadRow::kEnoughCells);
       ++k) {
    grid.textsOf(k, texts);
    rows.emplace_back(grid.numberOf(k) + 1, texts, options);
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
  std::shared_ptr<SheetGrid> grid{};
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
                          ". Its " + counted(std::ssize(names), "sheet") + ": " + someOf(names) +
                          ".");
    return {*found, sheets[*found].cells()};
  }
  ChosenSheet best;
  Likeness bestLikeness = Likeness::Empty;
  for (Index k = 0; k < std::ssize(sheets) && bestLikeness != Likeness::Table; ++k) {
    if (sheets[k].hidden) continue;
    const std::shared_ptr<SheetGrid> grid = sheets[k].cells();
    const Likeness likeness = likenessToTable(headOf(*grid, builder.options()));
    if (likeness <= bestLikeness) continue;
    best = {k, grid};
    bestLikeness = likeness;
  }
  if (!best.grid) throw DataError(table.name + " has no sheet with cells in it.");
  if (sheets.size() > 1)
    builder.note("read the sheet " + inQuotes(names[best.position]) + ", of " + someOf(names) +
                 ". You can choose another" + pointingAt("sheet") + ".");
  return best;
}

}  // namespace

bool isWorkbook(const ZipFile& zip) {
  if (zip.has("xl/workbook.bin"))
    throw DataError(zip.name() +
                    " is a binary .xlsb workbook. Open it in a spreadsheet program, and save it as "
                    ".xlsx or CSV.");
  return xlsxFolder(zip) || zip.has("META-INF/manifest.xml") ||
         (zip.has("content.xml") && zip.has("mimetype"));
}

void readWorkbook(const ZipFile& zip, TableBuilder& builder, const Execution& execution) {
  ImportReport& report = builder.table().layout;
  report.format = Format::Workbook;
  const std::vector<Worksheet> sheets =
      xlsxFolder(zip) ? xlsxSheets(zip, execution) : odsSheets(zip, execution);
  for (const Worksheet& sheet : sheets) report.sheets.push_back(sheet.name);
  const auto [position, grid] = chooseSheet(sheets, builder);
  report.sheet = sheets[position].name;
  grid->fillMergedRows(execution);
  if (grid->formulasWithoutValue() > 0)
    builder.note(counted(grid->formulasWithoutValue(), "formula has", "formulas have") +
                 " no stored value, which counts as missing. A spreadsheet program stores them "
                 "when it saves the file.");

  TableLayout layout =
      findLayout(headOf(*grid, builder.options()), builder.options(), builder.training());
  std::vector<std::string_view> texts;
  if (grid->size() > 0) grid->textsOf(0, texts);
  layout.names.resize(texts.size());
  for (Index j = 0; layout.headerLine && j < std::ssize(texts); ++j) {
    if (layout.names[j].empty()) layout.names[j] = grid->mergedTextAt(*layout.headerLine - 1, j);
  }

  TableBody body(layout, builder);
  Index k = 0;
  builder.followProgress(
      [&k, rows = static_cast<double>(grid->size())] { return static_cast<double>(k + 1) / rows; });
  for (; k < grid->size(); ++k) {
    if (k % 1024 == 0) execution.checkStop();
    const Index line = grid->numberOf(k) + 1;
    if (line < layout.firstDataLine) continue;
    if (k > 0 && grid->numberOf(k - 1) + 2 < line) body.add({}, line - 1);
    grid->textsOf(k, texts);
    body.add(texts, line);
  }
  body.finish();
}

}  // namespace bochner
