#include "core/io/workspaces/view_json.h"

#include <cmath>

#include "core/data/dataset.h"
#include "core/io/tables/import_options.h"
#include "core/io/files/qt_text.h"
#include "core/io/reports/run_json.h"

namespace bochner {
namespace {

constexpr std::array<std::string_view, 4> kToolIds{"point", "spray", "move", "erase"};
constexpr std::string_view kMapsId = "maps";

QJsonValue methodJson(const Method* method) {
  return method != nullptr ? toQt(method->id) : QJsonValue();
}

const Method* methodFromJson(const JsonField& json) {
  if (json.absent()) return nullptr;
  std::vector<std::string_view> ids;
  for (const Method& method : allMethods()) ids.push_back(method.id);
  return &allMethods()[json.oneOf<std::size_t>(ids)];
}

AxisChoice axisChoiceFromJson(const JsonField& json) {
  const std::string key = json["setting"].text();
  AxisChoice axis{fields::findNumber(key), fields::findChoice(key)};
  if (axis.numberField == nullptr &&
      (axis.choiceField == nullptr || axis.choiceField->choices().empty()))
    json["setting"].refuse("is not a setting that can be varied");
  if (!json["steps"].absent()) axis.steps = json["steps"].whole(1, 10'000);
  if (json["range"].absent() || axis.numberField == nullptr) return axis;
  const std::vector<JsonField> ends = json["range"].items(2, 2);
  axis.range = {ends[0].number(), ends[1].number()};
  for (const JsonField& end : ends) {
    if (!axis.numberField->allowed.contains(end.number()))
      end.refuse("is out of the setting's range");
  }
  return axis;
}

std::optional<Point> pointFromJson(const JsonField& json) {
  if (json.absent()) return std::nullopt;
  const std::vector<JsonField> parts = json.items(2, 2);
  return Point{parts[0].number(), parts[1].number()};
}

using Reader = std::function<void(const JsonField&)>;

Reader flagInto(bool& flag) {
  return [&flag](const JsonField& json) { flag = json.flag(); };
}

}  // namespace

QJsonArray toJson(Interval interval) {
  return {interval.low, interval.high};
}

QJsonObject toJson(const Box& box) {
  return {{"x", toJson(box.x)}, {"y", toJson(box.y)}};
}

Box boxFromJson(const JsonField& json) {
  return {json["x"].interval(), json["y"].interval()};
}

QJsonValue toJson(const std::optional<InputPair>& slice) {
  return slice ? QJsonArray{qint64{slice->across}, qint64{slice->up}} : QJsonValue();
}

std::optional<InputPair> sliceFromJson(const JsonField& json) {
  if (json.absent()) return std::nullopt;
  const std::vector<JsonField> inputs = json.items(2, 2);
  return InputPair{inputs[0].whole(0, INT_MAX), inputs[1].whole(0, INT_MAX)};
}

QJsonArray toJson(const std::vector<AxisChoice>& plan) {
  QJsonArray axes;
  for (const AxisChoice& axis : plan) {
    axes.append(QJsonObject{{"setting", toQt(axis.numberField != nullptr ? axis.numberField->key
                                                                         : axis.choiceField->key)},
                            {"range", axis.range ? toJson(*axis.range) : QJsonValue()},
                            {"steps", qint64{axis.steps}}});
  }
  return axes;
}

std::vector<AxisChoice> planFromJson(const JsonField& json) {
  std::vector<AxisChoice> plan;
  for (const JsonField& axis : json.items(1, 2)) plan.push_back(axisChoiceFromJson(axis));
  return plan;
}

QJsonObject toJson(const View& view) {
  const Appearance& look = view.appearance;
  return {
      {"tab", idAmong(kTabIds, view.tab)},
      {"slice", toJson(view.maps.slice)},
      {"zoom", view.maps.window ? toJson(*view.maps.window) : QJsonValue()},
      {"sweep", toJson(view.sweepPlan)},
      {"uncertainty", view.maps.uncertainty},
      {"kernel_page", idAmong(KernelView::kPageIds, view.kernel.page)},
      {"kernel_point",
       view.kernel.probe ? QJsonArray{view.kernel.probe->x, view.kernel.probe->y} : QJsonValue()},
      {"kernel_draw", qint64{view.kernel.draw}},
      {"unlabelled_page", idAmong(Aim::kIds, view.unlabelled)},
      {"exact_boundary", look.maps.exactBoundary},
      {"difference", look.maps.difference},
      {"test_points", look.maps.testPoints},
      {"inspected", methodJson(look.inspected)},
      {"dark", look.dark},
      {"drawing", look.pen.inHand},
      {"pen", idAmong(kToolIds, look.pen.tool)},
      {"pen_class", look.pen.label},
      {"pins", look.compare.pins},
      {"show", look.compare.measure ? idAmong(kMeasureIds, *look.compare.measure) : toQt(kMapsId)},
      {"mapped", methodJson(look.compare.mapped)}};
}

View viewFromJson(const JsonField& json, View view) {
  Appearance& look = view.appearance;
  const std::map<std::string, Reader> readers{
      {"tab", [&](const JsonField& v) { view.tab = v.oneOf<Tab>(kTabIds); }},
      {"slice", [&](const JsonField& v) { view.maps.slice = sliceFromJson(v); }},
      {"zoom",
       [&](const JsonField& v) {
         view.maps.window = v.absent() ? std::nullopt : std::optional(boxFromJson(v));
       }},
      {"sweep", [&](const JsonField& v) { view.sweepPlan = planFromJson(v); }},
      {"uncertainty", flagInto(view.maps.uncertainty)},
      {"kernel_page",
       [&](const JsonField& v) {
         view.kernel.page = v.oneOf<KernelView::Page>(KernelView::kPageIds);
       }},
      {"kernel_point", [&](const JsonField& v) { view.kernel.probe = pointFromJson(v); }},
      {"kernel_draw", [&](const JsonField& v) { view.kernel.draw = v.whole(1, INT_MAX); }},
      {"unlabelled_page",
       [&](const JsonField& v) {
         view.unlabelled =
             static_cast<Aim::Kind>(1 + v.oneOf<int>(std::span(Aim::kIds).subspan(1)));
       }},
      {"exact_boundary", flagInto(look.maps.exactBoundary)},
      {"difference", flagInto(look.maps.difference)},
      {"test_points", flagInto(look.maps.testPoints)},
      {"inspected", [&](const JsonField& v) { look.inspected = methodFromJson(v); }},
      {"dark", flagInto(look.dark)},
      {"drawing", flagInto(look.pen.inHand)},
      {"pen", [&](const JsonField& v) { look.pen.tool = v.oneOf<Pen::Tool>(kToolIds); }},
      {"pen_class",
       [&](const JsonField& v) { look.pen.label = static_cast<int>(v.whole(0, kMostClasses)); }},
      {"pins", flagInto(look.compare.pins)},
      {"show",
       [&](const JsonField& v) {
         look.compare.measure =
             v.text() == kMapsId ? std::nullopt : std::optional(v.oneOf<Measure>(kMeasureIds));
       }},
      {"mapped", [&](const JsonField& v) { look.compare.mapped = methodFromJson(v); }}};
  for (const std::string& key : json.keys()) {
    if (!readers.contains(key)) json[key].refuse("is not part of a view");
    readers.at(key)(json[key]);
  }
  return view;
}

QJsonObject toJson(const Sketch& sketch) {
  QJsonArray points;
  for (const Sketch::Dot& dot : sketch.dots())
    points.append(QJsonArray{dot.position.x, dot.position.y, dot.label});
  return {{"name", toQt(sketch.name())},
          {"columns", toArray(sketch.columns())},
          {"classes", toArray(sketch.classes())},
          {"frame", toJson(sketch.frame())},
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
  return {json["name"].text(), json["columns"].texts(), json["classes"].texts(), std::move(dots),
          boxFromJson(json["frame"])};
}

}  // namespace bochner
