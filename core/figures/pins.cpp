#include "core/figures/pins.h"

#include <cmath>
#include <set>

#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/figures/decision_map.h"

namespace bochner {
namespace {

using Cell = PinTable::Cell;

/// Empty if the pin's method does not read it.
Cell cellOf(const NumberField& field, const Pin& pin) {
  const std::optional<double> value = field.get(pin.map.setup.settings);
  if (!value || !pin.result().method->reads(field)) return {};
  return {field.kind == NumberField::Kind::Whole ? formatCount(nearestWhole(*value))
                                                 : formatNumber(*value),
          value};
}

PinTable::Column columnOf(std::string_view heading, std::span<const Pin> pins,
                          const std::function<Cell(const Pin&)>& cell) {
  PinTable::Column column{std::string(heading), {}};
  for (const Pin& pin : pins) column.cells.push_back(cell(pin));
  return column;
}

bool sameQuestion(const Pin& a, const Pin& b) {
  const Outcome& first = a.map.setup.data->outcome();
  const Outcome& second = b.map.setup.data->outcome();
  return a.map.setup.data->name == b.map.setup.data->name && first.name == second.name &&
         first.classes == second.classes;
}

}  // namespace

PinTable pinTable(std::span<const Pin> pins) {
  PinTable table{{columnOf("Name", pins, [](const Pin& pin) { return Cell{pin.name}; })}};
  table.columns.push_back(columnOf("Test error", pins, [](const Pin& pin) {
    const Measurement& error = pin.result().fit->measures[Metric::Error];
    return error.value
               ? Cell{formatMeasurement(Metric::Error, error, pin.map.setup.data->outcome().task),
                      error.value}
               : Cell{};
  }));
  table.columns.push_back(columnOf("Time", pins, [](const Pin& pin) {
    return Cell{formatSeconds(pin.result().seconds.train()), pin.result().seconds.train()};
  }));
  const auto addSetting = [&](std::string_view heading, bool always,
                              const std::function<Cell(const Pin&)>& cell) {
    PinTable::Column column = columnOf(heading, pins, cell);
    std::set<std::string> texts;
    for (const Cell& each : column.cells) texts.insert(each.text);
    texts.erase("");
    column.differs = texts.size() > 1;
    if (column.differs || (always && !texts.empty())) table.columns.push_back(std::move(column));
  };
  addSetting("Method", true,
             [](const Pin& pin) { return Cell{std::string(pin.result().method->name)}; });
  const std::array usual{&fields::kDraws, &fields::kLengthScale, &fields::kLambda, &fields::kCost};
  for (const NumberField* field : usual)
    addSetting(field->symbol(), true, [field](const Pin& pin) { return cellOf(*field, pin); });
  for (const ChoiceField* field : fields::kChoices) {
    if (field != &fields::kMethods)
      addSetting(field->label, field == &fields::kKernel, [field](const Pin& pin) {
        return Cell{field->get(pin.map.setup.settings).value_or("all")};
      });
  }
  for (const NumberField* field : fields::kNumbers) {
    if (std::find(usual.begin(), usual.end(), field) == usual.end())
      addSetting(field->label, false, [field](const Pin& pin) { return cellOf(*field, pin); });
  }
  addSetting("Data", false, [](const Pin& pin) { return Cell{pin.map.setup.data->name}; });
  return table;
}

Figure pinnedMap(const Pin& pin) {
  Figure figure = mapFigure(pin.map, std::nullopt, {});
  figure.title = pin.name;
  return figure;
}

Figure pinnedDifference(const Pin& first, const Pin& second) {
  const std::string title = first.name + " − " + second.name;
  const Scene& scene = *first.map.scene;
  const Scene& other = *second.map.scene;
  const auto close = [](Interval a, Interval b) {
    return std::abs(a.low - b.low) + std::abs(a.high - b.high) <= 1e-9 * a.length();
  };
  const Box& window = first.map.surface->window;
  const Box& otherWindow = second.map.surface->window;
  if (!sameQuestion(first, second) || scene.across.name != other.across.name ||
      scene.up.name != other.up.name || !close(window.x, otherWindow.x) ||
      !close(window.y, otherWindow.y) ||
      first.map.surface->scores.rows() != second.map.surface->scores.rows()) {
    return {.title = title, .subtitle = "these maps are of different data, · slices or zooms"};
  }
  Figure figure = differenceFigure(first.map, second.map, second.name);
  figure.title = title;
  figure.subtitle = "the first's score less the second's";
  return figure;
}

std::vector<bool> paretoFront(std::span<const Point> points) {
  std::vector<bool> best;
  for (const Point& point : points) {
    best.push_back(std::none_of(points.begin(), points.end(), [&](const Point& other) {
      return other.x <= point.x && other.y <= point.y && other != point;
    }));
  }
  return best;
}

Figure pinnedTradeOffs(std::span<const Pin> pins) {
  Figure figure{.title = "Error against time", .subtitle = "no test rows"};
  if (pins.empty()) return figure;
  const Task task = pins.back().map.setup.data->outcome().task;
  std::vector<const Pin*> shown;
  Polyline points;
  for (const Pin& pin : pins) {
    if (!sameQuestion(pin, pins.back()) || !pin.result().fit->testError) continue;
    shown.push_back(&pin);
    points.push_back(
        {pin.result().seconds.train(), errorFactor(task) * *pin.result().fit->testError});
  }
  if (shown.empty()) return figure;
  figure.subtitle = pins.back().map.setup.data->name + " · lower left is better";
  figure.x = {"seconds to train", {}, true, true};
  figure.y = {"test " + errorLabel(task), {}, false, true};
  if (shown.size() < pins.size())
    figure.caveats.push_back("without " + counted(std::ssize(pins) - std::ssize(shown), "pin") +
                             " of other data");

  const std::vector<bool> best = paretoFront(points);
  Polyline front;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const Method& method = *shown[i]->result().method;
    const LegendEntry entry{std::string(method.name), inkOf(method), LegendEntry::Symbol::Marker};
    if (std::count(figure.legend.begin(), figure.legend.end(), entry) == 0)
      figure.legend.push_back(entry);
    figure.scatters.push_back({{points[i]}, entry.ink, 9});
    if (best[i]) front.push_back(points[i]);
  }
  std::sort(front.begin(), front.end(), [](const Point& a, const Point& b) { return a.x < b.x; });
  figure.scatters.push_back({front, {}, 17, Marker::Ring});
  figure.lines.push_back({{front}, {Ink::Role::Muted}, 1, Dash::Dashed});
  figure.legend.push_back({"best trade-off", {}, LegendEntry::Symbol::Ring});
  frameLines(figure);
  figure.x.range = {figure.x.range.low / 1.5, figure.x.range.high * 1.5};
  figure.y.range = figure.y.range.padded(0.06);
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const Interval across{points[i].x / 1.15, points[i].x * 1.15};
    const double reach = 0.03 * figure.y.range.length();
    figure.regions.push_back({{across, {points[i].y - reach, points[i].y + reach}},
                              shown[i]->name + ": " +
                                  formatError(points[i].y / errorFactor(task), task) + " in " +
                                  formatSeconds(points[i].x)});
    figure.labels.push_back({points[i], shown[i]->name, {Ink::Role::Muted}, {}, true});
  }
  return figure;
}

}  // namespace bochner
