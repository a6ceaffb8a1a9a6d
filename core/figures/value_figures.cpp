#include "core/figures/value_figures.h"

#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/figures/decision_map.h"
#include "core/figures/gallery.h"

namespace bochner {
namespace {

/// A row of the gallery, and a curve beneath it: a method, or a value of the second setting.
struct ValueSeries {
  std::string name;
  Ink ink;
  std::size_t method = 0;    ///< The position among each cell's fits.
  std::vector<Index> cells;  ///< A cell for each value of the first setting.
};

std::vector<ValueSeries> seriesOf(const ValueComparison& found) {
  const std::vector<SweepAxis>& axes = found.sweep.axes;
  const bool grid = axes.size() == 2;
  const Index rows = grid ? axes[1].size() : std::ssize(found.cells[0]);
  std::vector<ValueSeries> all;
  for (Index row = 0; row < rows; ++row) {
    const Method& method = *found.cells[0][grid ? 0 : row].method;
    ValueSeries& series = all.emplace_back(
        grid ? ValueSeries{std::string(axes[1].field().symbol()) + " = " + axes[1].label(row),
                           {Ink::Role::Class, static_cast<int>(row) + 2},
                           0,
                           {}}
             : ValueSeries{nameOf(method, found.settings),
                           inkOf(method),
                           static_cast<std::size_t>(row),
                           {}});
    if (!grid && axes[0].varies(fields::kMethods)) series = {"error", {}, 0, {}};
    for (Index column = 0; column < axes[0].size(); ++column)
      series.cells.push_back(grid ? column * rows + row : column);
  }
  return all;
}

/// The values shown are rounded, so a number counts as the same if it is within a twentieth.
bool hasValues(const Settings& present, const std::vector<SweepAxis>& values) {
  return std::ranges::all_of(values, [&](const SweepAxis& value) {
    if (value.numberField() == nullptr) {
      Settings chosen = present;
      value.apply(chosen, 0);
      return chosen == present;
    }
    const std::optional<double> own = value.numberField()->get(present);
    const std::optional<double> shown = value.numbers()[0];
    return own && shown && std::abs(*own - *shown) <= 0.05 * std::abs(*shown);
  });
}

std::string validatedName(const ValueComparison& found) {
  return "validation " + nameOf(found.metric(), found.data->outcome().task);
}

const char* placeholderOf(const ComparedFit& fit) {
  if (fit.waits) return "press Train";
  return fit.failure.empty() ? "…" : "no fit";
}

GalleryCell galleryCellOf(const ValueComparison& found, const ValueSeries& series, Index cell,
                          const Settings* present) {
  const ComparedFit& fit = found.cells[cell][series.method];
  const Task task = found.data->outcome().task;
  const bool grid = found.sweep.axes.size() == 2;
  GalleryCell made{.placeholder = placeholderOf(fit),
                   .caption = grid ? series.name : nameOf(*fit.method, found.settings),
                   .captionInk = grid ? Ink{} : inkOf(*fit.method),
                   .chooses = found.sweep.valuesOf(cell),
                   .best = found.best(series.method) == cell};
  made.current = present != nullptr && hasValues(*present, made.chooses);
  if (fit.map) {
    DecisionMap map = *fit.map;
    map.baselines = {};
    made.map = mapFigure(map, std::nullopt, {});
  }
  std::vector<std::string> facts;
  if (const std::optional<double> value = fit.errors.validation[found.metric()].value) {
    made.caption += ": " + formatMeasure(found.metric(), *value, task);
    facts.push_back(validatedName(found) + " " + formatMeasure(found.metric(), *value, task));
  }
  if (fit.errors.training)
    facts.push_back("training " + nameOf(Metric::Error, task) + " " +
                    formatError(*fit.errors.training, task));
  if (!fit.failure.empty()) facts.push_back(fit.failure);
  made.description = nameOf(*fit.method, found.settings) + " at " + found.sweep.describe(cell) +
                     (facts.empty() ? "" : ": " + join(facts, ", "));
  return made;
}

std::string lowerCased(std::string_view label) {
  std::string text(label);
  if (text.size() > 1 && std::islower(text[1]) != 0)
    text[0] = static_cast<char>(std::tolower(text[0]));
  return text;
}

/// The present value's place among the columns, which lie at 0, 1, 2, ….
std::optional<double> placeAmong(const SweepAxis& axis, const Settings& present) {
  const std::optional<double> value =
      axis.numberField() != nullptr ? axis.numberField()->get(present) : std::nullopt;
  for (Index k = 0; value && k + 1 < axis.size(); ++k) {
    const Interval step{axis.numbers()[k].value_or(NAN), axis.numbers()[k + 1].value_or(NAN)};
    if (!step.contains(*value)) continue;
    const bool logarithmic =
        axis.numberField()->spacing == NumberField::Spacing::Logarithmic && step.low > 0;
    return static_cast<double>(k) +
           Axis{.range = step, .logarithmic = logarithmic}.fractionOf(*value);
  }
  return std::nullopt;
}

void addErrorCurves(Figure& figure, const ValueComparison& found, const ValueSeries& series) {
  const double factor = errorFactor(found.data->outcome().task);
  Polyline validation;
  Polyline training;
  for (double column = 0; const Index cell : series.cells) {
    const CellErrors& errors = found.cells[cell][series.method].errors;
    if (const std::optional<double> error = errors.validation[Metric::Error].value) {
      validation.push_back({column, factor * *error});
      // By another measure, the best cell need not be at the lowest point of this curve.
      if (found.best(series.method) == cell && found.metric() == Metric::Error)
        figure.scatters.push_back({{validation.back()}, series.ink, 17, Marker::Ring});
    }
    if (errors.training) training.push_back({column, factor * *errors.training});
    ++column;
  }
  if (validation.empty()) return;
  figure.lines.push_back({{validation}, series.ink, 2.2, Dash::Solid, series.name});
  figure.lines.push_back({{training}, series.ink, 1.4, Dash::Dashed, series.name + " in training"});
  figure.legend.push_back({series.name, series.ink});
}

/// Writes, at the top of each column, the largest validation error that is above the plot.
void pinToTheTop(Figure& figure) {
  std::map<double, Label> labels;
  for (const LineLayer& line : figure.lines) {
    for (const Point point : line.dash == Dash::Solid ? line.curves[0] : Polyline()) {
      if (point.y > figure.y.range.high && point.y > labels[point.x].position.y)
        labels[point.x] = {point, "↑ " + formatNumber(point.y, 2), line.ink};
    }
  }
  for (auto& [column, label] : labels) {
    label.position.y = figure.y.range.at(0.88);
    figure.labels.push_back(label);
  }
}

}  // namespace

Figure valueGallery(const ValueComparison& found, const Settings* present) {
  const std::vector<SweepAxis>& axes = found.sweep.axes;
  std::vector<std::string> headings;
  headings.reserve(axes[0].size());
  for (Index column = 0; column < axes[0].size(); ++column)
    headings.push_back(
        (axes[0].numberField() != nullptr ? std::string(axes[0].field().symbol()) + " = " : "") +
        axes[0].label(column));
  std::vector<std::vector<GalleryCell>> rows;
  for (const ValueSeries& series : seriesOf(found)) {
    rows.emplace_back();
    for (const Index cell : series.cells)
      rows.back().push_back(galleryCellOf(found, series, cell, present));
  }
  Figure figure = galleryFigure(headings, rows);
  figure.title = "The fit at each " + lowerCased(axes[0].field().label);
  if (axes.size() == 2)
    figure.title += " and " + lowerCased(axes[1].field().label) + ", by " +
                    std::string(found.cells[0][0].method->name);
  figure.subtitle = "under each fit is its " + validatedName(found) +
                    (found.validation.empty() ? "" : ", by " + found.validation) +
                    ", and ★ marks the best";
  if (found.stage != ValueComparison::Stage::Done)
    figure.subtitle = "the validation errors are still being computed";
  return figure;
}

std::optional<Figure> valueErrorFigure(const ValueComparison& found, const Settings* present) {
  const SweepAxis& axis = found.sweep.axes[0];
  const Task task = found.data->outcome().task;
  Figure figure{.x = {std::string(axis.field().label)},
                .y = {errorLabel(task), {}, false, true},
                .ownRow = 1};
  for (const ValueSeries& series : seriesOf(found)) addErrorCurves(figure, found, series);
  if (figure.lines.empty()) return std::nullopt;
  figure.legend.push_back({"solid: validation", {Ink::Role::Muted}});
  figure.legend.push_back(
      {"dashed: training", {Ink::Role::Muted}, LegendEntry::Symbol::Line, Dash::Dashed});
  frameLines(figure);
  figure.x.range = {-0.5, static_cast<double>(axis.size()) - 0.5};
  // One wild fit must not flatten the valleys of the curves, whose lowest points are ringed.
  double highestValley = 0;
  for (const ScatterLayer& ring : figure.scatters)
    highestValley = std::max(highestValley, ring.points[0].y);
  const double constant = errorFactor(task) * constantPredictorError(*found.data).value_or(0);
  const double top = std::max(3 * highestValley, 0.3 * constant);
  figure.y.range = {0,
                    highestValley > 0 ? std::min(figure.y.range.high, top) : figure.y.range.high};
  pinToTheTop(figure);
  for (Index column = 0; column < axis.size(); ++column)
    figure.x.ticks.push_back({static_cast<double>(column), axis.label(column)});
  if (const auto place = present != nullptr ? placeAmong(axis, *present) : std::nullopt)
    figure.lines.push_back({.curves = {{{*place, 0}, {*place, figure.y.range.high}}},
                            .ink = {Ink::Role::Accent},
                            .width = 1.2,
                            .passing = true});
  return figure;
}

}  // namespace bochner
