#include "core/figures/pins.h"

#include <cmath>
#include <set>

#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/figures/decision_map.h"
#include "core/figures/gallery.h"

namespace bochner {
namespace {

using Cell = PinTable::Cell;

/// A setting in which runs may differ, and its cell for each run. A run that does not read the
/// setting has an empty cell.
struct SettingColumn : PinTable::Column {
  bool usual = false;  ///< Whether the table shows it even if it is the same for all.
};

std::vector<SettingColumn> settingColumns(std::span<const Pin> pins,
                                          const std::vector<PinnedRun>& runs) {
  std::vector<SettingColumn> columns;
  const auto add = [&](std::string_view heading, bool usual, const Field* field,
                       const std::function<Cell(const Setup&)>& cellOf) {
    SettingColumn& column = columns.emplace_back(SettingColumn{{std::string(heading), {}}, usual});
    std::set<std::string> texts;
    for (const PinnedRun& run : runs) {
      const bool read = std::ranges::any_of(run.pins, [&](std::size_t pin) {
        return field == nullptr || pins[pin].result().method->reads(*field);
      });
      column.cells.push_back(read ? cellOf(pins[run.pins[0]].map.setup) : Cell());
      if (!column.cells.back().text.empty()) texts.insert(column.cells.back().text);
    }
    column.differs = texts.size() > 1;
    column.usual &= !texts.empty();
  };
  add("Data", false, nullptr, [](const Setup& run) { return Cell{run.data->name}; });
  for (const ChoiceField* field : fields::kChoices) {
    if (field != &fields::kMethods)
      add(field->label, field == &fields::kKernel, nullptr,
          [field](const Setup& run) { return Cell{field->get(run.settings).value_or("all")}; });
  }
  const std::array usual{&fields::kDraws, &fields::kLengthScale, &fields::kLambda, &fields::kCost};
  for (const NumberField* field : fields::kNumbers) {
    add(field->symbol(), std::ranges::count(usual, field) > 0, field, [field](const Setup& run) {
      const std::optional<double> value = field->get(run.settings);
      if (!value) return Cell();
      const bool whole = field->kind == NumberField::Kind::Whole;
      return Cell{whole ? formatCount(std::llround(*value)) : formatNumber(*value), value};
    });
  }
  return columns;
}

/// The run's data, if the runs differ in that, and then the first two settings in which it differs
/// from other runs of that data, or else its ℓ.
std::string differenceOf(std::size_t run, const std::vector<SettingColumn>& columns) {
  const auto data = std::ranges::find(columns, "Data", &SettingColumn::heading);
  std::vector<std::string> parts;
  std::string fallback;
  for (const SettingColumn& column : columns) {
    const Cell& cell = column.cells[run];
    const std::string part = cell.number ? column.heading + " = " + cell.text : cell.text;
    if (column.heading == fields::kLengthScale.symbol()) fallback = part;
    bool differs = false;
    for (std::size_t other = 0; other < column.cells.size(); ++other)
      differs |= data->cells[other].text == data->cells[run].text &&
                 !column.cells[other].text.empty() && column.cells[other].text != cell.text;
    if (differs && !cell.text.empty() && parts.size() < 2) parts.push_back(part);
  }
  return (data->differs ? data->cells[run].text + ", " : "") +
         (parts.empty() ? fallback : join(parts, ", "));
}

std::vector<const Method*> methodsAmong(std::span<const Pin> pins) {
  std::vector<const Method*> methods;
  for (const Method& method : allMethods()) {
    if (std::ranges::any_of(pins, [&](const Pin& pin) { return pin.result().method == &method; }))
      methods.push_back(&method);
  }
  return methods;
}

const Pin* pinOf(const Method& method, const PinnedRun& run, std::span<const Pin> pins) {
  for (const std::size_t pin : run.pins) {
    if (pins[pin].result().method == &method) return &pins[pin];
  }
  return nullptr;
}

bool sameQuestion(const Pin& a, const Pin& b) {
  const Outcome& first = a.map.setup.data->outcome();
  const Outcome& second = b.map.setup.data->outcome();
  return a.map.setup.data->name == b.map.setup.data->name && first.name == second.name &&
         first.classes == second.classes;
}

GalleryCell pinnedCell(const Pin* pin, const std::string& title) {
  if (pin == nullptr) return {.placeholder = "not trained", .caption = title};
  const Measurement& error = pin->result().fit->measures[Metric::Error];
  const Task task = pin->map.setup.data->outcome().task;
  DecisionMap map = pin->map;
  map.baselines = {};
  return {
      .map = mapFigure(map, std::nullopt, {}),
      .caption = title + (error.value ? ": " + formatMeasurement(Metric::Error, error, task) : ""),
      .description = std::string(pin->result().method->name) + ", " + title + ": " +
                     describeAccuracy(pin->result(), pin->map.setup)};
}

bool haveSameAxes(const Pin& first, const Pin& second) {
  const auto close = [](Interval a, Interval b) {
    return std::abs(a.low - b.low) + std::abs(a.high - b.high) <= 1e-9 * a.length();
  };
  const Surface& a = *first.map.surface;
  const Surface& b = *second.map.surface;
  return sameQuestion(first, second) &&
         first.map.scene->across.name == second.map.scene->across.name &&
         first.map.scene->up.name == second.map.scene->up.name && close(a.window.x, b.window.x) &&
         close(a.window.y, b.window.y) && a.scores.rows() == b.scores.rows();
}

GalleryCell differenceCell(const Pin* first, const Pin* second) {
  GalleryCell cell{.placeholder = "no maps on the same axes",
                   .caption = "the first minus the second"};
  if (first != nullptr && second != nullptr && haveSameAxes(*first, *second))
    cell.map = differenceFigure(first->map, second->map, "the second");
  return cell;
}

}  // namespace

bool areOfOneRun(const Setup& a, const Setup& b) {
  Settings other = b.settings;
  other.methods = a.settings.methods;
  other.threads = a.settings.threads;
  return a.source == b.source && a.settings == other;
}

std::vector<PinnedRun> pinnedRuns(std::span<const Pin> pins) {
  std::vector<PinnedRun> runs;
  for (std::size_t pin = 0; pin < pins.size(); ++pin) {
    const auto own = std::ranges::find_if(runs, [&](const PinnedRun& run) {
      return run.title == pins[pin].name &&
             pinOf(*pins[pin].result().method, run, pins) == nullptr &&
             areOfOneRun(pins[run.pins[0]].map.setup, pins[pin].map.setup);
    });
    (own != runs.end() ? *own : runs.emplace_back(PinnedRun{pins[pin].name, {}}))
        .pins.push_back(pin);
  }
  const std::vector<SettingColumn> columns = settingColumns(pins, runs);
  for (std::size_t run = 0; run < runs.size(); ++run) {
    if (runs[run].title.empty()) runs[run].title = differenceOf(run, columns);
  }
  return runs;
}

PinTable pinTable(std::span<const Pin> pins) {
  const std::vector<PinnedRun> runs = pinnedRuns(pins);
  PinTable table{{{"Run", {}}}};
  for (const PinnedRun& run : runs) table.columns[0].cells.push_back({run.title});
  std::vector<PinTable::Column> times;
  for (const Method* method : methodsAmong(pins)) {
    PinTable::Column errors{std::string(method->name), std::vector<Cell>(runs.size())};
    times.push_back({errors.heading + " time", errors.cells});
    for (std::size_t run = 0; run < runs.size(); ++run) {
      const Pin* pin = pinOf(*method, runs[run], pins);
      if (pin == nullptr) continue;
      const Measurement& error = pin->result().fit->measures[Metric::Error];
      const Task task = pin->map.setup.data->outcome().task;
      if (error.value)
        errors.cells[run] = {formatMeasurement(Metric::Error, error, task), error.value};
      const double seconds = pin->result().seconds.train();
      times.back().cells[run] = {formatSeconds(seconds), seconds};
    }
    table.columns.push_back(std::move(errors));
  }
  table.columns.insert(table.columns.end(), times.begin(), times.end());
  for (const SettingColumn& column : settingColumns(pins, runs)) {
    if (column.differs || column.usual) table.columns.push_back(column);
  }
  return table;
}

Figure pinnedMaps(std::span<const Pin> pins, std::span<const std::size_t> chosen,
                  const DecisionMaps* present) {
  constexpr std::size_t kMostRows = 4;
  std::vector<Pin> all(pins.begin(), pins.end());
  const bool showsPresent =
      present != nullptr && chosen.empty() && std::ranges::none_of(pins, [&](const Pin& pin) {
        return areOfOneRun(pin.map.setup, *present);
      });
  for (std::size_t k = 0; showsPresent && k < present->trained.size(); ++k)
    all.push_back({{}, present->mapOf(*present->trained[k].method).value()});
  std::vector<PinnedRun> runs = pinnedRuns(all);
  std::erase_if(runs, [&](const PinnedRun& run) {
    return !chosen.empty() && std::ranges::find_first_of(run.pins, chosen) == run.pins.end();
  });
  runs.erase(runs.begin(), runs.end() - static_cast<Index>(std::min(runs.size(), kMostRows)));
  const bool subtracts = !chosen.empty() && runs.size() == 2;
  std::vector<std::string> headings;
  std::vector<std::vector<GalleryCell>> rows(runs.size() + (subtracts ? 1 : 0));
  for (const Method* method : methodsAmong(all)) {
    if (std::ranges::none_of(
            runs, [&](const PinnedRun& run) { return pinOf(*method, run, all) != nullptr; }))
      continue;
    headings.emplace_back(method->name);
    for (std::size_t run = 0; run < runs.size(); ++run) {
      const Pin* pin = pinOf(*method, runs[run], all);
      rows[run].push_back(pinnedCell(pin, runs[run].title));
      rows[run].back().current =
          present != nullptr && areOfOneRun(all[runs[run].pins[0]].map.setup, *present);
    }
    if (subtracts)
      rows.back().push_back(
          differenceCell(pinOf(*method, runs[0], all), pinOf(*method, runs[1], all)));
  }
  if (headings.empty()) return {.title = "Pinned runs", .subtitle = "nothing is trained"};
  Figure figure = galleryFigure(headings, rows);
  figure.title = showsPresent ? "Pinned runs, and the present one" : "Pinned runs";
  figure.subtitle = "under each fit is its test error";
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
  std::map<const Pin*, std::string> titles;
  for (const PinnedRun& run : pinnedRuns(pins)) {
    for (const std::size_t pin : run.pins) titles[&pins[pin]] = run.title;
  }
  Polyline points;
  for (const Pin& pin : pins) {
    if (!sameQuestion(pin, pins.back()) || !pin.result().fit->testError) continue;
    shown.push_back(&pin);
    points.push_back(
        {pin.result().seconds.train(), errorFactor(task) * *pin.result().fit->testError});
  }
  if (shown.empty()) return figure;
  figure.subtitle = "lower left is better, on " + pins.back().map.setup.data->name;
  figure.x = {"seconds to train", {}, true, true};
  figure.y = {"test " + errorLabel(task), {}, false, true};
  if (shown.size() < pins.size())
    figure.caveats.push_back("without " + counted(std::ssize(pins) - std::ssize(shown), "fit") +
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
                              std::string(shown[i]->result().method->name) + ", " +
                                  titles[shown[i]] + ": " +
                                  formatError(points[i].y / errorFactor(task), task) + " in " +
                                  formatSeconds(points[i].x)});
    figure.labels.push_back({points[i], titles[shown[i]], {Ink::Role::Muted}, {}, true});
  }
  return figure;
}

}  // namespace bochner
