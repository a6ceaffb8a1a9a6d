#include <QDateTime>
#include <QLocale>
#include <QRegularExpression>
#include <unordered_set>

#include "core/base/dates.h"
#include "core/base/parse_number.h"
#include "core/base/text.h"
#include "core/io/cells/cell.h"
#include "core/io/files/qt_text.h"
#include "core/io/formats/formats.h"

namespace bochner {
namespace {

bool startsWithKeyword(std::string_view line, const char* keyword) {
  return toQt(line.substr(0, 12)).startsWith(keyword, Qt::CaseInsensitive);
}

/// Takes one line apart.
class Scanner {
 public:
  Scanner(std::string_view line, const LineReader& lines) : rest_(line), lines_(lines) {}

  bool atEnd() {
    rest_ = trimmed(rest_);
    return rest_.empty() || rest_[0] == '%';
  }

  bool take(char symbol) {
    if (atEnd() || rest_[0] != symbol) return false;
    rest_.remove_prefix(1);
    return true;
  }

  /// In quotation marks, with backslash escapes; or bare, up to one of `ends`.
  std::string word(std::string_view ends) {
    for (const char quote : {'\'', '"'}) {
      if (take(quote)) return quotedWord(quote);
    }
    const std::string_view bare = rest_.substr(0, rest_.find_first_of(ends));
    rest_.remove_prefix(bare.size());
    return std::string(trimmed(bare));
  }

  /// The same, except that a bare ? is missing, and so is empty.
  std::string value(std::string_view ends) {
    const bool bare = !atEnd() && rest_[0] == '?';
    const std::string text = word(ends);
    return bare && text == "?" ? "" : text;
  }

  bool has(char symbol) const { return rest_.find(symbol) != std::string_view::npos; }

  void skipCommas() {
    while (take(',')) {
    }
  }

  /// Calls `item` for each of a list whose opening brace has been taken.
  template <class Item>
  void listInBraces(const Item& item) {
    for (skipCommas(); !take('}'); skipCommas()) {
      if (atEnd()) fail("a closing brace is missing.");
      item();
    }
  }

  [[noreturn]] void fail(const std::string& fault) const {
    throw DataError(lines_.describe(fault));
  }

 private:
  std::string quotedWord(char quote) {
    std::string text;
    for (std::size_t i = 0; i < rest_.size(); ++i) {
      if (rest_[i] == quote) {
        rest_.remove_prefix(i + 1);
        return text;
      }
      const bool escaped = rest_[i] == '\\' && i + 1 < rest_.size();
      const char c = rest_[escaped ? ++i : i];
      text += escaped && c == 'n' ? '\n' : escaped && c == 't' ? '\t' : c;
    }
    fail("a quotation mark is never closed.");
  }

  std::string_view rest_;
  const LineReader& lines_;
};

struct Attribute {
  enum class Type { Numeric, Nominal, Text, Date };

