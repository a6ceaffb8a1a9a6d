#include "core/io/workspaces/view_json.h"

#include <cmath>

#include "core/data/dataset.h"
#include "core/io/files/qt_text.h"
#include "core/io/reports/run_json.h"
#include "core/views/plot_table.h"

namespace bochner {
namespace {

constexpr std::array<std::string_view, 4> kToolIds{"point", "spray", "move", "erase"};
constexpr std::array<std::string_view, 3> kSliceIds{"automatic", "components", "classes"};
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

const Page& pageFromJson(const JsonField& json) {
  std::vector<std::string_view> ids(allPages().size());
  std::ranges::transform(allPages(), ids.begin(), &Page::id);
  return allPages()[json.oneOf<std::size_t>(ids)];
}

QJsonObject changedPagesJson(const View& view) {
  QJsonObject pages;
  for (const auto& [page, plots] : view.changedPages) {
    QJsonArray ids;
    for (const Plot* plot : plots) ids.append(toQt(plot->id));
    pages[toQt(page->id)] = ids;
  }
  return pages;
}

std::map<const Page*, PlotList> changedPagesFromJson(const JsonField& json) {
  std::map<const Page*, PlotList> pages;
  for (const std::string& id : json.keys())
    pages[&pageFromJson(json[id].withValue(toQt(id)))] = plotsFromJson(json[id]);
  return pages;
}

const NumberField* numberFieldFromJson(const JsonField& json) {
  const NumberField* field = fields::findNumber(json.text());
  if (field == nullptr) json.refuse("is not a numeric setting");
  return field;
}

AxisChoice axisChoiceFromJson(const JsonField& json) {
  const std::string key = json["setting"].text();
  const NumberField* number = fields::findNumber(key);
  const ChoiceField* choice = fields::findChoice(key);
  if (number == nullptr && (choice == nullptr || choice->choices().empty()))
    json["setting"].refuse("is not a setting that can be varied");
  AxisChoice axis = number != nullptr ? AxisChoice{number} : AxisChoice{choice};
  if (!json["steps"].absent()) axis.steps = json["steps"].whole(1, 10'000);
  if (json["range"].absent() || number == nullptr) return axis;
  const std::vector<JsonField> ends = json["range"].items(2, 2);
  axis.range = {ends[0].number(), ends[1].number()};
  for (const JsonField& end : ends) {
    if (!number->allowed.contains(end.number())) end.refuse("is out of the setting's range");
  }
  return axis;
}

std::optional<Point> pointFromJson(const JsonField& json) {
  if (json.absent()) return std::nullopt;
  const std::vector<JsonField> parts = json.items(2, 2);
  return Point{parts[0].number(), parts[1].number()};
}

QJsonValue positionJson(std::optional<Index> position) {
  return position ? qint64{*position} : QJsonValue();
}

using Reader = std::function<void(const JsonField&)>;

Reader flagInto(bool& flag) {
  return [&flag](const JsonField& json) { flag = json.flag(); };
}

Reader positionInto(std::optional<Index>& position) {
  return [&position](const JsonField& json) {
    position = json.absent() ? std::nullopt : std::optional(json.whole(0, INT_MAX));
  };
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

QJsonValue toJson(const Slice& slice) {
  if (slice.kind == Slice::Kind::Inputs)
    return QJsonArray{qint64{slice.inputs.across}, qint64{slice.inputs.up}};
  return idAmong(kSliceIds, slice.kind);
}

Slice sliceFromJson(const JsonField& json) {
  if (json.absent()) return Slice::Kind::Components;
  if (json.value().isString()) return json.oneOf<Slice::Kind>(kSliceIds);
  const std::vector<JsonField> inputs = json.items(2, 2);
  return InputPair{inputs[0].whole(0, INT_MAX), inputs[1].whole(0, INT_MAX)};
}

QJsonArray toJson(const std::vector<AxisChoice>& plan) {
  QJsonArray axes;
  for (const AxisChoice& axis : plan) {
    axes.append(QJsonObject{{"setting", toQt(axis.field().key)},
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

PlotList plotsFromJson(const JsonField& json) {
  PlotList plots;
  for (const JsonField& name : json.items(1, 100)) {
    try {
      std::ranges::copy_if(plotsNamed(name.text()), std::back_inserter(plots),
                           [&](const Plot* plot) { return std::ranges::count(plots, plot) == 0; });
    } catch (const SettingsError& error) {
      name.refuse(error);
    }
  }
  return plots;
}

QJsonObject toJson(const View& view) {
  const Appearance& look = view.appearance;
  return {
      {"page", toQt(view.page->id)},
      {"changed_pages", changedPagesJson(view)},
      {"in_hand", toQt(view.inHand->key)},
      {"values", toJson(view.valuePlan)},
      {"slice", toJson(view.maps.slice)},
      {"zoom", view.maps.window ? toJson(*view.maps.window) : QJsonValue()},
      {"sweep", toJson(view.sweepPlan)},
      {"uncertainty", view.maps.uncertainty},
      {"samples", view.maps.samples},
      {"kernel_frame", view.kernel.frame ? *view.kernel.frame : QJsonValue()},
      {"kernel_point",
       view.kernel.probe ? QJsonArray{view.kernel.probe->x, view.kernel.probe->y} : QJsonValue()},
      {"lift",
       QJsonObject{{"turn", view.lift.turn}, {"tilt", view.lift.tilt}, {"rise", view.lift.rise}}},
      {"kernel_draw", qint64{view.kernel.draw}},
      {"explain_column", positionJson(view.explain.column)},
      {"explain_second_column", positionJson(view.explain.secondColumn)},
      {"explain_class", positionJson(view.explain.shownClass)},
      {"exact_boundary", look.maps.exactBoundary},
      {"difference", look.maps.difference},
      {"test_points", look.maps.testPoints},
      {"inspected", methodJson(look.inspected)},
      {"dark", look.dark},
      {"drawing", look.pen.inHand},
      {"pen", idAmong(kToolIds, look.pen.tool)},
      {"pen_class", look.pen.label},
      {"show", look.compare.measure ? idAmong(kMeasureIds, *look.compare.measure) : toQt(kMapsId)},
      {"mapped", methodJson(look.compare.mapped)}};
}

View viewFromJson(const JsonField& json, View view, EarlierPlace& place) {
  if (const Page* page = place.read(json)) view.page = page;
  Appearance& look = view.appearance;
  const std::map<std::string, Reader> readers{
      {"page", [&](const JsonField& v) { view.page = &pageFromJson(v); }},
      {"changed_pages", [&](const JsonField& v) { view.changedPages = changedPagesFromJson(v); }},
      {"in_hand", [&](const JsonField& v) { view.inHand = numberFieldFromJson(v); }},
      {"values", [&](const JsonField& v) { view.valuePlan = planFromJson(v); }},
      {"slice", [&](const JsonField& v) { view.maps.slice = sliceFromJson(v); }},
      {"zoom",
       [&](const JsonField& v) {
         view.maps.window = v.absent() ? std::nullopt : std::optional(boxFromJson(v));
       }},
      {"sweep", [&](const JsonField& v) { view.sweepPlan = planFromJson(v); }},
      {"uncertainty", flagInto(view.maps.uncertainty)},
      {"samples", flagInto(view.maps.samples)},
      {"kernel_frame",
       [&](const JsonField& v) {
         view.kernel.frame = v.optionalNumber();
         if (!fields::kLengthScale.allowed.contains(view.kernel.frame.value_or(1)))
           v.refuse("is not a length scale");
       }},
      {"kernel_point", [&](const JsonField& v) { view.kernel.probe = pointFromJson(v); }},
      {"lift",
       [&](const JsonField& v) {
         view.lift = {v["turn"].optionalNumber().value_or(view.lift.turn),
                      v["tilt"].optionalNumber().value_or(view.lift.tilt),
                      std::clamp(v["rise"].optionalNumber().value_or(view.lift.rise), 0.0, 1.0)};
       }},
      {"kernel_draw", [&](const JsonField& v) { view.kernel.draw = v.whole(1, INT_MAX); }},
      {"explain_column", positionInto(view.explain.column)},
      {"explain_second_column", positionInto(view.explain.secondColumn)},
      {"explain_class", positionInto(view.explain.shownClass)},
      {"exact_boundary", flagInto(look.maps.exactBoundary)},
      {"difference", flagInto(look.maps.difference)},
      {"test_points", flagInto(look.maps.testPoints)},
      {"inspected", [&](const JsonField& v) { look.inspected = methodFromJson(v); }},
      {"dark", flagInto(look.dark)},
      {"drawing", flagInto(look.pen.inHand)},
      {"pen", [&](const JsonField& v) { look.pen.tool = v.oneOf<Pen::Tool>(kToolIds); }},
      {"pen_class",
       [&](const JsonField& v) { look.pen.label = static_cast<int>(v.whole(0, kMostClasses)); }},
      {"show",
       [&](const JsonField& v) {
         look.compare.measure =
             v.text() == kMapsId ? std::nullopt : std::optional(v.oneOf<Measure>(kMeasureIds));
       }},
      {"mapped", [&](const JsonField& v) { look.compare.mapped = methodFromJson(v); }}};
  for (const std::string& key : json.keys()) {
    if (EarlierPlace::isKey(key)) continue;
    if (!readers.contains(key)) json[key].refuse("is not part of a view");
    readers.at(key)(json[key]);
  }
  return view;
}

}  // namespace bochner
