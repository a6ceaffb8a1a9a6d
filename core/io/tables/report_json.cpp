#include "core/io/tables/report_json.h"

#include <QJsonArray>

#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

constexpr std::array<std::string_view, 2> kDecimalMarkIds{"point", "comma"};

template <class Enum>
std::optional<Enum> optionalId(const JsonField& json, std::span<const std::string_view> ids) {
  return json.absent() ? std::nullopt : std::optional(json.oneOf<Enum>(ids));
}

bool isSet(const JsonField& flag) {
  return !flag.absent() && flag.flag();
}

QJsonObject traitsJson(const Traits& traits) {
  return {
      {"groups", traits.groupColumn ? toQt(*traits.groupColumn) : QJsonValue()},
      {"time", traits.timeColumn ? toQt(*traits.timeColumn) : QJsonValue()},
      {"copies", traits.hasCopies},
      {"count", traits.targetIsCount},
      {"gaps", toArray(std::vector(traits.columnsWithGaps.begin(), traits.columnsWithGaps.end()))}};
}

Traits traitsFromJson(const JsonField& json) {
  if (json.absent()) return {};
  const std::vector<std::string> gaps = json["gaps"].texts();
  Traits traits;
  traits.groupColumn = json["groups"].optionalText();
  traits.timeColumn = json["time"].optionalText();
  traits.hasCopies = json["copies"].flag();
  traits.targetIsCount = json["count"].flag();
  traits.columnsWithGaps = {gaps.begin(), gaps.end()};
  return traits;
}

}  // namespace

QJsonObject toJson(ColumnRole role, const ColumnMeaning& meaning) {
  QJsonObject json{{"role", idAmong(kRoleIds, role)}};
  if (meaning.type != ColumnType::Numbers) json["type"] = idAmong(kColumnTypeIds, meaning.type);
  if (!meaning.marks.empty()) json["marks"] = toArray(meaning.marks);
  if (meaning.grouping) json["thousands"] = idAmong(kDecimalMarkIds, *meaning.grouping);
  if (!meaning.unit.empty()) json["unit"] = toQt(meaning.unit);
  if (meaning.dateOrder) json["date_order"] = idAmong(kDateOrderIds, *meaning.dateOrder);
  if (meaning.lastTwoDigitYear) json["last_year"] = *meaning.lastTwoDigitYear;
  if (meaning.minutesFirst) json["minutes_first"] = true;
  if (meaning.type != ColumnType::Categories) return json;
  json["categories"] = toArray(meaning.categories);
  json["any_case"] = meaning.matching.ignoresCase;
  json["by_value"] = meaning.matching.byValue;
  return json;
}

ColumnMeaning meaningFromJson(const JsonField& json) {
  const auto textsAt = [&](const char* key) {
    return json[key].absent() ? std::vector<std::string>() : json[key].texts();
  };
  ColumnMeaning meaning;
  meaning.type = optionalId<ColumnType>(json["type"], kColumnTypeIds).value_or(ColumnType::Numbers);
  meaning.marks = textsAt("marks");
  meaning.grouping = optionalId<DecimalMark>(json["thousands"], kDecimalMarkIds);
  meaning.unit = json["unit"].optionalText().value_or("");
  meaning.dateOrder = optionalId<DateOrder>(json["date_order"], kDateOrderIds);
  if (!json["last_year"].absent())
    meaning.lastTwoDigitYear = static_cast<int>(json["last_year"].whole(1968, 2068));
  meaning.minutesFirst = isSet(json["minutes_first"]);
  meaning.categories = textsAt("categories");
  meaning.matching = {isSet(json["any_case"]), isSet(json["by_value"])};
  const auto role = json["role"].oneOf<ColumnRole>(kRoleIds);
  if (role == ColumnRole::Number ? !meaning.holdsNumbers()
      : role == ColumnRole::Category
          ? meaning.type != ColumnType::Categories
          : role == ColumnRole::Target && meaning.type == ColumnType::Text)
    json["type"].refuse("does not suit the column's role");
  return meaning;
}

QJsonObject toJson(const ImportReport& report) {
  const bool namesItself = report.format != Format::Delimited && report.format != Format::Workbook;
  QJsonArray names;
  QJsonArray columns;
  for (qint64 place = 1; const ColumnReport& column : report.columns) {
    if (!namesItself) names.append(toQt(column.name));
    if (column.role != ColumnRole::Number || column.meaning != ColumnMeaning()) {
      QJsonObject json = toJson(column.role, column.meaning);
      json["place"] = place;
      json["remark"] = toQt(column.remark);
      json["as_input"] = idAmong(kRoleIds, column.roleIfInput);
      columns.append(json);
    }
    ++place;
  }
  QJsonArray notes;
  for (const Message& note : report.notes) notes.append(toQt(note.text()));
  return {{"format", idAmong(kFormatIds, report.format)},
          {"separator", report.separator ? QString(*report.separator) : QJsonValue()},
          {"sheet", report.sheet ? toQt(*report.sheet) : QJsonValue()},
          {"header", report.namedColumns},
          {"lines", QJsonArray{qint64{report.firstLine}, qint64{report.lastLine}}},
          {"short_rows", report.padsShortRows},
          {"decimal_point", report.provenDecimalMarks[0]},
          {"decimal_comma", report.provenDecimalMarks[1]},
          {"marks", toArray(report.marks)},
          {"width", qint64{std::ssize(report.columns)}},
          {"names", names},
          {"columns", columns},
          {"task", report.task ? idAmong(kTaskIds, *report.task) : QJsonValue()},
          {"traits", traitsJson(report.traits)},
          {"notes", notes}};
}

ImportReport dialectFromJson(const JsonField& json) {
  ImportReport report;
  report.format = json["format"].oneOf<Format>(kFormatIds);
  if (const std::string separator = json["separator"].optionalText().value_or("");
      !separator.empty())
    report.separator = separator[0];
  report.namedColumns = json["header"].flag();
  report.provenDecimalMarks = {json["decimal_point"].flag(), json["decimal_comma"].flag()};
  return report;
}

ImportReport reportFromJson(const JsonField& json) {
  constexpr Index kMostLines = std::numeric_limits<Index>::max();
  ImportReport report = dialectFromJson(json);
  report.sheet = json["sheet"].optionalText();
  const std::vector<JsonField> lines = json["lines"].items(2, 2);
  report.firstLine = lines[0].whole(1, kMostLines);
  report.lastLine = lines[1].whole(report.firstLine, kMostLines);
  report.padsShortRows = json["short_rows"].flag();
  report.marks = json["marks"].texts();
  report.task = optionalId<Task>(json["task"], kTaskIds);
  report.traits = traitsFromJson(json["traits"]);
  for (const std::string& note : json["notes"].texts()) report.notes.emplace_back(note);

  const Index width = json["width"].whole(1, limits::kColumns + 2);
  report.columns.resize(width);
  for (Index j = 0; const JsonField& name : json["names"].items(0, width))
    report.columns[j++].name = name.text();
  for (const JsonField& entry : json["columns"].items(0, width)) {
    ColumnReport& column = report.columns[entry["place"].whole(1, width) - 1];
    column.role = entry["role"].oneOf<ColumnRole>(kRoleIds);
    column.meaning = meaningFromJson(entry);
    column.remark = entry["remark"].text();
    column.roleIfInput = entry["as_input"].oneOf<ColumnRole>(std::span(kRoleIds).first(2));
  }
  if (std::ranges::count(report.columns, ColumnRole::Target, &ColumnReport::role) > 1)
    json["columns"].refuse("has several targets");
  return report;
}

}  // namespace bochner
