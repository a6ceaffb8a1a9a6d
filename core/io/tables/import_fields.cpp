#include "core/io/tables/import_fields.h"

#include <QJsonObject>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

using Texts = ImportField::Texts;

[[noreturn]] void refuseValue(const char* key, const std::string& value,
                              const std::string& allowed) {
  throw SettingsError(key + (" is " + inQuotes(value)) + ", but must be " + allowed + ".");
}

/// Whether the last text is the first of the two words that it may be.
std::optional<bool> isFirstOf(const Texts& texts, const char* key, const char* first,
                              const char* second) {
  if (texts.empty()) return std::nullopt;
  if (texts.back() != first && texts.back() != second)
    refuseValue(key, texts.back(), first + (" or " + std::string(second)));
  return texts.back() == first;
}

/// A column's name, or its number if a flag would misread the name.
std::string columnWord(const std::string& name, const ImportReport& report) {
  if (name != "none" && name.find(',') == std::string::npos) return name;
  const auto column = std::find_if(report.columns.begin(), report.columns.end(),
                                   [&](const ColumnReport& one) { return one.name == name; });
  return std::to_string(column - report.columns.begin() + 1);
}

ImportField targetField() {
  return {.key = "target",
          .valueName = "COLUMN",
          .help =
              "The column to predict: its name, its number from 1, or none. Default: one that is "
              "named as targets are, or else the last that can be one.",
          .part = ImportField::Part::Columns,
          .get =
              [](const ImportOptions& options, const ImportReport& report) {
                if (options.noTarget) return Texts{"none"};
                return options.target ? Texts{columnWord(*options.target, report)} : Texts();
              },
          .set =
              [](ImportOptions& options, const Texts& texts) {
                options.noTarget = !texts.empty() && texts.back() == "none";
                options.target =
                    texts.empty() || options.noTarget ? std::nullopt : std::optional(texts.back());
              }};
}

template <ColumnRole Role>
ImportField roleField(std::string_view key, std::string_view help) {
  return {.key = key,
          .valueName = "A,B",
          .help = help,
          .part = ImportField::Part::Columns,
          .role = Role,
          .get =
              [](const ImportOptions& options, const ImportReport& report) {
                Texts columns;
                for (const auto& [column, role] : options.roles) {
                  if (role == Role) columns.push_back(columnWord(column, report));
                }
                return columns;
              },
          .set =
              [](ImportOptions& options, const Texts& texts) {
                std::erase_if(options.roles,
                              [](const auto& entry) { return entry.second == Role; });
                for (const QString& column : toQt(join(texts, ",")).split(',', Qt::SkipEmptyParts))
                  options.roles.emplace(column.trimmed().toStdString(), Role);
              }};
}

char separatorOf(const std::string& text) {
  if (text == "\\t") return '\t';
  for (const Separator& separator : kSeparators) {
    if (separator.name == text) return separator.character;
  }
  if (text.size() != 1 || text == "\"" || text == "\n")
    refuseValue("separator", text, "one character, or tab, semicolon, comma, bar or space");
  return text[0];
}

ImportField separatorField() {
  Texts names;
  for (const Separator& separator : kSeparators) names.emplace_back(separator.name);
  return {.key = "separator",
          .valueName = "C",
          .help = "One character, or tab, semicolon, comma, bar or space.",
          .get =
              [](const ImportOptions& options, const ImportReport&) {
                return options.separator ? Texts{nameOfSeparator(*options.separator)} : Texts();
              },
          .set =
              [](ImportOptions& options, const Texts& texts) {
                options.separator =
                    texts.empty() ? std::nullopt : std::optional(separatorOf(texts.back()));
              },
          .control = {"Separator", "What stands between the fields of a row.", names, true,
                      [](const ImportReport& report) { return report.format == Format::Delimited; },
                      [](const ImportReport& report) {
                        return report.separator ? std::optional(nameOfSeparator(*report.separator))
                                                : std::nullopt;
                      }},
          .toJson =
              [](const ImportOptions& options) {
                return options.separator ? QString(*options.separator) : QJsonValue();
              },
          .fromJson =
              [](const JsonField& json, ImportOptions& options) {
                if (!json.text().empty()) options.separator = json.text()[0];
              }};
}

