#include <QRegularExpression>
#include <QUrl>
#include <map>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "core/io/workbooks/number_format.h"
#include "core/io/workbooks/workbook.h"
#include "core/io/workbooks/xml_reader.h"

namespace bochner {
namespace {

/// What the sheets of a workbook share.
struct SharedParts {
  TextList strings;
  std::vector<Shown> styles;
  bool from1904 = false;
};

class StyleReader final : public XmlReader {
 public:
  explicit StyleReader(std::vector<Shown>& styles) : styles_(styles) {}

 private:
  void open(std::string_view element) override {
    const Index id = wholeAttribute("numFmtId", 0);
    if (element == "cellXfs") inCellFormats_ = true;
    if (element == "numFmt") custom_.emplace(id, shownByCode(attribute("formatCode")));
    if (element == "xf" && inCellFormats_)
      styles_.push_back(custom_.contains(id) ? custom_[id] : shownByBuiltIn(id));
  }
  void close(std::string_view element) override { inCellFormats_ &= element != "cellXfs"; }

  std::vector<Shown>& styles_;
  std::map<Index, Shown> custom_;
  bool inCellFormats_ = false;
};

/// Excel writes a character that XML cannot hold as _xHHHH_, and a line break as CR and LF.
std::string unescaped(std::string_view text) {
  if (text.find("_x") == std::string_view::npos) return std::string(text);
  static const QRegularExpression escape("_x([0-9A-Fa-f]{4})_");
  const QString escaped = toQt(text);
  QString plain;
  qsizetype copied = 0;
  for (const QRegularExpressionMatch& match : escape.globalMatch(escaped)) {
    plain += escaped.mid(copied, match.capturedStart() - copied);
    plain += QChar(match.capturedView(1).toUShort(nullptr, 16));
    copied = match.capturedEnd();
  }
  return plain.append(escaped.mid(copied)).remove('\r').toStdString();
}

/// Gathers the text of a value or of a string, which may be in several runs.
class ValueReader : public XmlReader {
 protected:
  void open(std::string_view element) override {
    // Some programs give an inline string a value as well, which comes first.
    if (element == "is") value_.clear();
    inPhonetics_ |= element == "rPh";
    inValue_ = !inPhonetics_ && (element == "v" || element == "t");
  }
  void close(std::string_view element) override {
    inPhonetics_ &= element != "rPh";
    inValue_ = false;
  }
  void text(std::string_view characters) override {
    if (inValue_) value_ += characters;
  }

  std::string value_;

 private:
  bool inValue_ = false;
  bool inPhonetics_ = false;
};

class StringReader final : public ValueReader {
 public:
  explicit StringReader(TextList& strings) : strings_(strings) {}

 private:
  void close(std::string_view element) override {
    ValueReader::close(element);
    if (element != "si") return;
    strings_.append(unescaped(value_));
    value_.clear();
  }

  TextList& strings_;
};

struct Address {
  Index row = -1;
  Index column = -1;
};

/// "B3" is row 2, column 1. A part that is missing or too large is −1.
Address addressOf(std::string_view text) {
  Index column = 0;
  for (; !text.empty() && text[0] >= 'A' && column <= SheetGrid::kMostColumns;
       text.remove_prefix(1))
    column = 26 * column + (text[0] & 0x1F);  // A letter's last five bits count from 1 in any case.
  return {wholeNumberIn(text, 0) - 1, column <= SheetGrid::kMostColumns ? column - 1 : -1};
}

class SheetReader final : public ValueReader {
 public:
  SheetReader(const SharedParts& shared, SheetGrid& grid, const std::string& file)
      : shared_(shared), grid_(grid), file_(file) {}

 private:
  void open(std::string_view element) override {
    ValueReader::open(element);
    if (element == "c") {
      openCell();
    } else if (element == "f") {
      formula_ = true;
    } else if (element == "row") {
      row_ = std::max<Index>(wholeAttribute("r", row_ + 2) - 1, 0);
      column_ = -1;
      rowIsHidden_ = isTrue("hidden");
    } else if (element == "col" && isTrue("hidden")) {
      const Index first = wholeAttribute("min", 0);
      grid_.hideColumns({first - 1, wholeAttribute("max", first) - first + 1});
    } else if (element == "mergeCell") {
      addMerge(attribute("ref"));
    }
  }

  void openCell() {
    const std::string_view reference = attribute("r");
    const Address address = reference.empty() ? Address{row_, column_ + 1} : addressOf(reference);
    if (address.column < 0 || address.column >= SheetGrid::kMostColumns)
      refuseDamaged(file_, "a cell is out of place");
    if (address.row >= 0 && address.row != row_) {
      endRow();
      row_ = address.row;
    }
    column_ = address.column;
    type_ = attribute("t");
    const Index style = wholeAttribute("s", 0);
    shown_ = style < std::ssize(shared_.styles) ? shared_.styles[style] : Shown::Number;
    value_.clear();
    formula_ = false;
  }

