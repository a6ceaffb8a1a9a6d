#include "core/io/workspaces/slide_json.h"

#include <QByteArray>

#include "core/base/text.h"
#include "core/data/generators.h"
#include "core/data/sketch.h"
#include "core/io/files/qt_text.h"
#include "core/io/reports/run_json.h"
#include "core/io/tables/bundled_data.h"
#include "core/io/tables/data_file.h"
#include "core/io/workspaces/source_json.h"
#include "core/io/workspaces/view_json.h"

namespace bochner {
namespace {

/// A lesson holds its files as Base64.
class LessonFiles final : public SourceFileReader, public SourceFileWriter {
 public:
  DataOrigin readFile(const JsonField& json) override {
    const auto content = QByteArray::fromBase64Encoding(
        QByteArray::fromStdString(json["base64"].text()), QByteArray::AbortOnBase64DecodingErrors);
    if (!content) json["base64"].refuse("is not Base64");
    return DataOrigin::memory(json["name"].text(), content.decoded.toStdString());
  }

  Dataset readRows(const JsonField& json, const Sketch& /*sketch*/) override {
    json.refuse("cannot be part of a lesson or a link");
  }

  DataSource attempt(const std::function<DataSource()>& read, const JsonField& json) override {
    try {
      return read();
    } catch (const Error& error) {
      json.refuse("cannot be read (" + error.message().text() + ")");
    }
  }

  QJsonObject writeFile(const DataOrigin& origin) override {
    const auto& content = origin.content();
    if (!content || std::ssize(*content) > Fingerprint::kMostContentBytes)
      throw Error(origin.name + " is too large to go into a lesson, which holds files of up to " +
                  formatBytes(Fingerprint::kMostContentBytes) + ".");
    return {{"name", toQt(origin.name)},
            {"base64", QString(QByteArray::fromStdString(*content).toBase64())}};
  }

  QJsonObject writeRows(const Dataset& /*rows*/) override {
    throw Error("A lesson cannot hold a drawing together with a test file.");
  }
};

/// A step may give built-in data by its name alone.
DataSource stepDataFromJson(const JsonField& json, const Execution& execution) {
  if (json.value().isString()) {
    if (const Generator* generator = findGenerator(json.text())) return {generator};
    for (const BundledData& bundled : bundledData()) {
      if (bundled.id == json.text()) return readData(bundled.import(), execution);
    }
    json.refuse("is not the name of a built-in data set");
  }
  LessonFiles files;
  return sourceFromJson(json, files, execution);
}

QJsonValue stepDataToJson(const DataSource& source) {
  if (source.generator() != nullptr) return toQt(source.generator()->id);
  const Import* import = source.import().get();
  if (const BundledData* bundled = import != nullptr ? findBundled(*import) : nullptr;
      bundled != nullptr && !import->test && toJson(import->options) == toJson(ImportOptions()))
    return toQt(bundled->id);
  LessonFiles files;
  return sourceToJson(source, files);
}

/// A pin is kept as its settings, and trained anew.
Pin pinFromSettings(const JsonField& json, const Slide& slide, const Execution& execution) {
  Document document{
      json["data"].absent() ? slide.document.source : stepDataFromJson(json["data"], execution),
      settingsFromJson(json["settings"], slide.document.settings)};
  document.settings.methods.resize(1);
  try {
    Stages stages;
    const DecisionMaps maps =
        drawDecisionMaps({document, {slide.view.maps.slice}}, stages, execution);
    maps.throwIfRefused();
    return {json["name"].text(), maps.mapOf(*document.settings.methods[0]).value(), true};
  } catch (const SettingsError& error) {
    json["settings"].refuse(error);
  }
}

}  // namespace

std::string joined(const JsonField& json, std::string_view separator) {
  return json.value().isArray() ? join(json.texts(), separator) : json.optionalText().value_or("");
}

Slide slideFromJson(const JsonField& json, const Slide& earlier, std::vector<std::string> otherKeys,
                    EarlierPlace& place, const Execution& execution) {
  otherKeys.insert(otherKeys.end(),
                   {"data", "settings", "view", "plots", "text", "code", "table", "pins"});
  if (json.absent()) return {earlier.document, earlier.view, {}, {}, {}, earlier.pins};
  for (const std::string& key : json.keys()) {
    if (std::count(otherKeys.begin(), otherKeys.end(), key) == 0)
      json[key].refuse("is none of " + join(otherKeys, ", "));
  }
  Slide slide{earlier.document, earlier.view, joined(json["text"], "\n\n"),
              joined(json["code"], "\n")};
  if (!json["data"].absent()) slide.document.source = stepDataFromJson(json["data"], execution);
  if (!json["settings"].absent())
    slide.document.settings = settingsFromJson(json["settings"], slide.document.settings);
  if (!json["view"].absent()) slide.view = viewFromJson(json["view"], slide.view, place);
  if (!json["plots"].absent()) {
    const PlotList plots = plotsFromJson(json["plots"]);
    if (json["view"].absent() || json["view"]["page"].absent())
      slide.view.page = &homeOf(*plots[0]);
    slide.view.changedPages = {{slide.view.page, plots}};
  }
  for (const JsonField& row :
       json["table"].absent() ? std::vector<JsonField>() : json["table"].items(0, 50)) {
    row.items(1, 10);
    slide.table.push_back(row.texts());
  }
  if (json["pins"].absent()) {
    slide.pins = earlier.pins;
  } else {
    for (const JsonField& pin : json["pins"].items(0, kMostPins))
      slide.pins.push_back(pinFromSettings(pin, slide, execution));
  }
  return slide;
}

std::vector<std::string> controlsFromJson(const JsonField& json) {
  for (const JsonField& key : json.items(0, 20)) {
    if (key.text() != fields::kKernel.key && fields::findNumber(key.text()) == nullptr)
      key.refuse("is neither kernel nor a numeric setting");
  }
  return json.texts();
}

QJsonObject slideToJson(const Slide& slide, const DataSource* known) {
  QJsonObject json{{"settings", toJson(slide.document.settings)},
                   {"view", toJson(slide.view)},
                   {"text", toQt(slide.text)}};
  if (known == nullptr || *known != slide.document.source)
    json["data"] = stepDataToJson(slide.document.source);
  if (!slide.code.empty()) json["code"] = toQt(slide.code);
  QJsonArray table;
  for (const std::vector<std::string>& row : slide.table) table.append(toArray(row));
  if (!table.isEmpty()) json["table"] = table;
  QJsonArray pins;
  for (const Pin& pin : slide.pins) {
    Settings settings = pin.map.setup.settings;
    settings.methods = {pin.result().method};
    settings.threads.reset();
    QJsonObject entry{{"name", toQt(pin.name)}, {"settings", toJson(settings)}};
    if (pin.map.setup.source != slide.document.source)
      entry["data"] = stepDataToJson(pin.map.setup.source);
    pins.append(entry);
  }
  json["pins"] = pins;
  return json;
}

}  // namespace bochner
