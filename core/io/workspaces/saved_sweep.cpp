#include "core/io/workspaces/saved_sweep.h"

#include <cmath>

#include "core/data/dataset.h"
#include "core/io/files/qt_text.h"
#include "core/io/reports/run_json.h"
#include "core/io/workspaces/view_json.h"

namespace bochner {
namespace {

constexpr const char* kNumbers = "sweep_maps";
constexpr std::array<std::string_view, 7> kInkIds{"text",   "muted", "paper", "accent",
                                                  "method", "class", "value"};

QJsonArray inkJson(Ink ink) {
  return {idAmong(kInkIds, ink.role), ink.index, ink.opacity};
}

Ink inkFromJson(const JsonField& json) {
  const std::vector<JsonField> parts = json.items(3, 3);
  return {parts[0].oneOf<Ink::Role>(kInkIds), static_cast<int>(parts[1].whole(0, kMostClasses)),
          std::clamp(parts[2].number(), 0.0, 1.0)};
}

/// Writes what a gallery shows of a map. A run of numbers is given as its first position and its
/// count.
class SmallMapWriter {
 public:
  QJsonObject write(const Figure& map) {
    QJsonArray lines;
    for (const LineLayer& line : map.lines) {
      QJsonArray curves;
      for (const Polyline& curve : line.curves) curves.append(points(curve));
      lines.append(QJsonObject{{"ink", inkJson(line.ink)}, {"curves", curves}});
    }
    QJsonArray scatters;
    for (const ScatterLayer& scatter : map.scatters)
      scatters.append(QJsonObject{{"ink", inkJson(scatter.ink)},
                                  {"size", scatter.size},
                                  {"points", points(scatter.points)}});
    QJsonArray heats;
    for (const HeatLayer& heat : map.heat) {
      heats.append(QJsonObject{{"columns", qint64{heat.columns}},
                               {"scale", toJson(heat.scale)},
                               {"quantity", toQt(heat.quantity)},
                               {"values", run(heat.values)},
                               {"classes", run(heat.classes)},
                               {"class_names", toArray(heat.classNames)}});
    }
    return {{"frame", toJson(Box{map.x.range, map.y.range})},
            {"caveats", toArray(map.caveats)},
            {"lines", lines},
            {"points", scatters},
            {"heat", heats}};
  }

  std::vector<double> numbers;

 private:
  template <class Number>
  QJsonArray run(const std::vector<Number>& values) {
    QJsonArray place{qint64{std::ssize(numbers)}, qint64{std::ssize(values)}};
    numbers.insert(numbers.end(), values.begin(), values.end());
    return place;
  }

  QJsonArray points(const Polyline& curve) {
    std::vector<double> flat;
    for (const Point& point : curve) flat.insert(flat.end(), {point.x, point.y});
    return run(flat);
  }
};

class SmallMapReader {
 public:
  explicit SmallMapReader(const Bundle& bundle)
      : numbers_(bundle.matrix(kNumbers, {std::nullopt, 1})) {}

  Figure read(const JsonField& json) {
    const Box frame = boxFromJson(json["frame"]);
    Figure map{.caveats = json["caveats"].texts(), .x = {{}, frame.x}, .y = {{}, frame.y}};
    for (const JsonField& line : json["lines"].items()) {
      map.lines.push_back({{}, inkFromJson(line["ink"])});
      for (const JsonField& curve : line["curves"].items())
        map.lines.back().curves.push_back(points(curve));
    }
    for (const JsonField& scatter : json["points"].items())
      map.scatters.push_back({points(scatter["points"]), inkFromJson(scatter["ink"]),
                              std::clamp(scatter["size"].number(), 1.0, 20.0)});
    for (const JsonField& heat : json["heat"].items()) map.heat.push_back(heatLayer(heat, frame));
    return map;
  }

 private:
  std::span<const double> run(const JsonField& json) {
    const std::vector<JsonField> place = json.items(2, 2);
    const Index begin = place[0].whole(0, numbers_.size());
    const Index count =
        place[1].whole(0, std::min(numbers_.size() - begin, numbers_.size() - used_));
    used_ += count;
    return {numbers_.data() + begin, static_cast<std::size_t>(count)};
  }

  Polyline points(const JsonField& json) {
    const std::span<const double> flat = run(json);
    Polyline curve;
    for (std::size_t i = 1; i < flat.size(); i += 2) curve.push_back({flat[i - 1], flat[i]});
    return curve;
  }

  HeatLayer heatLayer(const JsonField& json, const Box& frame) {
    const std::span<const double> values = run(json["values"]);
    HeatLayer heat{.extent = frame,
                   .columns = json["columns"].whole(1, std::ssize(values)),
                   .values = {values.begin(), values.end()},
                   .scale = json["scale"].interval(),
                   .quantity = json["quantity"].text(),
                   .classNames = json["class_names"].texts()};
    for (const double winner : run(json["classes"])) {
      if (winner < 0 || winner >= static_cast<double>(heat.classNames.size()))
        json["classes"].refuse("has a class with no name");
      heat.classes.push_back(static_cast<int>(winner));
    }
    if (!heat.classes.empty()) heat.palette = HeatLayer::Palette::Classes;
    if (!heat.classes.empty() && heat.classes.size() != values.size())
      json["classes"].refuse("has the wrong size");
    return heat;
  }