ImportField headerField() {
  return {
      .key = "header",
      .valueName = "yes|no",
      .help = "Whether the table has a row of names.",
      .get =
          [](const ImportOptions& options, const ImportReport&) {
            return options.header ? Texts{*options.header ? "yes" : "no"} : Texts();
          },
      .set = [](ImportOptions& options,
                const Texts& texts) { options.header = isFirstOf(texts, "header", "yes", "no"); },
      .control = {"Header",
                  "Whether the first row of the table names its columns.",
                  {"no", "yes"},
                  true,
                  [](const ImportReport& report) {
                    return report.format == Format::Delimited || report.format == Format::Workbook;
                  },
                  [](const ImportReport& report) {
                    return std::optional<std::string>(report.namedColumns ? "yes" : "no");
                  }},
      .toJson =
          [](const ImportOptions& options) {
            return options.header ? *options.header : QJsonValue();
          },
      .fromJson = [](const JsonField& json,
                     ImportOptions& options) { options.header = json.flag(); }};
}

ImportField decimalField() {
  return {.key = "decimal",
          .valueName = "point|comma",
          .help = "The decimal mark; the other then groups thousands.",
          .get =
              [](const ImportOptions& options, const ImportReport&) {
                if (!options.decimalMark) return Texts();
                return Texts{options.decimalMark == DecimalMark::Point ? "point" : "comma"};
              },
          .set =
              [](ImportOptions& options, const Texts& texts) {
                options.decimalMark.reset();
                if (const auto point = isFirstOf(texts, "decimal", "point", "comma"))
                  options.decimalMark = *point ? DecimalMark::Point : DecimalMark::Comma;
              },
          .control = {"Decimal mark", "The other mark then groups thousands.", {"point", "comma"}}};
}

ImportField encodingField() {
  return {
      .key = "encoding",
      .valueName = "NAME",
      .help = "Default: UTF-8, or what a byte-order mark says.",
      .get =
          [](const ImportOptions& options, const ImportReport&) {
            return options.encoding ? Texts{*options.encoding} : Texts();
          },
      .set =
          [](ImportOptions& options, const Texts& texts) {
            options.encoding = texts.empty() ? std::nullopt : std::optional(texts.back());
          },
      .control = {"Encoding",
                  "Automatic is UTF-8, or what a byte-order mark says.",
                  {"UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252", "windows-1250", "windows-1251",
                   "ISO-8859-1", "macintosh", "Shift_JIS", "GB18030", "Big5", "EUC-KR"},
                  true,
                  [](const ImportReport& report) { return report.format < Format::Workbook; }}};
}

ImportField sheetField() {
  return {
      .key = "sheet",
      .valueName = "NAME|N",
      .help = "The sheet of a workbook. Default: the first that holds a table.",
      .get = [](const ImportOptions& options,
                const ImportReport&) { return options.sheet ? Texts{*options.sheet} : Texts(); },
      .set =
          [](ImportOptions& options, const Texts& texts) {
            options.sheet = texts.empty() ? std::nullopt : std::optional(texts.back());
          },
      .control = {.label = "Sheet",
                  .tip = "Automatic is the first that holds a table.",
                  .changesColumns = true,
                  .applies =
                      [](const ImportReport& report) { return report.format == Format::Workbook; },
                  .found = [](const ImportReport& report) { return report.sheet; },
                  .choicesIn = [](const ImportReport& report) { return report.sheets; }}};
}

