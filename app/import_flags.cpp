#include "app/import_flags.h"

#include "core/base/text.h"

namespace bochner {
namespace {

QList<QCommandLineOption> roleFlags() {
  return {
      {"target", "The column to predict: its name, its number from 1, or none. Default: the last.",
       "COLUMN"},
      {"ignore", "Columns to leave out.", "A,B"},
      {"categorical", "Columns to read as categories.", "A,B"},
      {"numeric", "Columns to read as numbers, even if they look like ids.", "A,B"}};
}

QList<QCommandLineOption> layoutFlags() {
  return {{"separator", "One character, or tab, semicolon, comma, bar or space.", "C"},
          {"header", "Whether the table has a row of names.", "yes|no"},
          {"decimal", "The decimal mark; the other then groups thousands.", "point|comma"},
          {"encoding", "Default: UTF-8, or what a byte-order mark says.", "NAME"}};
}

[[noreturn]] void refuse(const char* flag, const QString& value, const std::string& allowed) {
  throw SettingsError(flag + (" is " + inQuotes(value.toStdString())) + ", but must be " + allowed +
                      ".");
}

/// Whether the flag has the first of its two words.
std::optional<bool> isFirstOf(const QCommandLineParser& parser, const char* flag, const char* first,
                              const char* second) {
  if (!parser.isSet(flag)) return std::nullopt;
  const QString value = parser.value(flag);
  if (value != first && value != second)
    refuse(flag, value, first + (" or " + std::string(second)));
  return value == first;
}

char separatorOf(const QString& value) {
  const std::string text = value == "\\t" ? "\t" : value.toStdString();
  for (const Separator& separator : kSeparators) {
    if (separator.name == text) return separator.character;
  }
  if (text.size() != 1 || text == "\"" || text == "\n") {
    refuse("separator", value, "one character, or tab, semicolon, comma, bar or space");
  }
  return text[0];
}

}  // namespace

void addImportFlags(Flags& to) {
  for (const QCommandLineOption& flag : roleFlags()) to.add(flag);
  addLayoutFlags(to);
}

void addLayoutFlags(Flags& to) {
  for (const QCommandLineOption& flag : layoutFlags()) to.add(flag);
}

bool hasImportFlags(const QCommandLineParser& parser) {
  const QList<QCommandLineOption> all = roleFlags() + layoutFlags();
  return std::any_of(all.begin(), all.end(), [&](const auto& flag) { return parser.isSet(flag); });
}

ImportOptions layoutOptions(const QCommandLineParser& parser) {
  ImportOptions options{.header = isFirstOf(parser, "header", "yes", "no")};
  if (const auto point = isFirstOf(parser, "decimal", "point", "comma")) {
    options.decimalMark = *point ? DecimalMark::Point : DecimalMark::Comma;
  }
  if (parser.isSet("encoding")) options.encoding = parser.value("encoding").toStdString();
  if (parser.isSet("separator")) options.separator = separatorOf(parser.value("separator"));
  return options;
}

ImportOptions importOptions(const QCommandLineParser& parser) {
  ImportOptions options = layoutOptions(parser);
  options.noTarget = parser.value("target") == "none";
  if (parser.isSet("target") && !options.noTarget)
    options.target = parser.value("target").toStdString();
  for (const auto& [flag, role] : {std::pair{"numeric", ColumnRole::Number},
                                   {"categorical", ColumnRole::Category},
                                   {"ignore", ColumnRole::Ignored}}) {
    for (const QString& column : parser.values(flag).join(',').split(',', Qt::SkipEmptyParts)) {
      options.roles[column.trimmed().toStdString()] = role;
    }
  }
  return options;
}

}  // namespace bochner
