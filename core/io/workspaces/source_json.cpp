#include "core/io/workspaces/source_json.h"

#include "core/data/generators.h"
#include "core/io/files/qt_text.h"
#include "core/io/migration/earlier_files.h"
#include "core/io/reports/run_json.h"
#include "core/io/tables/import_fields.h"
#include "core/io/tables/report_json.h"
#include "core/io/workspaces/view_json.h"

namespace bochner {
namespace {

QJsonObject sketchToJson(const Sketch& sketch) {
  QJsonArray points;
  for (const Sketch::Dot& dot : sketch.dots())
    points.append(QJsonArray{dot.position.x, dot.position.y, dot.label});
  return {{"name", toQt(sketch.name())},
          {"columns", toArray(sketch.columns())},
          {"classes", toArray(sketch.classes())},
          {"frame", toJson(sketch.frame())},
          {"given_rows", qint64{sketch.origin().rows}},
          {"dates", QJsonArray{sketch.origin().dates[0], sketch.origin().dates[1]}},
          {"points", points}};
}

Sketch sketchFromJson(const JsonField& json) {
  const Index classes = std::ssize(json["classes"].items(0, kMostClasses));
  const Index columns = classes > 0 ? 3 : 2;
  json["columns"].items(columns, columns);
  const auto coordinate = [](const JsonField& value, bool mayBeMissing) {
    if (mayBeMissing && value.absent()) return std::nan("");
    if (std::abs(value.number()) > 1e100) value.refuse("is too large");
    return value.number();
  };
  std::vector<Sketch::Dot> dots;
  for (const JsonField& point : json["points"].items(0, Sketch::kMostPoints)) {
    const std::vector<JsonField> parts = point.items(3, 3);
    dots.push_back({{coordinate(parts[0], true), coordinate(parts[1], classes > 0)},
                    static_cast<int>(parts[2].whole(0, std::max<Index>(classes - 1, 0)))});
  }
  std::string name = json["name"].text();
  std::vector<std::string> columnNames = json["columns"].texts();
  std::vector<std::string> classNames = json["classes"].texts();
  const Box frame = boxFromJson(json["frame"]);
  Sketch::Origin origin;
  if (!json["given_rows"].absent()) {
    const std::vector<JsonField> dates = json["dates"].items(2, 2);
    origin = {json["given_rows"].whole(0, std::ssize(dots)), {dates[0].flag(), dates[1].flag()}};
  }
  return {std::move(name), std::move(columnNames), std::move(classNames), std::move(dots), frame,
          origin};
}

/// What was saved of a file that has since changed no longer holds, but for its target.
DataSource readSavedData(Import import, const JsonField& json, bool changed,
                         const Execution& execution) {
  if (json["reading"].absent())
    return readDataAs(import, earlierReading(import, json["options"], execution), execution);
  SavedReading saved{reportFromJson(json["reading"])};
  if (changed) {
    if (const std::optional<Index> target = saved.data.target();
        target && !saved.data.columns[*target].name.empty())
      import.options.target = saved.data.columns[*target].name;
    return readData(import, execution);
  }
  if (import.test) saved.test = reportFromJson(json["test_reading"]);
  return readDataAs(import, std::move(saved), execution);
}

}  // namespace

QJsonObject sourceToJson(const DataSource& source, SourceFileWriter& files) {
  QJsonObject json;
  if (source.generator() != nullptr) {
    json["generator"] = toQt(source.generator()->id);
  } else if (source.sketch()) {
    json["drawing"] = sketchToJson(*source.sketch());
    if (source.testDataset) json["test_rows"] = files.writeRows(*source.testDataset);
  } else if (const Import* import = source.import().get()) {
    json["file"] = files.writeFile(import->data);
    json["test_file"] = import->test ? files.writeFile(*import->test) : QJsonValue();
    json["options"] = toJson(import->options);
    json["reading"] = toJson(*source.report());
    if (source.files()->testReport) json["test_reading"] = toJson(*source.files()->testReport);
  }
  return json;
}

DataSource sourceFromJson(const JsonField& json, SourceFileReader& files,
                          const Execution& execution) {
  DataSource source;
  if (!json["generator"].absent()) {
    source.rows = findGenerator(json["generator"].text());
    if (source.generator() == nullptr) json["generator"].refuse("is not a generated data set");
  } else if (!json["drawing"].absent()) {
    source.rows = std::make_shared<Sketch>(sketchFromJson(json["drawing"]));
    if (!json["test_rows"].absent())
      source.testDataset =
          std::make_shared<Dataset>(files.readRows(json["test_rows"], *source.sketch()));
  } else {
    Import import;
    import.data = files.readFile(json["file"]);
    import.options = importOptionsFromJson(json["options"]);
    if (!json["test_file"].absent()) import.test = files.readFile(json["test_file"]);
    source = files.attempt(
        [&] { return readSavedData(import, json, files.hasChangedFile(), execution); }, json);
    addUnlabelledRows(source, execution);
  }
  return source;
}

}  // namespace bochner