  void endRow() {
    const auto filled = std::span(cells_).first(std::exchange(filled_, 0));
    grid_.addRows({row_, 1}, filled, rowIsHidden_);
    for (SheetCell& cell : filled) cell.text.clear();
  }

  void close(std::string_view element) override {
    ValueReader::close(element);
    if (element == "c" && column_ >= 0) {
      if (formula_ && value_.empty() && type_ != "str") grid_.countFormulaWithoutValue();
      if (value_.empty()) return;
      cells_.resize(std::max(std::ssize(cells_), column_ + 1));
      cells_[column_] = closedCell();
      filled_ = std::max(filled_, column_ + 1);
    } else if (element == "row") {
      endRow();
    }
  }

  void addMerge(std::string_view range) {
    const Address first = addressOf(range.substr(0, range.find(':')));
    const Address last = addressOf(range.substr(range.find(':') + 1));
    if (first.row >= 0 && first.column >= 0)
      grid_.addMerge(
          {{first.row, last.row - first.row + 1}, {first.column, last.column - first.column + 1}});
  }

  SheetCell closedCell() const {
    if (type_.empty() || type_ == "n") return cellShownAs(shown_, value_, shared_.from1904);
    if (type_ == "s") {
      const Index position = wholeNumberIn(trimmed(value_), shared_.strings.size());
      if (position >= shared_.strings.size()) refuseDamaged(file_, "a cell's text is missing");
      return {std::string(shared_.strings[position])};
    }
    if (type_ == "b") return {value_ == "0" || value_ == "false" ? "FALSE" : "TRUE"};
    if (type_ == "d") return SheetCell::isoDate(value_);
    return type_ == "e" ? SheetCell::error(value_) : SheetCell{unescaped(value_)};
  }

  const SharedParts& shared_;
  SheetGrid& grid_;
  const std::string& file_;
  std::vector<SheetCell> cells_;
  std::string type_;
  Index filled_ = 0;
  Index row_ = -1;
  Index column_ = -1;
  Shown shown_ = Shown::Number;
  bool formula_ = false;
  bool rowIsHidden_ = false;
};

struct Relation {
  std::string id;
  std::string type;
  std::string part;
};

/// The relations of a part, or of the whole package if `part` is empty. Each target is a URI that
/// is relative to the part.
std::vector<Relation> relationsOf(const std::string& part, const ZipFile& zip) {
  const std::size_t name = part.rfind('/') + 1;
  const std::string list = part.substr(0, name) + "_rels/" + part.substr(name) + ".rels";
  std::vector<Relation> relations;
  if (!zip.has(list)) return relations;
  XmlElements([&](std::string_view, const XmlElements& relation) {
    const QUrl target(toQt(relation.attribute("Target")).replace('\\', '/'));
    const QUrl whole = QUrl::fromLocalFile('/' + toQt(part)).resolved(target);
    relations.push_back({std::string(relation.attribute("Id")),
                         std::string(relation.attribute("Type")),
                         whole.path().mid(1).toStdString()});
  }).read(zip, list, Execution());
  return relations;
}

}  // namespace

std::optional<std::string> xlsxWorkbookPart(const ZipFile& zip) {
  for (const char* usual : {"xl/workbook.xml", "workbook.xml"}) {
    if (zip.has(usual) && !relationsOf(usual, zip).empty()) return usual;
  }
  for (const Relation& relation : relationsOf("", zip)) {
    if (relation.type.ends_with("/officeDocument")) return relation.part;
  }
  return std::nullopt;
}

std::vector<Worksheet> xlsxSheets(const ZipFile& zip, const Execution& execution) {
  const std::string workbook = xlsxWorkbookPart(zip).value();
  const auto shared = std::make_shared<SharedParts>();
  std::map<std::string, std::string, std::less<>> sheetParts;
  for (const auto& [id, type, part] : relationsOf(workbook, zip)) {
    if (type.ends_with("/worksheet")) sheetParts.emplace(id, part);
    if (type.ends_with("/styles") && zip.has(part))
      StyleReader(shared->styles).read(zip, part, execution.quiet());
    if (type.ends_with("/sharedStrings") && zip.has(part))
      StringReader(shared->strings).read(zip, part, execution.quiet());
  }

  std::vector<Worksheet> sheets;
  XmlElements([&](std::string_view element, const XmlElements& book) {
    shared->from1904 |= book.isTrue("date1904");
    if (element != "sheet") return;
    // A sheet that is only a chart has no cells, but counts in the order.
    const auto found = sheetParts.find(book.attribute("id"));
    const auto cells = [&zip, &execution, shared,
                        part = found != sheetParts.end() ? found->second : ""] {
      auto grid = std::make_shared<SheetGrid>(zip.name());
      if (!part.empty()) SheetReader(*shared, *grid, zip.name()).read(zip, part, execution);
      grid->finish(execution);
      return grid;
    };
    const std::string_view state = book.attribute("state");
    sheets.push_back(
        {unescaped(book.attribute("name")), !state.empty() && state != "visible", cells});
  }).read(zip, workbook, execution);
  return sheets;
}

}  // namespace bochner
