#include "core/io/workspaces/workspace_file.h"

#include <QRegularExpression>

#include "core/figures/captions.h"
#include "core/io/files/qt_text.h"
#include "core/io/models/calibration_json.h"
#include "core/io/reports/run_json.h"
#include "core/io/workspaces/saved_sweep.h"
#include "core/io/workspaces/view_json.h"
#include "core/platform/paths.h"

namespace bochner {
namespace {

std::filesystem::path folderOf(const std::filesystem::path& file) {
  return std::filesystem::absolute(file).lexically_normal().parent_path();
}

/// A pin keeps its measures and the scores of its map, so nothing is trained again.
QJsonObject pinJson(const Pin& pin, const std::string& array, BundleWriter& writer) {
  const MethodFit& result = pin.result();
  const Fit& fit = *result.fit;
  writer.add(array, pin.map.surface->scores);
  const std::optional<Interval> interval = fit.measures[Metric::Error].interval;
  QJsonArray support;
  for (const Index row : fit.supportRows.value_or(std::vector<Index>()))
    support.append(qint64{row});
  return {
      {"name", toQt(pin.name)},
      {"settings", toJson(pin.map.setup.settings)},
      {"method", toQt(result.method->id)},
      {"train_rows", qint64{fit.trainRows}},
      {"test_error", orNull(fit.testError)},
      {"test_error_interval", interval ? QJsonArray{interval->low, interval->high} : QJsonValue()},
      {"measure", orNull(fit.measures[pin.map.setup.settings.judging.metric].value)},
      {"warnings", toArray(fit.warnings)},
      {"support_rows", fit.supportRows ? support : QJsonValue()},
      {"seconds",
       QJsonArray{result.seconds.features, result.seconds.solve, result.seconds.predict}},
      {"slice", toJson(pin.map.scene->slice)},
      {"by_columns", pin.map.scene->slice.inputs.byColumns},
      {"window", toJson(pin.map.surface->window)},
      {"width", qint64{pin.map.surface->width}},
      {"calibration", toJson(pin.map.surface->calibration)},
      {"scores", toQt(array)}};
}

Fit fitFromJson(const JsonField& json) {
  const std::vector<JsonField> seconds = json["seconds"].items(3, 3);
  Fit fit;
  fit.trainRows = json["train_rows"].whole(1, limits::kRows);
  fit.warnings = json["warnings"].texts();
  fit.measures[Metric::Error].value = fit.testError = json["test_error"].optionalNumber();
  if (!json["test_error_interval"].absent()) {
    const std::vector<JsonField> ends = json["test_error_interval"].items(2, 2);
    fit.measures[Metric::Error].interval = {ends[0].number(), ends[1].number()};
  }
  fit.seconds = {seconds[0].number(), seconds[1].number(), seconds[2].number()};
  if (json["support_rows"].absent()) return fit;
  fit.supportRows.emplace();
  for (const JsonField& row : json["support_rows"].items())
    fit.supportRows->push_back(row.whole(0, limits::kRows));
  return fit;
}

Pin pinFromJson(const JsonField& json, const DataSource& source, const Bundle& bundle,
                Stages& stages, const Execution& execution) {
  const Settings settings = settingsFromJson(json["settings"]);
  const std::string id = json["method"].text();
  const auto method = std::find_if(settings.methods.begin(), settings.methods.end(),
                                   [&](const Method* each) { return each->id == id; });
  if (method == settings.methods.end()) json["method"].refuse("is not among the pin's methods");
  const Setup setup = stages.prepare({source, settings}, execution);
  Slice slice = sliceFromJson(json["slice"]);
  slice.inputs.byColumns = !json["by_columns"].absent() && json["by_columns"].flag();
  const auto scene = sceneOf(setup, slice, stages, execution);

  const Index width = json["width"].whole(2, 3000);
  const Outcome& outcome = setup.data->outcome();
  const auto surface = std::make_shared<Surface>();
  surface->window = boxFromJson(json["window"]);
  surface->width = width;
  surface->scores = bundle.matrix(json["scores"].text(),
                                  {width * (scene->oneInput ? 1 : width), outcome.outputs()});
  surface->calibration = calibrationFromJson(json["calibration"], outcome);
  traceSurface(*surface, *scene, outcome.task, execution);

  const auto fit = std::make_shared<Fit>(fitFromJson(json));
  if (settings.judging.metric != Metric::Error)
    fit->measures[settings.judging.metric].value = json["measure"].optionalNumber();
  const MethodFit result{*method, fit, fit->seconds};
  const DecisionMap map{setup,   result,  scene,
                        surface, nullptr, baselinesOf(setup, false, stages, execution)};
  // Before version 3, a pin that the user had not named had its method's title, and a number.
  const std::string name = json["name"].text();
  const QRegularExpression automatic(
      "^" + QRegularExpression::escape(toQt(titleOf(**method, settings))) + R"(( \(\d+\))?$)");
  return {automatic.match(toQt(name)).hasMatch() ? "" : name, map, true};
}

}  // namespace

std::set<std::filesystem::path> largeFilesOf(const WorkspaceContents& contents) {
  std::set<std::filesystem::path> paths;
  const auto add = [&](const DataSource& source) {
    const Import* import = source.import().get();
    if (import != nullptr && !import->data.content()) paths.insert(import->data.path);
    if (import != nullptr && import->test && !import->test->content())
      paths.insert(import->test->path);
  };
  add(contents.document.source);
  for (const Pin& pin : contents.pins) add(pin.map.setup.source);
  if (contents.sweep) add(contents.sweep->table.request().source);
  return paths;
}

std::string packWorkspace(const WorkspaceContents& contents, const std::filesystem::path& path,
                          LargeFiles largeFiles) {
  BundleWriter writer;
  SourceWriter sources(writer, folderOf(path), largeFiles);
  QJsonObject manifest{{"source", sources.add(contents.document.source)},
                       {"settings", toJson(contents.document.settings)},
                       {"view", toJson(contents.view)}};
  QJsonArray pins;
  for (std::size_t i = 0; i < contents.pins.size(); ++i) {
    QJsonObject pin = pinJson(contents.pins[i], "pin-" + std::to_string(i), writer);
    pin["source"] = sources.add(contents.pins[i].map.setup.source);
    pin["chosen"] = std::count(contents.chosenPins.begin(), contents.chosenPins.end(), i) > 0;
    pins.append(pin);
  }
  manifest["pins"] = pins;
  if (contents.sweep) {
    QJsonObject sweep = writeSweep(*contents.sweep, writer);
    sweep["source"] = sources.add(contents.sweep->table.request().source);
    manifest["sweep"] = sweep;
  }
  manifest["sources"] = sources.list();
  return writer.finish(kWorkspaceBundle, manifest);
}

OpenedWorkspace unpackWorkspace(const Bundle& bundle, const std::filesystem::path& folder,
                                const Relocations& relocations, const Execution& execution) {
  const JsonField& manifest = bundle.manifest();
  OpenedWorkspace opened;
  WorkspaceContents& contents = opened.contents;
  contents.document.settings = settingsFromJson(manifest["settings"]);
  EarlierPlace place;
  contents.view = viewFromJson(manifest["view"], {}, place);
  std::vector<ReadSource> sources;
  for (const JsonField& source : manifest["sources"].items(1, 10'000)) {
    sources.push_back(readSource(source, bundle, folder, relocations, execution));
    opened.dataChanged |= sources.back().changed;
  }
  const auto sourceOf = [&](const JsonField& owner) -> const ReadSource& {
    return sources[owner["source"].whole(0, std::ssize(sources) - 1)];
  };

  contents.document.source = sourceOf(manifest).source;
  Stages stages;
  for (const JsonField& pin : manifest["pins"].items()) {
    if (sourceOf(pin).changed) continue;
    if (pin["chosen"].flag()) contents.chosenPins.push_back(contents.pins.size());
    contents.pins.push_back(pinFromJson(pin, sourceOf(pin).source, bundle, stages, execution));
  }
  if (const JsonField sweep = manifest["sweep"]; !sweep.absent() && !sourceOf(sweep).changed)
    contents.sweep = readSweep(sweep, sourceOf(sweep).source, bundle);
  return opened;
}

OpenedWorkspace readWorkspace(const std::filesystem::path& path, const Relocations& relocations,
                              const Execution& execution) {
  const Execution opening = execution.during("Opening " + platform::textOf(path.filename()));
  return unpackWorkspace({DataOrigin::file(path), kWorkspaceBundle, opening}, folderOf(path),
                         relocations, opening);
}

}  // namespace bochner
