#include "core/io/formats/orange_header.h"

#include <QRegularExpression>

#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

/// Compiles the pattern once.
template <const std::string_view& Pattern>
bool matchesWhole(const std::string& text) {
  static const QRegularExpression whole(QRegularExpression::anchoredPattern(toQt(Pattern)));
  return whole.match(toQt(text)).hasMatch();
}

constexpr std::string_view kDiscreteType = "d|discrete|categorical";
constexpr std::string_view kTextType = "s|string|text|basket";
constexpr std::string_view kNumericType = "c|continuous|numeric|t|time";

// A column's flags, each with a space after it.
constexpr std::string_view kAnyFlags =
    R"( |((class|meta|ignore|weight|[cmiw]|[^ =]+=(\\ |\S)*|-dc \S+) +)+)";
constexpr std::string_view kClassFlag = "(.* )?(c|class) .*";
constexpr std::string_view kUnusedFlag = "(.* )?(meta|ignore|weight|[miw]) .*";

struct OrangeRoles {
  bool discrete = false;
  bool target = false;
  bool unused = false;
};

void declare(TableLayout& layout, const std::string& name, OrangeRoles roles) {
  const Index j = std::ssize(layout.names);
  layout.names.push_back(name);
  if (roles.discrete) layout.declared.categories.insert(j);
  // A second class is no input.
  if (roles.unused || (roles.target && layout.declared.target)) {
    layout.declared.unused.insert(j);
  } else if (roles.target) {
    layout.declared.target = j;
  }
}

std::optional<TableLayout> readThreeLines(const HeadRows& rows) {
  // Either of the two lines may be blank.
  const HeadRow blank(0, {}, {});
  const auto lineAt = [&](Index line) -> const HeadRow& {
    const auto found = std::find_if(rows.begin(), rows.end(),
                                    [&](const HeadRow& row) { return row.line == line; });
    return found != rows.end() ? *found : blank;
  };
  const HeadRow& types = lineAt(2);
  const HeadRow& flags = lineAt(3);
  if (types.numbers() + flags.numbers() > 0) return std::nullopt;

  TableLayout layout{.headerLine = 1, .firstDataLine = 4, .padsShortRows = true};
  Index keywords = 0;
  for (Index j = 0; j < rows[0].extent(); ++j) {
    const std::string type = types.fieldAt(j);
    const std::string flag = flags.fieldAt(j) + ' ';
    const bool text = matchesWhole<kTextType>(type);
    const bool discrete = matchesWhole<kDiscreteType>(type);
    const bool keyword = text || discrete || matchesWhole<kNumericType>(type);
    const bool listsValues = type.find(' ') != std::string::npos;
    if (!(keyword || listsValues || type.empty()) || !matchesWhole<kAnyFlags>(flag))
      return std::nullopt;
    keywords += keyword || flag == "class " ? 1 : 0;
    declare(layout, rows[0].fields[j],
            {discrete || listsValues, matchesWhole<kClassFlag>(flag),
             text || matchesWhole<kUnusedFlag>(flag)});
  }
  return keywords > 0 ? std::optional(layout) : std::nullopt;
}

std::optional<TableLayout> readPrefixedNames(const HeadRow& header) {
  static const QRegularExpression prefixed("^([cmi]?[CDST]|[CDST]?[cmi])#(.+)$");
  TableLayout layout{.headerLine = 1, .firstDataLine = 2, .padsShortRows = true};
  Index count = 0;
  for (const std::string& field : std::span(header.fields).first(header.extent())) {
    const QRegularExpressionMatch match = prefixed.match(toQt(field));
    const QString letters = match.captured(1);
    count += match.hasMatch() ? 1 : 0;
    declare(layout, match.hasMatch() ? match.captured(2).toStdString() : field,
            {letters.contains('D'), letters.contains('c'),
             letters.contains('m') || letters.contains('i') || letters.contains('S')});
  }
  return layout.declared.target || 2 * count > header.extent() ? std::optional(layout)
                                                               : std::nullopt;
}

}  // namespace

std::optional<TableLayout> readOrangeHeader(const HeadRows& rows) {
  if (rows[0].line != 1 || rows[0].size() < 2) return std::nullopt;
  const std::optional<TableLayout> layout = readThreeLines(rows);
  return layout ? layout : readPrefixedNames(rows[0]);
}

}  // namespace bochner
