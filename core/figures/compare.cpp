#include "core/figures/compare.h"

#include <cmath>

#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/figures/gallery.h"

namespace bochner {
namespace {

/// How a measure is plotted: times a factor, and on log scales unless it is a share near 100%.
struct Scale {
  Scale(const SweepTable& table, Measure which)
      : measure(which), classes(table.task() == Task::Classification) {}

  bool agreement() const { return measure == Measure::Difference && classes; }
  /// A metric other than the error.
  std::optional<Metric> metric() const {
    return measure != Measure::Validation ? validatedBy(measure) : std::nullopt;
  }
  bool evidence() const { return measure >= Measure::Evidence; }
  bool gain() const { return evidence() || higherIsBetter(metric().value_or(Metric::Error)); }
  Task task() const { return classes ? Task::Classification : Task::Regression; }
  bool percent() const {
    return isShare(metric().value_or(Metric::Error), task()) && measure != Measure::Kernel &&
           measure != Measure::Time && !evidence();
  }
  double plotted(double value) const {
    return agreement() ? 100 * (1 - value) : percent() ? 100 * value : value;
  }
  std::string text(double value) const {
    if (evidence()) return formatFixed(value, 1);
    if (const auto other = metric()) return formatMeasure(*other, value, task());
    return measure == Measure::Time ? formatSeconds(value)
           : percent()              ? formatPercent(plotted(value) / 100)
                                    : formatNumber(value);
  }
  std::string unit() const {
    if (evidence()) return "natural log";
    if (const auto other = metric()) return (percent() ? "% " : "") + nameOf(*other, task());
    return measure == Measure::Time ? "seconds"
           : agreement()            ? "% of test rows"
           : percent()              ? "% misclassified"
                                    : "RMSE";
  }

