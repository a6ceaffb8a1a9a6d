#include <QRegularExpression>
#include <set>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "core/io/workbooks/workbook.h"
#include "core/io/workbooks/xml_reader.h"

namespace bochner {
namespace {

/// A duration of ISO 8601, such as PT18H30M00S. Any other text stays text.
SheetCell odsDuration(std::string_view duration) {
  static const QRegularExpression parts(
      R"(^(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$)");
  const QRegularExpressionMatch match = parts.match(toQt(duration));
  if (!match.hasMatch()) return {std::string(duration)};
  const auto part = [&](int k) { return match.capturedView(k).toDouble(); };
  const double seconds = 60 * (60 * (24 * part(2) + part(3)) + part(4)) + part(5);
  return SheetCell::duration(match.capturedLength(1) > 0 ? -seconds : seconds);
}

/// Excel saves an error as the number 0, and only the text that is shown says what it is.
bool showsAnError(std::string_view shown) {
  return shown.size() > 1 && shown[0] == '#' && shown[1] != '#' && shown[1] != ' ' &&
         !isDigit(shown[1]);
}

/// Comments, drawings and the reading above a word have text that is not the cell's.
bool isAside(std::string_view element) {
  return element == "annotation" || element == "note" || element == "ruby-text" ||
         element == "frame" || element == "shapes" || element == "dde-links";
}

class ContentReader final : public XmlReader {
 public:
  ContentReader(std::vector<Worksheet>& sheets, const std::string& file, const Execution& execution)
      : sheets_(sheets), file_(file), execution_(execution) {}

 private:
  void open(std::string_view element) override {
    if (skippedDepth_ > 0 || isAside(element) || (cell_ && element != "p" && !inParagraph_)) {
      ++skippedDepth_;
    } else if (cell_) {
      openInCell(element);
    } else if (grid_ && (element == "table-cell" || element == "covered-table-cell")) {
      openCell(element == "table-cell");
    } else if (element == "table-row") {
      rows_ = {rows_.end(), wholeAttribute("number-rows-repeated", 1)};
      cells_.clear();
      column_ = 0;
      rowIsHidden_ = isHidden();
    } else if (grid_ && element == "table-column") {
      const Block columns{column_, wholeAttribute("number-columns-repeated", 1)};
      if (isHidden()) grid_->hideColumns(columns);
      column_ = columns.end();
    } else if (element == "table") {
      column_ = 0;
      grid_ = std::make_shared<SheetGrid>(file_);
      rows_ = {};
      const auto cells = [grid = grid_, &execution = execution_] {
        grid->finish(execution);
        return grid;
      };
      sheets_.push_back(
          {std::string(attribute("name")), hiddenStyles_.contains(attribute("style-name")), cells});
    } else if (element == "style") {
      style_ = attribute("name");
    } else if (element == "table-properties" && attribute("display") == "false") {
      hiddenStyles_.insert(style_);
    }
  }

  bool isHidden() const {
    return hasAttribute("visibility", "collapse") || hasAttribute("visibility", "filter");
  }

  void openCell(bool visible) {
    const std::string_view type = attribute("value-type");
    repeats_ = wholeAttribute("number-columns-repeated", 1);
    cell_ = visible ? storedValue(type) : SheetCell();
    isVisible_ = visible;
    isError_ = hasAttribute("value-type", "error");
    lacksValue_ = type.empty() && !attribute("formula").empty();
    shown_.clear();
    paragraphs_ = 0;
    const Block spannedRows{rows_.begin, wholeAttribute("number-rows-spanned", 1)};
    const Block spannedColumns{column_, wholeAttribute("number-columns-spanned", 1)};
    if (spannedRows.size > 1 || spannedColumns.size > 1)
      grid_->addMerge({spannedRows, spannedColumns});
  }

  /// It is empty for a cell whose value is its paragraphs.
  SheetCell storedValue(std::string_view type) const {
    if (type == "date") return SheetCell::isoDate(attribute("date-value"));
    if (type == "time") return odsDuration(attribute("time-value"));
    if (type == "boolean") return {isTrue("boolean-value") ? "TRUE" : "FALSE"};
    if (type.empty() || type == "string") return {std::string(attribute("string-value"))};
    return SheetCell::number(attribute("value"), type == "percentage");
  }

  void closeCell(SheetCell cell) {
    if (lacksValue_ && paragraphs_ == 0) grid_->countFormulaWithoutValue();
    const bool isZero = cell.stored.type != StoredCell::Type::Text && cell.stored.value == 0;
    if (isError_ || (isZero && showsAnError(shown_))) {
      cell = SheetCell::error(shown_);
    } else if (isZero ? shown_ == "FALSE" : cell.stored.value == 1 && shown_ == "TRUE") {
      // LibreOffice saves the truth values of an xlsx file as numbers.
      cell = {shown_, {StoredCell::Type::Truth, cell.stored.value}};
    } else if (cell.isEmpty()) {
      cell = {shown_};
    }
    if (isVisible_ && !cell.isEmpty()) {
      if (column_ + repeats_ > SheetGrid::kMostColumns)
        refuseDamaged(file_, "a cell is out of place");
      cells_.resize(column_);
      cells_.insert(cells_.end(), repeats_, cell);
    }
    column_ += repeats_;
  }

  void openInCell(std::string_view element) {
    constexpr Index kMostSpaces = 100;
    if (element == "p") {
      inParagraph_ = true;
      if (paragraphs_++ > 0) text("\n");
    }
    if (element == "s") text(std::string(std::min(wholeAttribute("c", 1), kMostSpaces), ' '));
    if (element == "tab") text("\t");
    if (element == "line-break") text("\n");
  }

  void text(std::string_view characters) override {
    if (cell_ && inParagraph_ && skippedDepth_ == 0) shown_ += characters;
  }

  void close(std::string_view element) override {
    if (skippedDepth_ > 0) {
      --skippedDepth_;
    } else if (element == "p") {
      inParagraph_ = false;
    } else if (cell_ && (element == "table-cell" || element == "covered-table-cell")) {
      closeCell(std::move(*cell_));
      cell_.reset();
    } else if (grid_ && element == "table-row") {
      grid_->addRows(rows_, cells_, rowIsHidden_);
    }
  }

  std::vector<Worksheet>& sheets_;
  const std::string& file_;
  const Execution& execution_;
  std::set<std::string, std::less<>> hiddenStyles_;
  std::string style_;
  std::shared_ptr<SheetGrid> grid_;
  std::vector<SheetCell> cells_;
  std::optional<SheetCell> cell_;  ///< The cell that is open.
  std::string shown_;              ///< Its paragraphs so far.
  Block rows_;
  Index column_ = 0;
  Index repeats_ = 1;
  Index paragraphs_ = 0;
  Index skippedDepth_ = 0;
  bool rowIsHidden_ = false;
  bool isVisible_ = false;
  bool isError_ = false;
  bool lacksValue_ = false;
  bool inParagraph_ = false;
};

}  // namespace

std::vector<Worksheet> odsSheets(const ZipFile& zip, const Execution& execution) {
  const std::string manifest = "META-INF/manifest.xml";
  if (zip.has(manifest) &&
      zip.content(manifest, execution.quiet()).find("encryption-data") != std::string::npos)
    throw DataError(
        zip.name() +
        " is encrypted. Open it in a spreadsheet program, and save it without a password.");
  std::vector<Worksheet> sheets;
  ContentReader(sheets, zip.name(), execution).read(zip, "content.xml", execution);
  return sheets;
}

}  // namespace bochner
