#include <QRegularExpression>
#include <map>

#include "core/base/dates.h"
#include "core/base/parse_number.h"
#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "core/io/workbooks/workbook.h"
#include "core/io/workbooks/xml_reader.h"

namespace bochner {
namespace {

/// What a cell's number format shows it as.
enum class Shown { Number, Percentage, Date, Clock };

/// The built-in formats of ECMA-376, part 1, section 18.8.30.
Shown shownByBuiltIn(Index id) {
  const auto within = [id](Index low, Index high) { return low <= id && id <= high; };
  if (within(9, 10)) return Shown::Percentage;
  if (within(18, 21) || within(32, 35) || within(45, 47)) return Shown::Clock;
  return within(14, 22) || within(27, 36) || within(50, 58) ? Shown::Date : Shown::Number;
}

Shown shownByCode(std::string_view code) {
  // Quoted and escaped text, colours and locales say nothing; but [h] is a count of hours.
  static const QRegularExpression literal(R"("[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general)");
  const QString letters = toQt(code).toLower().remove(literal);
  if (letters.contains('%')) return Shown::Percentage;
  if (letters.contains('y') || letters.contains('d')) return Shown::Date;
  if (letters.contains('h') || letters.contains('s')) return Shown::Clock;
  return letters.contains('m') ? Shown::Date : Shown::Number;
}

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

/// Gathers the text of a value or of a string, which may be in several runs.
class ValueReader : public XmlReader {
 protected:
  void open(std::string_view element) override {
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

  /// Excel writes the carriage return of a line break as _x000D_.
  std::string plainString() const {
    return value_.find("_x000D_") == std::string::npos
               ? value_
               : toQt(value_).remove("_x000D_").toStdString();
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
    strings_.append(plainString());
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
  for (; !text.empty() && text[0] >= 'A' && text[0] <= 'Z' && column <= SheetGrid::kMostColumns;
       text.remove_prefix(1))
    column = 26 * column + (text[0] - 'A' + 1);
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
      const std::string_view address = attribute("r");
      column_ = address.empty() ? column_ + 1 : addressOf(address).column;
      if (column_ < 0 || column_ >= SheetGrid::kMostColumns)
        refuseDamaged(file_, "a cell is out of place");
      type_ = attribute("t");
      const Index style = wholeAttribute("s", 0);
      shown_ = style < std::ssize(shared_.styles) ? shared_.styles[style] : Shown::Number;
      value_.clear();
      formula_ = false;
    } else if (element == "f") {
      formula_ = true;
    } else if (element == "row") {
      row_ = std::max<Index>(wholeAttribute("r", row_ + 2) - 1, 0);
      column_ = -1;
    } else if (element == "mergeCell") {
      addMerge(attribute("ref"));
    }
  }

  void close(std::string_view element) override {
    ValueReader::close(element);
    if (element == "c" && column_ >= 0) {
      if (formula_ && value_.empty() && type_ != "str") grid_.countFormulaWithoutValue();
      if (value_.empty()) return;
      cells_.resize(std::max(std::ssize(cells_), column_ + 1));
      writeCell(cells_[column_]);
      filled_ = std::max(filled_, column_ + 1);
    } else if (element == "row") {
      const auto filled = std::span(cells_).first(std::exchange(filled_, 0));
      grid_.addRows({row_, 1}, filled);
      for (std::string& cell : filled) cell.clear();
    }
  }

  void addMerge(std::string_view range) {
    const Address first = addressOf(range.substr(0, range.find(':')));
    const Address last = addressOf(range.substr(range.find(':') + 1));
    if (first.row >= 0 && first.column >= 0)
      grid_.addMerge(
          {{first.row, last.row - first.row + 1}, {first.column, last.column - first.column + 1}});
  }

  void writeCell(std::string& cell) const {
    if (type_.empty() || type_ == "n") {
      shown_ == Shown::Number ? cell.assign(value_) : cell.assign(formattedNumber());
    } else if (type_ == "s") {
      const Index position = wholeNumberIn(trimmed(value_), shared_.strings.size());
      if (position >= shared_.strings.size()) refuseDamaged(file_, "a cell's text is missing");
      cell = shared_.strings[position];
    } else if (type_ == "b") {
      cell = value_ == "0" || value_ == "false" ? "FALSE" : "TRUE";
    } else if (type_ != "e") {
      cell = plainString();
    }
  }

  std::string formattedNumber() const {
    constexpr double kLastDay = 2'958'466;  // The end of 9999.
    const double value = parseNumber(value_).value_or(NAN);
    if (!std::isfinite(value)) return value_;
    if (shown_ == Shown::Percentage) return percentText(value);
    if (shown_ == Shown::Clock && value < 366) return clockText(value);
    if (value < 0 || value >= kLastDay) return value_;
    // Days count from the end of 1899, with a 29 February 1900 that never was; or from 1904.
    const double daysTo1970 = shared_.from1904 ? 24'107 : value < 61 ? 25'568 : 25'569;
    const std::string moment = momentText(86'400 * (value - daysTo1970));
    return moment.ends_with(" 00:00:00") ? moment.substr(0, moment.find(' ')) : moment;
  }

  const SharedParts& shared_;
  SheetGrid& grid_;
  const std::string& file_;
  std::vector<std::string> cells_;
  std::string type_;
  Index filled_ = 0;
  Index row_ = -1;
  Index column_ = -1;
  Shown shown_ = Shown::Number;
  bool formula_ = false;
};

}  // namespace

std::optional<std::string> xlsxFolder(const ZipFile& zip) {
  if (zip.has("xl/workbook.xml")) return "xl/";
  return zip.has("_rels/workbook.xml.rels") ? std::optional("") : std::nullopt;
}

std::vector<Worksheet> xlsxSheets(const ZipFile& zip, const Execution& execution) {
  const std::string folder = xlsxFolder(zip).value();
  const auto shared = std::make_shared<SharedParts>();
  std::map<std::string, std::string, std::less<>> sheetParts;
  XmlElements([&](std::string_view, const XmlElements& relation) {
    const std::string_view type = relation.attribute("Type");
    const std::string target(relation.attribute("Target"));
    const std::string part = target.starts_with('/') ? target.substr(1) : folder + target;
    if (type.ends_with("/worksheet")) sheetParts.emplace(relation.attribute("Id"), part);
    if (type.ends_with("/styles") && zip.has(part))
      StyleReader(shared->styles).read(zip, part, execution.quiet());
    if (type.ends_with("/sharedStrings") && zip.has(part))
      StringReader(shared->strings).read(zip, part, execution.quiet());
  }).read(zip, folder + "_rels/workbook.xml.rels", execution);

  std::vector<Worksheet> sheets;
  XmlElements([&](std::string_view element, const XmlElements& book) {
    const std::string_view from1904 = book.attribute("date1904");
    shared->from1904 |= from1904 == "1" || from1904 == "true";
    if (element != "sheet") return;
    // A sheet that is only a chart has no cells, but counts in the order.
    const auto found = sheetParts.find(book.attribute("id"));
    const auto cells = [&zip, &execution, shared,
                        part = found != sheetParts.end() ? found->second : ""] {
      auto grid = std::make_shared<SheetGrid>(zip.name());
      if (!part.empty()) SheetReader(*shared, *grid, zip.name()).read(zip, part, execution);
      return grid;
    };
    const std::string_view state = book.attribute("state");
    sheets.push_back(
        {std::string(book.attribute("name")), !state.empty() && state != "visible", cells});
  }).read(zip, folder + "workbook.xml", execution);
  return sheets;
}

}  // namespace bochner
