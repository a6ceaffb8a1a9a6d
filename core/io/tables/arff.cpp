#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "core/io/tables/table.h"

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

  /// Calls `item` for each of a comma-separated list, whose opening brace has been taken.
  template <class Item>
  void listInBraces(const Item& item) {
    if (take('}')) return;
    do {
      item();
    } while (take(','));
    if (!take('}')) fail("a comma or closing brace is missing.");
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
  enum class Type { Numeric, Nominal, Free };

  std::string name;
  Type type = Type::Nominal;
  std::vector<std::string> categories{};
};

Attribute readAttribute(Scanner& scanner) {
  scanner.word(" \t");
  Attribute attribute{scanner.word(" \t{")};
  if (scanner.take('{')) {
    scanner.listInBraces([&] { attribute.categories.push_back(scanner.word(",}")); });
    if (attribute.categories.empty())
      scanner.fail(inQuotes(attribute.name) + " declares no values.");
    // So many values are free text in all but name.
    if (std::ssize(attribute.categories) > kMostClasses) attribute.type = Attribute::Type::Free;
    return attribute;
  }
  const QString type = toQt(scanner.word(" \t[%")).toLower();
  if (type == "numeric" || type == "real" || type == "integer") {
    attribute.type = Attribute::Type::Numeric;
  } else if (type == "string" || type == "date") {
    attribute.type = Attribute::Type::Free;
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
    values[column] = scanner.word(",}");
  });
}

void checkValue(const Attribute& attribute, const RawColumn& column, const std::string& value,
                const Scanner& scanner) {
  if (value == "?") return;
  if (attribute.type == Attribute::Type::Nominal && !column.hasWord(value)) {
    scanner.fail(inQuotes(value) + " is not among the values declared for " +
                 inQuotes(attribute.name) + ".");
  }
  if (attribute.type == Attribute::Type::Numeric && !parseNumber(value) &&
      !column.isMissing(value)) {
    scanner.fail(inQuotes(value) + " is in the numeric column " + inQuotes(attribute.name) + ".");
  }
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

void readArff(LineReader& lines, Table& table) {
  const std::vector<Attribute> attributes = readHeader(lines);
  std::vector<std::string> values(attributes.size());
  std::transform(attributes.begin(), attributes.end(), values.begin(),
                 [](const Attribute& a) { return a.name; });
  table.report().namedColumns = true;
  table.nameColumns(values, std::ssize(values) - 1);
  for (Index j = 0; j < table.width(); ++j) {
    if (attributes[j].type == Attribute::Type::Nominal)
      table.column(j).declare(attributes[j].categories);
  }

  while (const std::optional<std::string_view> line = lines.next()) {
    Scanner scanner(*line, lines);
    if (scanner.atEnd()) continue;
    values.clear();
    if (scanner.take('{')) {
      readSparseRow(scanner, attributes, values);
    } else {
      do {
        values.push_back(scanner.word(",%"));
      } while (scanner.take(','));
    }
    if (!scanner.atEnd()) scanner.fail("there is more after the row's last value.");
    if (values.size() != attributes.size()) {
      scanner.fail("it has " + counted(std::ssize(values), "value") + " for " +
                   counted(table.width(), "attribute") + ".");
    }
    for (Index j = 0; j < table.width(); ++j)
      checkValue(attributes[j], table.column(j), values[j], scanner);
    table.addRow(std::vector<std::string_view>(values.begin(), values.end()));
  }
}

}  // namespace bochner