  Matrix numbers_;
  Index used_ = 0;  ///< Runs do not overlap, so a small file cannot make large maps.
};

QJsonObject axisJson(const SweepAxis& axis) {
  QJsonArray values;
  for (const std::string& choice : axis.choices()) values.append(toQt(choice));
  for (const std::optional<double> number : axis.numbers()) values.append(orNull(number));
  return {{"setting", toQt(axis.field().key)}, {"values", values}};
}

SweepAxis axisFromJson(const JsonField& json) {
  const std::string key = json["setting"].text();
  const std::vector<JsonField> values = json["values"].items(1, 10'000);
  if (const NumberField* field = fields::findNumber(key)) {
    SweepAxis::Numbers numbers{field};
    for (const JsonField& value : values) {
      if (value.absent() ? !field->mayBeAuto : !field->allowed.contains(value.number()))
        value.refuse("is out of the setting's range");
      numbers.values.push_back(value.optionalNumber());
    }
    return {numbers};
  }
  SweepAxis::Choices choices{fields::findChoice(key)};
  if (choices.field == nullptr) json["setting"].refuse("is not a setting");
  for (const JsonField& value : values) {
    try {
      Settings checked;
      choices.field->set(checked, choices.values.emplace_back(value.text()));
    } catch (const SettingsError& error) {
      value.refuse(error);
    }
    if (choices.field == &fields::kMethods && split(value.text(), ',').size() > 1)
      value.refuse("should be one method");
  }
  return {choices};
}

/// A workspace of version 1 does not say how its sweep was validated, but it always went so.
std::string validationInVersion1(Index rows, SplitKind split) {
  if (rows < 5) return "";
  const Index heldOut = std::min<Index>(rows / 5, 50'000);
  if (split == SplitKind::Last) return "validation on the last " + counted(heldOut, "training row");
  return rows <= 40'000 ? "5-fold cross-validation"
                        : "validation on " + counted(heldOut, "held-out row");
}

QJsonObject trialJson(const Trial& trial, SmallMapWriter& maps) {
  QJsonObject json{{"failure", toQt(trial.failure)},
                   {"warnings", toArray(trial.warnings)},
                   {"map", trial.map ? maps.write(*trial.map) : QJsonValue()}};
  for (std::size_t m = 0; m < kMeasureIds.size(); ++m)
    json[toQt(kMeasureIds[m])] = orNull(trial.values[m]);
  return json;
}

Trial trialFromJson(const JsonField& json, SmallMapReader& maps) {
  Trial trial{.failure = json["failure"].text(), .warnings = json["warnings"].texts()};
  for (std::size_t m = 0; m < kMeasureIds.size(); ++m)
    trial.values[m] = json[kMeasureIds[m]].optionalNumber();
  if (!json["map"].absent()) trial.map = std::make_shared<Figure>(maps.read(json["map"]));
  return trial;
}

}  // namespace

QJsonObject writeSweep(const KeptSweep& sweep, BundleWriter& writer) {
  const SweepRequest& request = sweep.table.request();
  QJsonArray axes;
  for (const SweepAxis& axis : request.axes) axes.append(axisJson(axis));
  SmallMapWriter maps;
  QJsonArray runs;
  for (const std::optional<SweepEntry>& entry : sweep.table.entries()) {
    if (!entry) continue;
    QJsonArray trials;
    for (const Trial& trial : entry->trials) trials.append(trialJson(trial, maps));
    runs.append(QJsonObject{{"cell", qint64{entry->cell}},
                            {"draw", entry->draw},
                            {"task", entry->task ? toQt(idOf(*entry->task)) : QJsonValue()},
                            {"train_rows", qint64{entry->trainRows}},
                            {"validation", toQt(entry->validation)},
                            {"trials", trials}});
  }
  writer.add(kNumbers, Vector::Map(maps.numbers.data(), std::ssize(maps.numbers)));
  return {{"settings", toJson(request.settings)},
          {"plan", toJson(sweep.plan)},
          {"axes", axes},
          {"draws", request.draws},
          {"runs", runs}};
}

KeptSweep readSweep(const JsonField& json, const DataSource& source, const Bundle& bundle) {
  SweepRequest request{source,
                       settingsFromJson(json["settings"]),
                       {},
                       static_cast<int>(json["draws"].whole(1, 100)),
                       true};
  for (const JsonField& axis : json["axes"].items(1, 2)) request.axes.push_back(axisFromJson(axis));
  if (request.cells() * request.draws > 10'000) json["axes"].refuse("make too large a grid");
  KeptSweep sweep{SweepTable(request), planFromJson(json["plan"])};
  const Index series = std::ssize(sweep.table.series());
  SmallMapReader maps(bundle);
  for (const JsonField& run : json["runs"].items()) {
    SweepEntry entry;
    entry.cell = run["cell"].whole(0, sweep.table.cells() - 1);
    entry.draw = static_cast<int>(run["draw"].whole(0, request.draws - 1));
    if (!run["task"].absent()) entry.task = run["task"].oneOf<Task>(kTaskIds);
    entry.trainRows = run["train_rows"].whole(0, limits::kRows);
    entry.validation = run["validation"].optionalText().value_or(
        validationInVersion1(entry.trainRows, request.settings.data.split));
    for (const JsonField& trial : run["trials"].items(series, series))
      entry.trials.push_back(trialFromJson(trial, maps));
    sweep.table.add(entry);
  }
  return sweep;
}

}  // namespace bochner