ImportField missingField() {
  return {.key = "missing",
          .valueName = "A,B",
          .help = "These cells, and empty ones, are missing, in place of the usual list.",
          .get =
              [](const ImportOptions& options, const ImportReport&) {
                return options.missing ? Texts{join(*options.missing, ",")} : Texts();
              },
          .set =
              [](ImportOptions& options, const Texts& texts) {
                options.missing = texts.empty() ? std::nullopt : std::optional(Texts());
                for (const QString& mark : toQt(join(texts, ",")).split(',')) {
                  if (!mark.trimmed().isEmpty())
                    options.missing->push_back(mark.trimmed().toStdString());
                }
              },
          .control = {.label = "Missing values",
                      .tip = "Type the cells that stand for a missing value, with commas between "
                             "them. They replace the usual list.",
                      .choices = {"NA", "-999", "-9999"},
                      .typed = true}};
}

ImportField datesField() {
  return {.key = "dates",
          .valueName = "ymd|dmy|mdy",
          .help = "The order of dates that the file leaves in doubt.",
          .get =
              [](const ImportOptions& options, const ImportReport&) {
                return options.dates ? Texts{idAmong(kDateOrderIds, *options.dates).toStdString()}
                                     : Texts();
              },
          .set =
              [](ImportOptions& options, const Texts& texts) {
                options.dates.reset();
                if (texts.empty()) return;
                const std::input_iterator auto found =
                    std::find(kDateOrderIds.begin(), kDateOrderIds.end(), texts.back());
                if (found == kDateOrderIds.end())
                  refuseValue("dates", texts.back(), "ymd, dmy or mdy");
                options.dates = static_cast<DateOrder>(found - kDateOrderIds.begin());
              },
          .control = {"Dates",
                      "The order of year, month and day in a date such as 01/02/2024.",
                      {kDateOrderIds.begin(), kDateOrderIds.end()}}};
}

}  // namespace

std::span<const ImportField> importFields() {
  static const std::array all{
      targetField(),
      roleField<ColumnRole::Ignored>("ignore", "Columns to leave out."),
      roleField<ColumnRole::Category>("categorical", "Columns to read as categories."),
      roleField<ColumnRole::Number>("numeric",
                                    "Columns to read as numbers, even if they look like ids."),
      sheetField(),
      separatorField(),
      headerField(),
      decimalField(),
      missingField(),
      datesField(),
      encodingField()};
  return all;
}

const ImportField* findImportField(std::string_view key) {
  for (const ImportField& field : importFields()) {
    if (field.key == key) return &field;
  }
  return nullptr;
}

void applyRemedy(const Remedy& remedy, ImportOptions& options) {
  const ImportField& field = *findImportField(remedy.key);
  if (field.role) {
    options.roles[remedy.value] = *field.role;
  } else {
    field.set(options, {remedy.value});
  }
}

// Columns are saved by name and not as flags, which cannot spell every name.
QJsonObject toJson(const ImportOptions& options) {
  QJsonObject roles;
  for (const auto& [column, role] : options.roles) roles[toQt(column)] = idAmong(kRoleIds, role);
  QJsonObject json{{"target", options.target ? toQt(*options.target) : QJsonValue()},
                   {"no_target", options.noTarget},
                   {"target_is_class", options.targetIsClass},
                   {"roles", roles}};
  for (const ImportField& field : importFields()) {
    if (field.part != ImportField::Part::Layout) continue;
    const Texts texts = field.get(options, {});
    json[toQt(field.key)] = field.toJson != nullptr ? field.toJson(options)
                            : texts.empty()         ? QJsonValue()
                                                    : toQt(join(texts, ","));
  }
  return json;
}

ImportOptions importOptionsFromJson(const JsonField& json) {
  ImportOptions options;
  options.target = json["target"].optionalText();
  options.noTarget = json["no_target"].flag();
  options.targetIsClass = json["target_is_class"].flag();
  for (const std::string& column : json["roles"].keys())
    options.roles[column] = json["roles"][column].oneOf<ColumnRole>(kRoleIds);
  for (const ImportField& field : importFields()) {
    const JsonField value = json[field.key];
    if (field.part != ImportField::Part::Layout || value.absent()) continue;
    try {
      field.fromJson != nullptr ? field.fromJson(value, options)
                                : field.set(options, {value.text()});
    } catch (const SettingsError& error) {
      value.refuse(error);
    }
  }
  return options;
}

}  // namespace bochner
