#include <QRegularExpression>
#include <set>

#include "core/base/parse_number.h"
#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "core/io/workbooks/workbook.h"
#include "core/io/workbooks/xml_reader.h"

namespace bochner {
namespace {

/// A duration of ISO 8601, such as PT18H30M00S.
std::string durationText(std::string_view duration) {
  static const QRegularExpression parts(R"(^P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$)");
  const QRegularExpressionMatch match = parts.match(toQt(duration));
  const auto part = [&](int k) { return match.capturedView(k).toDouble(); };
  return match.hasMatch() ? clockText(part(1) + (part(2) + (part(3) + part(4) / 60) / 60) / 24)
                          : std::string(duration);
}

class ContentReader final : public XmlReader {
 public:
  ContentReader(std::vector<Worksheet>& sheets, const std::string& file)
      : sheets_(sheets), file_(file) {}

 private:
  void open(std::string_view element) override {
    // Comments and drawings have paragraphs, and even tables, that are not the sheet's.
    if (skippedDepth_ > 0 || (cell_ && element != "p" && !inParagraph_) || element == "shapes" ||
        element == "dde-links") {
      ++skippedDepth_;
    } else if (cell_) {
      openInCell(element);
    } else if (grid_ && (element == "table-cell" || element == "covered-table-cell")) {
      openCell(element == "table-cell");
    } else if (element == "table-row") {
      rows_ = {rows_.end(), wholeAttribute("number-rows-repeated", 1)};
      cells_.clear();
      column_ = 0;
    } else if (element == "table") {
      grid_ = std::make_shared<SheetGrid>(file_);
      rows_ = {};
      sheets_.push_back({std::string(attribute("name")),
                         hiddenStyles_.contains(attribute("style-name")),
                         [grid = grid_] { return grid; }});
    } else if (element == "style") {
      style_ = attribute("name");
    } else if (element == "table-properties" && attribute("display") == "false") {
      hiddenStyles_.insert(style_);
    }
  }

  void openCell(bool visible) {
    const std::string_view type = attribute("value-type", "office");
    repeats_ = wholeAttribute("number-columns-repeated", 1);
    const bool error = attribute("value-type", "calcext") == "error";
    isText_ = visible && !error && (type.empty() || type == "string");
    cell_ = visible && !error ? storedValue(type) : "";
    paragraphs_ = 0;
    if (type.empty() && !error && !attribute("formula").empty()) hasFormula_ = true;
    const Block spannedRows{rows_.begin, wholeAttribute("number-rows-spanned", 1)};
    const Block spannedColumns{column_, wholeAttribute("number-columns-spanned", 1)};
    if (spannedRows.size > 1 || spannedColumns.size > 1)
      grid_->addMerge({spannedRows, spannedColumns});
  }

  std::string storedValue(std::string_view type) const {
    const std::string_view value = attribute("value", "office");
    if (type == "percentage") return percentText(parseNumber(value).value_or(NAN));
    if (type == "date") return std::string(attribute("date-value"));
    if (type == "time") return durationText(attribute("time-value"));
    if (type == "boolean") return attribute("boolean-value") == "true" ? "TRUE" : "FALSE";
    return std::string(type == "string" ? "" : value);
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
    if (cell_ && isText_ && inParagraph_ && skippedDepth_ == 0) *cell_ += characters;
  }

  void close(std::string_view element) override {
    if (skippedDepth_ > 0) {
      --skippedDepth_;
    } else if (element == "p") {
      inParagraph_ = false;
    } else if (cell_ && (element == "table-cell" || element == "covered-table-cell")) {
      if (std::exchange(hasFormula_, false) && paragraphs_ == 0) grid_->countFormulaWithoutValue();
      if (!cell_->empty()) {
        if (column_ + repeats_ > SheetGrid::kMostColumns)
          refuseDamaged(file_, "a cell is out of place");
        cells_.resize(column_);
        cells_.insert(cells_.end(), repeats_, *cell_);
      }
      column_ += repeats_;
      cell_.reset();
    } else if (grid_ && element == "table-row") {
      grid_->addRows(rows_, cells_);
    }
  }

  std::vector<Worksheet>& sheets_;
  const std::string& file_;
  std::set<std::string, std::less<>> hiddenStyles_;
  std::string style_;
  std::shared_ptr<SheetGrid> grid_;
  std::vector<std::string> cells_;
  std::optional<std::string> cell_;  ///< The one that is open.
  Block rows_;
  Index column_ = 0;
  Index repeats_ = 1;
  Index paragraphs_ = 0;
  Index skippedDepth_ = 0;
  bool isText_ = false;
  bool hasFormula_ = false;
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
  ContentReader(sheets, zip.name()).read(zip, "content.xml", execution);
  return sheets;
}

}  // namespace bochner