  std::string name;
  Type type = Type::Nominal;
  std::vector<std::string> categories{};
  std::unordered_set<std::string> declared{};  ///< The same, to look up.
  QString dateFormat{};                        ///< As Qt writes it; empty for ISO 8601.
};

/// Java's letters for the parts of a date are Qt's, but for a few outside quotation marks.
QString qtDateFormat(const QString& java) {
  static const std::array<std::pair<QRegularExpression, QString>, 5> changes{
      {{QRegularExpression("[zZX]+"), "t"},
       {QRegularExpression("S+"), "zzz"},
       {QRegularExpression("E{4,}"), "dddd"},
       {QRegularExpression("E+"), "ddd"},
       {QRegularExpression("a+"), "AP"}}};
  QStringList parts = java.split('\'');
  for (qsizetype k = 0; k < parts.size(); k += 2) {
    for (const auto& [from, to] : changes) parts[k].replace(from, to);
  }
  return parts.join('\'');
}

/// Absent unless the text is a date of the attribute's format.
std::optional<double> yearsIn(const std::string& text, const QString& format) {
  // Without a zone, Qt would take it for local time.
  const bool zoned = format.endsWith('t');
  QDateTime moment =
      QLocale::c().toDateTime(toQt(text) + (zoned ? "" : " +00:00"), format + (zoned ? "" : " t"));
  if (moment.date().year() < 1969 && !format.contains("yyy") && format.contains("yy"))
    moment = moment.addYears(100);
  if (!moment.isValid()) return std::nullopt;
  return yearsAt(static_cast<double>(moment.toMSecsSinceEpoch()) / 1000);
}

Attribute readAttribute(Scanner& scanner) {
  scanner.word(" \t");
  Attribute attribute{scanner.word(" \t{")};
  if (scanner.take('{')) {
    const std::string_view ends = scanner.has(',') ? ",}" : " \t}";
    scanner.listInBraces([&] { attribute.categories.push_back(scanner.word(ends)); });
    attribute.declared.insert(attribute.categories.begin(), attribute.categories.end());
    if (attribute.categories.empty())
      scanner.fail(inQuotes(attribute.name) + " declares no values.");

    return attribute;
  }
  const QString type = toQt(scanner.word(" \t[%")).toLower();
  if (type == "numeric" || type == "real" || type == "integer") {
    attribute.type = Attribute::Type::Numeric;
  } else if (type == "string") {
    attribute.type = Attribute::Type::Text;
  } else if (type == "date") {
    attribute.type = Attribute::Type::Date;
    attribute.dateFormat = qtDateFormat(toQt(scanner.word("%")));
  } else {
    scanner.fail(inQuotes(attribute.name) + " has the type " + inQuotes(type.toStdString()) +
                 "; numeric, nominal, string and date can be read.");
  }
  return attribute;
}

std::vector<Attribute> readHeader(LineReader& lines) {
  std::vector<Attribute> attributes;
  while (const std::optional<std::string_view> next = lines.next()) {
    const std::string_view line = trimmed(*next);
    Scanner scanner(line, lines);
    if (scanner.atEnd() || startsWithKeyword(line, "@relation")) continue;
    if (startsWithKeyword(line, "@data") && !attributes.empty()) return attributes;
    if (!startsWithKeyword(line, "@attribute"))
      scanner.fail("@attribute was expected, not " + inQuotes(line) + ".");
    if (std::ssize(attributes) > limits::kColumns) scanner.fail("there are too many attributes.");
    attributes.push_back(readAttribute(scanner));
  }
  throw DataError(lines.name() + " has no @data line.");
}

/// An omitted value is 0, which for a nominal attribute is the first one declared.
void readSparseRow(Scanner& scanner, const std::vector<Attribute>& attributes,
                   std::vector<std::string>& values) {
  for (const Attribute& attribute : attributes) {
    values.push_back(attribute.categories.empty() ? "0" : attribute.categories[0]);
  }
  std::vector<bool> given(values.size());
  scanner.listInBraces([&] {
    const std::string word = scanner.word(" \t,}");
    const double index = parseNumber(word).value_or(-1);
    if (!(index >= 0 && index < static_cast<double>(values.size())) || index != std::floor(index)) {
      scanner.fail(inQuotes(word) + " is not an index from 0 to " +
                   formatCount(std::ssize(values) - 1) + ".");
    }
    const auto column = static_cast<std::size_t>(index);
    if (given[column]) scanner.fail("index " + word + " is repeated.");
    given[column] = true;
    values[column] = scanner.value(",}");
  });
}

/// Weka parts values at commas, spaces and tabs alike. Other programs leave spaces in a value
/// unquoted, so commas alone are tried first.
void readDenseRow(Scanner& scanner, std::size_t count, std::vector<std::string>& values) {
  const auto read = [&values](Scanner& from, std::string_view ends) {
    values.clear();
    for (from.skipCommas(); !from.atEnd(); from.skipCommas()) values.push_back(from.value(ends));
  };
  Scanner again = scanner;
  read(scanner, ",%");
  if (values.size() < count) read(again, ", \t%");
}

void checkValue(const Attribute& attribute, const std::string& value, const MissingMarks& marks,
                const Scanner& scanner) {
  if (attribute.type == Attribute::Type::Nominal && !value.empty() && value != "?" &&
      !attribute.declared.contains(value)) {
    scanner.fail(inQuotes(value) + " is not among the values declared for " +
                 inQuotes(attribute.name) + ".");
  }
  if (attribute.type == Attribute::Type::Numeric && !parseNumber(value) && !marks.has(value))
    scanner.fail(inQuotes(value) + " is in the numeric column " + inQuotes(attribute.name) + ".");
}

}  // namespace

bool looksLikeArff(const std::vector<std::string_view>& head) {
  bool comments = false;
  for (const std::string_view whole : head) {
    const std::string_view line = trimmed(whole);
    comments |= line.starts_with('%');
    if (line.empty() || line.starts_with('%')) continue;
    return startsWithKeyword(line, "@relation") || startsWithKeyword(line, "@attribute");
  }
  return comments;
}

void readArff(LineReader& lines, TableBuilder& builder) {
  const std::vector<Attribute> attributes = readHeader(lines);
  std::vector<std::string> values(attributes.size());
  std::transform(attributes.begin(), attributes.end(), values.begin(),
                 [](const Attribute& a) { return a.name; });
  Table& table = builder.table();
  table.layout.namedColumns = true;
  builder.nameColumns(values);
  for (Index j = 0; j < table.width(); ++j) {
    const Attribute::Type type = attributes[j].type;
    if (type == Attribute::Type::Nominal) table.declared.categories.insert(j);
    if (type == Attribute::Type::Text) table.declared.text.insert(j);
  }

  const MissingMarks marks(builder.options());
  std::vector<FieldDetail> details;
  while (const std::optional<std::string_view> line = lines.next()) {
    Scanner scanner(*line, lines);
    if (scanner.atEnd()) continue;
    values.clear();
    scanner.take('{') ? readSparseRow(scanner, attributes, values)
                      : readDenseRow(scanner, attributes.size(), values);
    scanner.skipCommas();
    if (!scanner.atEnd()) scanner.fail("there is more after the row's last value.");
    if (values.size() != attributes.size()) {
      scanner.fail("it has " + counted(std::ssize(values), "value") + " for " +
                   counted(table.width(), "attribute") + ".");
    }
    details.clear();
    for (Index j = 0; j < table.width(); ++j) {
      const Attribute& attribute = attributes[j];
      checkValue(attribute, values[j], marks, scanner);
      if (attribute.declared.contains(values[j])) {
        details.push_back({j, values[j], {StoredCell::Type::QuotedText}});
      } else if (!attribute.dateFormat.isEmpty()) {
        if (const std::optional<double> years = yearsIn(values[j], attribute.dateFormat))
          details.push_back({j, values[j], {StoredCell::Type::Date, *years}});
      }
    }
    builder.addRow(std::vector<std::string_view>(values.begin(), values.end()), lines.lineNumber(),
                   details);
  }
}

}  // namespace bochner