  Measure measure;
  bool classes;
};

std::string nameOfSeries(const Method* method) {
  return method != nullptr ? std::string(method->name) : "Methods";
}

Ink inkOfSeries(const Method* method) {
  return method != nullptr ? inkOf(*method) : Ink{Ink::Role::Accent};
}

std::string describeTrial(const SweepTable& table, std::size_t series, Index cell,
                          const Scale& scale) {
  const Trial* trial = table.trial(series, cell);
  std::vector<std::string> parts =
      trial != nullptr ? trial->warnings : std::vector<std::string>{"not done"};
  if (trial != nullptr && !trial->failure.empty()) parts.push_back(trial->failure);
  if (const auto summary = table.summary(series, cell, scale.measure))
    parts.insert(parts.begin(),
                 nameOf(scale.measure, table.task()) + " " + scale.text(summary->mean));
  return table.request().describe(cell) + ": " + join(parts, "; ");
}

Axis gridAxis(const SweepAxis& axis) {
  Axis result{std::string(axis.field().label), {-0.5, static_cast<double>(axis.size()) - 0.5}};
  for (Index i = 0; i < axis.size(); ++i)
    result.ticks.push_back({static_cast<double>(i), axis.label(i)});
  return result;
}

Point placeOf(const SweepRequest& request, Index cell) {
  return {static_cast<double>(request.positionOf(cell, 0)),
          request.axes.size() > 1 ? static_cast<double>(request.positionOf(cell, 1)) : 0};
}

Box around(Point centre, double reach) {
  return {{centre.x - reach, centre.x + reach}, {centre.y - reach, centre.y + reach}};
}

/// False where the method cannot use the cell's kernel, which is no failure.
bool applies(const SweepTable& table, std::size_t series, Index cell) {
  const Settings settings = table.request().settingsOf(cell);
  const Method* method = table.series()[series];
  return (method != nullptr ? method : settings.methods[0])->canUse(settings.kernel);
}

/// What the cells of one series have to be read with.
void addCaveats(Figure& figure, const SweepTable& table, std::size_t series,
                const std::string& prefix = {}) {
  std::vector<Index> failed;
  std::vector<Index> unsuited;
  Index unconverged = 0;
  std::string sample;
  for (Index cell = 0; cell < table.cells(); ++cell) {
    const Trial* trial = table.trial(series, cell);
    if (trial == nullptr) continue;
    if (!trial->failure.empty()) (applies(table, series, cell) ? failed : unsuited).push_back(cell);
    for (const std::string& warning : trial->warnings) {
      unconverged += warning.starts_with("not converged") ? 1 : 0;
      if (warning.starts_with("trained on a sample")) sample = warning;
    }
  }
  if (std::ssize(unsuited) == table.cells()) {
    figure.caveats.push_back(table.trial(series, 0)->failure);
  } else if (!unsuited.empty()) {
    figure.caveats.push_back(prefix + "does not apply to some of these kernels");
  }
  if (!failed.empty())
    figure.caveats.push_back(prefix + counted(std::ssize(failed), "cell") + " failed, as at " +
                             table.request().describe(failed[0]) + ": " +
                             table.trial(series, failed[0])->failure);
  if (unconverged > 0)
    figure.caveats.push_back(prefix + "not converged in " + counted(unconverged, "cell"));
  if (!sample.empty()) figure.caveats.push_back(prefix + sample);
}

void noteIfUnfinished(Figure& figure, const SweepTable& table) {
  const Index runs = std::ssize(table.entries());
  if (const Index left = table.runsLeft(); left > 0)
    figure.caveats.insert(figure.caveats.begin(), "unfinished: " + formatCount(runs - left) +
                                                      " of " + counted(runs, "run") + " done");
}

std::string bestWords(const SweepTable& table) {
  const Metric metric = table.metric();
  return (table.runsLeft() > 0 ? "best so far" : "best by validation") +
         (metric != Metric::Error ? ", " + nameOf(metric, table.task()) : "");
}

/// Among training errors, a frame on the best by validation would look like a mistake.
std::optional<Index> framedCell(const SweepTable& table, std::size_t series, const Scale& scale) {
  return scale.measure == Measure::Training ? std::nullopt : table.best(series);
}

/// Read-outs, marks on the cells without a fit and a frame on the best, for the cells of one
/// series.
void annotate(Figure& figure, const SweepTable& table, std::size_t series, const Scale& scale) {
  for (Index cell = 0; cell < table.cells(); ++cell) {
    const Point place = placeOf(table.request(), cell);
    figure.regions.push_back({around(place, 0.5), describeTrial(table, series, cell, scale),
                              table.request().valuesOf(cell)});
    const Trial* trial = table.trial(series, cell);
    if (trial != nullptr && !trial->failure.empty())
      figure.labels.push_back(
          {place, applies(table, series, cell) ? "×" : "–", {Ink::Role::Muted}});
    if (cell != framedCell(table, series, scale)) continue;
    const auto [x, y] = around(place, 0.48);
    const Polyline frame{{x.low, y.low},  {x.high, y.low}, {x.high, y.high},
                         {x.low, y.high}, {x.low, y.low},  {x.high, y.low}};
    figure.lines.push_back({{frame}, {Ink::Role::Paper}, 4.5});
    figure.lines.push_back({{frame}, {}, 2.2});
  }
}

Figure gridFigure(const SweepTable& table, std::size_t series, const Scale& scale) {
  const SweepRequest& request = table.request();
  const Method* method = table.series()[series];
  Figure figure{.title = nameOfSeries(method),
                .titleInk = inkOfSeries(method),
                .x = gridAxis(request.axes[0]),
                .y = gridAxis(request.axes[1])};
  const bool drawsVary =
      request.axes[0].varies(fields::kDraws) || request.axes[1].varies(fields::kDraws);
  if (method != nullptr && !drawsVary) figure.title = titleOf(*method, request.settings);
  if (const std::optional<Index> best = framedCell(table, series, scale)) {
    figure.subtitle =
        bestWords(table) + ": " +
        formatMeasure(table.metric(),
                      table.summary(series, *best, validationOf(table.metric()))->mean,
                      table.task()) +
        " · at " + request.describe(*best);
    figure.legend.push_back({"best", {}, LegendEntry::Symbol::Frame});
  }
  addCaveats(figure, table, series);
  noteIfUnfinished(figure, table);
  annotate(figure, table, series, scale);
  return figure;
}

void setColourRange(HeatLayer& heat, Interval range, const Scale& scale) {
  if (!range.empty()) heat.scale = range.length() > 0 ? range : range.padded(0);
  heat.logarithmic = heat.scale.low > 0 && !scale.agreement() && !scale.gain();
}

std::vector<Figure> heatMaps(const SweepTable& table, const Scale& scale, const Settings* current) {
  const SweepRequest& request = table.request();
  std::vector<Figure> figures;
  Interval range;
  for (std::size_t series = 0; series < table.series().size(); ++series) {
    Figure& figure = figures.emplace_back(gridFigure(table, series, scale));
    HeatLayer heat{{figure.x.range, figure.y.range},
                   request.axes[0].size(),
                   std::vector<double>(table.cells(), NAN)};
    heat.quantity = scale.unit();
    heat.suffix = scale.percent() ? "%" : scale.measure == Measure::Time ? " s" : "";
    heat.sharp = true;
    heat.palette = scale.gain() ? HeatLayer::Palette::Sequential : HeatLayer::Palette::Ranking;
    for (Index cell = 0; cell < table.cells(); ++cell) {
      if (current != nullptr && request.settingsOf(cell) == *current) {
        figure.scatters.push_back(
            {{placeOf(request, cell)}, {Ink::Role::Paper}, 8, Marker::Rimmed});
        figure.legend.push_back(
            {"current", {Ink::Role::Paper}, LegendEntry::Symbol::OutlinedMarker});
      }
      const auto summary = table.summary(series, cell, scale.measure);
      if (!summary) continue;
      heat.values[request.positionOf(cell, 0) + heat.columns * request.positionOf(cell, 1)] =
          scale.plotted(summary->mean);
      range.include(scale.plotted(summary->mean));
    }
    const bool none = std::all_of(heat.values.begin(), heat.values.end(),
                                  [](double value) { return std::isnan(value); });
    if (none && table.best(series))
      figure.caveats.push_back(nameOf(scale.measure, table.task()) + " does not apply here");
    figure.heat.push_back(std::move(heat));
  }
  for (Figure& figure : figures) setColourRange(figure.heat[0], range, scale);
  return figures;
}

bool onNumberLine(const SweepAxis& axis) {
  return axis.numberField() != nullptr &&
         std::all_of(axis.numbers().begin(), axis.numbers().end(),
                     [](auto number) { return number.has_value(); });
}

std::string basisOf(const SweepTable& table, Measure measure) {
  if (validatedBy(measure) && !table.validation().empty()) return table.validation() + " · ";
  return measure == Measure::Training && table.trainRows() > kTrainingErrorRows
             ? "on " + counted(kTrainingErrorRows, "row") + " · "
             : "";
}

Figure curves(const SweepTable& table, const Scale& scale) {
  const SweepAxis& axis = table.request().axes[0];
  const bool numeric = onNumberLine(axis);
  Figure figure{.title = nameOf(scale.measure, table.task()),
                .subtitle = basisOf(table, scale.measure) + "the band spans " +
                            counted(table.request().draws, "draw"),
                .x = numeric
                         ? Axis{std::string(axis.field().label),
                                {},
                                axis.numberField()->spacing == NumberField::Spacing::Logarithmic,
                                true}
                         : gridAxis(axis),
                .y = {scale.unit(), {}, !scale.percent() && !scale.gain(), true}};
  const auto across = [&](Index cell) {
    return numeric ? *axis.numbers()[cell] : static_cast<double>(cell);
  };
  for (Index cell = 0; numeric && cell < table.cells(); ++cell)
    figure.x.range.include(across(cell));
  for (std::size_t series = 0; series < table.series().size(); ++series) {
    const std::string name = nameOfSeries(table.series()[series]);
    const Ink ink = inkOfSeries(table.series()[series]);
    BandLayer band{{}, {}, ink.faded(0.18)};
    Polyline mean;
    for (Index cell = 0; cell < table.cells(); ++cell) {
      const auto summary = table.summary(series, cell, scale.measure);
      if (!summary) continue;
      mean.push_back({across(cell), scale.plotted(summary->mean)});
      band.lower.push_back({across(cell), scale.plotted(summary->range.low)});
      band.upper.push_back({across(cell), scale.plotted(summary->range.high)});
      if (cell == table.best(series))
        figure.scatters.push_back({{mean.back()}, ink, 18, Marker::Ring});
    }
    addCaveats(figure, table, series, name + ": ");
    if (mean.empty()) continue;
    figure.bands.push_back(band);
    figure.lines.push_back({{mean}, ink, numeric ? 2.2 : 1, Dash::Solid, name});
    figure.scatters.push_back({mean, ink, 7});
    figure.legend.push_back({name, ink});
  }
  noteIfUnfinished(figure, table);
  figure.legend.push_back({bestWords(table), {Ink::Role::Muted}, LegendEntry::Symbol::Ring});
  frameLines(figure);
  // Each value has the stretch of the axis that is nearer to it than to any other.
  const auto halfway = [&](Index a, Index b) {
    return figure.x.at((figure.x.fractionOf(across(a)) + figure.x.fractionOf(across(b))) / 2);
  };
  for (Index cell = 0; cell < table.cells(); ++cell) {
    Interval stretch;
    stretch.include(halfway(cell, std::max<Index>(cell - 1, 0)));
    stretch.include(halfway(cell, std::min(cell + 1, table.cells() - 1)));
    const Point middle{across(cell), figure.y.at(0.5)};
    figure.regions.push_back(
        {{stretch, figure.y.range}, readOut(figure, middle), table.request().valuesOf(cell)});
  }
  return figure;
}

/// Every position on the axis or, if it has many numbers, five that are evenly spread.
std::vector<Index> shownPositions(const SweepAxis& axis) {
  constexpr Index kMostWhole = 6;
  const Index count = axis.numberField() != nullptr && axis.size() > kMostWhole ? 5 : axis.size();
  std::vector<Index> positions(count);
  for (Index k = 1; k < count; ++k)
    positions[k] = (k * (axis.size() - 1) + (count - 1) / 2) / (count - 1);
  return positions;
}

GalleryCell sweptCell(const SweepTable& table, std::size_t series, Index cell, std::string name) {
  const Trial* trial = table.trial(series, cell);
  const Scale scale(table, validationOf(table.metric()));
  if (const auto summary = table.summary(series, cell, scale.measure))
    name += ": " + scale.text(summary->mean);
  return {.map = trial != nullptr && trial->map ? std::optional(*trial->map) : std::nullopt,
          .placeholder = trial == nullptr ? "…" : "no fit",
          .caption = name,
          .description = describeTrial(table, series, cell, scale),
          .chooses = table.request().valuesOf(cell),
          .best = cell == table.best(series)};
}

/// With one setting, the rows are all the series. With two, they are the second setting's values
/// in the given series.
Figure sweptGallery(const SweepTable& table, std::size_t series) {
  const std::vector<SweepAxis>& axes = table.request().axes;
  const bool grid = axes.size() == 2;
  const auto nameAt = [](const SweepAxis& axis, Index position) {
    return (axis.numberField() != nullptr ? std::string(axis.field().symbol()) + " = " : "") +
           axis.label(position);
  };
  const std::vector<Index> across = shownPositions(axes[0]);
  std::vector<std::string> headings(across.size());
  std::ranges::transform(across, headings.begin(), [&](Index k) { return nameAt(axes[0], k); });
  const std::vector<Index> down = grid ? shownPositions(axes[1]) : std::vector<Index>();
  std::vector<std::vector<GalleryCell>> rows(grid ? down.size() : table.series().size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (const Index column : across)
      rows[row].push_back(grid ? sweptCell(table, series, column * axes[1].size() + down[row],
                                           nameAt(axes[1], down[row]))
                               : sweptCell(table, row, column, nameOfSeries(table.series()[row])));
  }
  Figure figure = galleryFigure(headings, rows);
  figure.title = grid ? nameOfSeries(table.series()[series]) : "Decision maps";
  figure.subtitle = "under each fit is its validation " + nameOf(table.metric(), table.task());
  if (std::ssize(across) * std::max<Index>(std::ssize(down), 1) < table.cells())
    figure.caveats.push_back("these are some of the " + counted(table.cells(), "cell"));
  noteIfUnfinished(figure, table);
  return figure;
}

}  // namespace

std::string nameOf(Measure measure, Task task) {
  if (const auto metric = validatedBy(measure); metric && metric != Metric::Error)
    return "Validation " + nameOf(*metric, task);
  if (measure >= Measure::Evidence)
    return measure == Measure::Evidence      ? "Evidence"
           : measure == Measure::EvidenceFit ? "Evidence: fit"
                                             : "Evidence: complexity";
  constexpr std::array kNames{"Validation error", "Training error",       "Test error",
                              "Kernel error",     "Agreement with exact", "Training time"};
  return measure == Measure::Difference && task == Task::Regression
             ? "Difference from exact"
             : kNames.at(static_cast<int>(measure));
}

std::vector<Figure> sweepFigures(const SweepTable& table, Measure measure,
                                 const Settings* current) {
  const Scale scale(table, measure);
  return table.request().axes.size() == 1 ? std::vector{curves(table, scale)}
                                          : heatMaps(table, scale, current);
}

std::vector<Figure> sweepMaps(const SweepTable& table) {
  std::vector<Figure> figures(table.request().axes.size() == 1 ? 1 : table.series().size());
  for (std::size_t series = 0; series < figures.size(); ++series)
    figures[series] = sweptGallery(table, series);
  return figures;
}

}  // namespace bochner
