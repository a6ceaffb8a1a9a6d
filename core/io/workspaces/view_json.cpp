#include "core/io/workspaces/view_json.h"

#include <cmath>

#include "core/data/dataset.h"
#include "core/io/files/qt_text.h"
#include "core/io/reports/run_json.h"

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

const Tab* tabFromJson(const JsonField& json) {
  std::array<std::string_view, kTabs.size()> ids;
  std::transform(kTabs.begin(), kTabs.end(), ids.begin(), std::mem_fn(&Tab::id));
  return kTabs.at(json.oneOf<std::size_t>(ids));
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

/// Reads whether Compare shows that page.
auto pageFlag(CompareView& view, CompareView::Page page) {
  return [&view, page](const JsonField& shown) {
    if (shown.flag() || view.page == page)
      view.page = shown.flag() ? page : CompareView::Page::Sweep;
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

QJsonObject toJson(const View& view) {
  const Appearance& look = view.appearance;
  return {
      {"tab", toQt(view.tab->id)},
      {"slice", toJson(view.maps.slice)},
      {"zoom", view.maps.window ? toJson(*view.maps.window) : QJsonValue()},
      {"sweep", toJson(view.sweepPlan)},
      {"uncertainty", view.maps.uncertainty},
      {"samples", view.maps.samples},
      {"descent", view.descent},
      {"kernel_frame", view.kernel.frame ? *view.kernel.frame : QJsonValue()},
      {"kernel_page", idAmong(KernelView::kPageIds, view.kernel.page)},
      {"kernel_point",
       view.kernel.probe ? QJsonArray{view.kernel.probe->x, view.kernel.probe->y} : QJsonValue()},
      {"kernel_draw", qint64{view.kernel.draw}},
      {"unlabelled_page", idAmong(kLearningModeIds, view.unlabelled)},
      {"explain_page", idAmong(ExplainView::kPageIds, view.explain.page)},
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
      {"pins", look.compare.page == CompareView::Page::Pins},
      {"leaderboard", look.compare.page == CompareView::Page::Leaderboard},
      {"data_rows", look.rows},
      {"show", look.compare.measure ? idAmong(kMeasureIds, *look.compare.measure) : toQt(kMapsId)},
      {"mapped", methodJson(look.compare.mapped)}};
}

View viewFromJson(const JsonField& json, View view) {
  Appearance& look = view.appearance;
  const std::map<std::string, Reader> readers{
      {"tab", [&](const JsonField& v) { view.tab = tabFromJson(v); }},
      {"slice", [&](const JsonField& v) { view.maps.slice = sliceFromJson(v); }},
      {"zoom",
       [&](const JsonField& v) {
         view.maps.window = v.absent() ? std::nullopt : std::optional(boxFromJson(v));
       }},
      {"sweep", [&](const JsonField& v) { view.sweepPlan = planFromJson(v); }},
      {"uncertainty", flagInto(view.maps.uncertainty)},
      {"samples", flagInto(view.maps.samples)},
      {"descent", flagInto(view.descent)},
      {"kernel_frame",
       [&](const JsonField& v) {
         view.kernel.frame = v.optionalNumber();
         if (!fields::kLengthScale.allowed.contains(view.kernel.frame.value_or(1)))
           v.refuse("is not a length scale");
       }},
      {"kernel_page",
       [&](const JsonField& v) {
         view.kernel.page = v.oneOf<KernelView::Page>(KernelView::kPageIds);
       }},
      {"kernel_point", [&](const JsonField& v) { view.kernel.probe = pointFromJson(v); }},
      {"kernel_draw", [&](const JsonField& v) { view.kernel.draw = v.whole(1, INT_MAX); }},
      {"unlabelled_page",
       [&](const JsonField& v) {
         view.unlabelled =
             static_cast<LearningMode>(1 + v.oneOf<int>(std::span(kLearningModeIds).subspan(1)));
       }},
      {"explain_page",
       [&](const JsonField& v) {
         view.explain.page = v.oneOf<ExplainView::Page>(ExplainView::kPageIds);
       }},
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
      {"pins", pageFlag(look.compare, CompareView::Page::Pins)},
      {"leaderboard", pageFlag(look.compare, CompareView::Page::Leaderboard)},
      {"data_rows", flagInto(look.rows)},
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

}  // namespace bochner
