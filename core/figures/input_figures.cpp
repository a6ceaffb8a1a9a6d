#include "core/figures/input_figures.h"

#include <algorithm>
#include <numeric>

#include "core/base/parse_number.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/figures/bar_rows.h"
#include "core/figures/captions.h"
#include "core/figures/ticks.h"

namespace bochner {
namespace {

/// A column that its file does not name is easier to know by one of its values.
std::string recognisableName(const Setup& setup, Index column) {
  const Encoder& encoder = setup.data->schema->encoder;
  const Encoder::Source& source = encoder.sources()[column];
  const Input& input = encoder.inputs()[source.inputs.begin];
  const std::shared_ptr<const Dataset> file = setup.source.dataset();
  if (!file || source.name != "column " + std::to_string(file->inputs[column].place + 1) ||
      input.dates)
    return onOneLine(source.name);
  return onOneLine(
      source.name + " (" +
      (source.categories.empty() ? formatNumber(input.transform.median, 6) : source.categories[0]) +
      ", …)");
}

/// "minutes + charge", or "radius + 5 more".
std::string shortNameOf(const std::vector<Index>& group, const Encoder& encoder) {
  return group.size() <= 2 ? nameOfGroup(group, encoder)
                           : nameOfGroup({group[0]}, encoder) + " + " +
                                 formatCount(std::ssize(group) - 1) + " more";
}

std::string nameOfBar(const Setup& setup, const std::vector<Index>& group) {
  return group.size() == 1 ? recognisableName(setup, group[0])
                           : shortNameOf(group, setup.data->schema->encoder);
}

Figure blankEffect(const InputExplanation& found, const Effects& effects) {
  std::vector<Index> followers;
  for (const EffectGrid::Follower& follower : effects.grids[0].followers)
    followers.push_back(follower.column);
  Figure figure{.subtitle = followers.empty() || effects.grids.size() > 1
                                ? "within the training data"
                                : "with " + shortNameOf(followers, found.data->schema->encoder) +
                                      " moving along"};
  figure.y = {
      nameOfResponse(found.data->outcome(), effects.calibrated, found.view.shownClass.value()),
      {},
      false,
      true};
  figure.y.dates = found.data->outcome().dates;
  return figure;
}

void addCategoryEffects(Figure& figure, const InputExplanation& found, const Effects& effects,
                        const RowVector& means) {
  const EffectGrid& grid = effects.grids[0];
  std::vector<Index> order(grid.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return means(a) > means(b); });
  std::vector<std::string> names;
  std::vector<double> shares;
  double base = 0;
  for (const Index k : order) {
    names.push_back(grid.training.categories[static_cast<std::size_t>(grid.steps[k])]);
    shares.push_back((grid.training.values.array() == grid.steps[k]).cast<double>().mean());
    base += shares.back() * means(k);
  }
  std::vector<BarSeries> series;
  for (const MethodFit& result : found.trained) {
    if (!effects.responses.contains(result.method)) continue;
    BarSeries& bars = series.emplace_back(
        BarSeries{nameOf(*result.method, found.settings), inkOf(*result.method)});
    for (const Index k : order) bars.values.push_back(effects.responses.at(result.method)(k));
  }
  figure.x = figure.y;
  addBarRows(figure, names, series,
             effects.calibrated ? 0 : base / std::accumulate(shares.begin(), shares.end(), 0.0));

  figure.x.range.high = figure.x.range.at(1.22);
  for (std::size_t k = 0; k < names.size(); ++k)
    figure.labels.push_back({{figure.x.range.high, figure.y.ticks[k].position},
                             formatPercent(shares[k]),
                             {Ink::Role::Muted},
                             Label::Anchor::Right});
  figure.caveats.emplace_back(
      effects.calibrated ? "right: share of the training rows"
                         : "bars start from the average; right: share of the training rows");
  if (names.size() < grid.training.categories.size())
    figure.caveats.push_back(
        "the commonest " + formatCount(grid.size()) + " of " +
        counted(std::ssize(grid.training.categories), "category", "categories"));
}

/// Along the foot of the plot, with a bar for each step of the grid.
void addDistribution(Figure& figure, const EffectGrid& grid) {
  constexpr double kShareOfHeight = 0.16;
  const std::vector<double> values = grid.training.sorted();
  double width = figure.x.range.length() / 30;
  for (Index k = 1; k < grid.size(); ++k)
    width = std::min(width, grid.steps[k] - grid.steps[k - 1]);
  width = std::max(width, figure.x.range.length() / 200);
  // Bins that hold unequal numbers of whole values would look like a comb.
  const bool whole =
      std::all_of(values.begin(), values.end(), [](double v) { return v == std::floor(v); });
  const double reach = !grid.even ? 0 : (whole ? std::ceil(width) : width) / 2;
  std::vector<Index> counts;
  counts.reserve(std::size(grid.steps));
  for (const double step : grid.steps) {
    counts.push_back(std::upper_bound(values.begin(), values.end(), step + reach) -
                     std::lower_bound(values.begin(), values.end(), step - reach));
  }
  const auto most =
      static_cast<double>(std::max<Index>(*std::max_element(counts.begin(), counts.end()), 1));
  const Ink ink = Ink{Ink::Role::Muted}.faded(0.3);
  for (Index k = 0; k < grid.size(); ++k) {
    const auto count = static_cast<double>(counts[k]);
    figure.bars.push_back({{{grid.steps[k] - 0.45 * width, grid.steps[k] + 0.45 * width},
                            {figure.y.range.low, figure.y.range.at(kShareOfHeight * count / most)}},
                           ink,
                           counted(counts[k], "training row") + (grid.even ? " near " : " at ") +
                               formatOn(figure.x, grid.steps[k]),
                           count});
  }
  figure.legend.push_back({"the data", ink, LegendEntry::Symbol::Swatch});
}

void addEffectCurves(Figure& figure, const InputExplanation& found, const Effects& effects) {
  const EffectGrid& grid = effects.grids[0];
  const auto curveOf = [&](const RowVector& values) {
    Polyline curve(grid.size());
    for (Index k = 0; k < grid.size(); ++k) curve[k] = {grid.steps[k], values(k)};
    return curve;
  };
  figure.x = {.label = grid.training.name, .range = {}, .grid = true, .dates = grid.training.dates};
  for (const MethodFit& result : found.trained) {
    if (!effects.responses.contains(result.method)) continue;
    const std::string name = nameOf(*result.method, found.settings);
    const Dash dash = &result == found.beside() ? Dash::Dashed : Dash::Solid;
    const Polyline mean = curveOf(effects.responses.at(result.method));
    figure.lines.push_back(
        {{mean}, inkOf(*result.method), dash == Dash::Solid ? 2.8 : 1.8, dash, name});
    if (grid.size() <= 10) figure.scatters.push_back({mean, inkOf(*result.method), 7});
    figure.legend.push_back({name, inkOf(*result.method), LegendEntry::Symbol::Line, dash});
  }
  frameLines(figure);
  // The data's distribution stands below the curves, as far as a probability's axis allows.
  figure.y.range.low = std::max(figure.y.range.at(-0.2),
                                effects.calibrated ? std::min(figure.y.range.low, 0.0) : -HUGE_VAL);
  addDistribution(figure, grid);
  if (grid.even) figure.caveats.emplace_back("from the 1st to the 99th percentile");
}

/// The cells of uneven steps lie at 0, 1, 2, ….
Axis cellAxis(const EffectGrid& grid) {
  Axis axis{.label = grid.training.name,
            .range = {grid.steps.front(), grid.steps.back()},
            .dates = grid.training.dates};
  if (grid.even) {
    axis.range = axis.range.padded(0.5 / static_cast<double>(grid.size() - 1));
    return axis;
  }
  std::vector<Tick> ticks;
  ticks.reserve(std::size(grid.steps));
  for (const double step : grid.steps)
    ticks.push_back({static_cast<double>(ticks.size()),
                     grid.training.categorical()
                         ? grid.training.categories[static_cast<std::size_t>(step)]
                     : axis.dates ? formatOn(axis, step)
                                  : formatNumber(step, 6)});
  return {
      .label = axis.label, .range = {-0.5, static_cast<double>(grid.size()) - 0.5}, .ticks = ticks};
}

/// A training row's place on that axis, which is NaN if it has none. Rows that share a cell are
/// spread.
double placeAmongCells(const EffectGrid& grid, Index row, RandomStream& random) {
  const double value = grid.training.values(row);
  if (grid.even) return value;
  const auto step = std::find(grid.steps.begin(), grid.steps.end(), value);
  return step == grid.steps.end()
             ? NAN
             : static_cast<double>(step - grid.steps.begin()) + 0.7 * (random.uniform() - 0.5);
}

}  // namespace

Figure importanceFigure(const InputExplanation& found, bool marksColumn) {
  const Task task = found.data->outcome().task;
  const Importances* leading = found.leadingImportances();
  if (leading == nullptr)
    return {.title = "Importance",
            .subtitle = found.data->test.rows() < 2
                            ? "undefined, as one test row cannot be shuffled"
                            : "not measured yet"};
  const bool share = isShare(found.metric, task);
  Figure figure{.title = "Importance",
                .subtitle = "on " + counted(leading->rows, "test row") + " · ± one SD over " +
                            counted(leading->rises.cols(), "shuffle")};

  figure.x.label = (higherIsBetter(found.metric) ? "fall in " : "rise in ") +
                   nameOf(found.metric, task) + " when shuffled" + (share ? " (points)" : "");

  std::vector<Index> shown = leading->ranking();
  const Index columns = std::ssize(shown);
  shown.resize(std::min<std::size_t>(shown.size(), found.importances.size() > 3 ? 10 : 15));
  std::vector<std::string> names(shown.size());
  std::transform(shown.begin(), shown.end(), names.begin(),
                 [&](Index column) { return nameOfBar(found, leading->groupOf(column)); });
  std::vector<BarSeries> series;
  for (const MethodFit& result : found.trained) {
    if (!found.importances.contains(result.method)) continue;
    const Importances& own = *found.importances.at(result.method);
    BarSeries& bars = series.emplace_back(
        BarSeries{nameOf(*result.method, found.settings), inkOf(*result.method)});
    for (const Index column : shown) {
      bars.values.push_back((share ? 100 : 1) * own.mean(column));
      bars.spreads.push_back((share ? 100 : 1) * own.spread(column));
    }
    if (own.rows != leading->rows)
      figure.caveats.push_back(bars.name + " on " + counted(own.rows, "test row"));
  }
  addBarRows(figure, names, series);
  if (const auto chosen = std::ranges::find(
          shown, found.view.column ? leading->groupOf(*found.view.column)[0] : -1);
      marksColumn && chosen != shown.end()) {
    const double height = figure.y.ticks[chosen - shown.begin()].position;
    const auto across = [&](double at) {
      return Polyline{{figure.x.range.low, at}, {figure.x.range.high, at}};
    };
    figure.bands.push_back(
        {across(height - 0.5), across(height + 0.5), Ink{Ink::Role::Accent}.faded(0.12)});
  }
  if (!leading->together.empty())
    figure.caveats.emplace_back("columns that go together are shuffled together");
  if (columns > std::ssize(shown))
    figure.caveats.push_back("the first " + formatCount(std::ssize(shown)) + " of " +
                             counted(columns, "column"));
  if (found.metric != found.settings.judging.metric)
    figure.caveats.push_back(nameOf(found.settings.judging.metric, task) +
                             " is undefined on these rows");
  return figure;
}

Figure effectFigure(const InputExplanation& found) {
  if (!found.along || found.along->responses.empty())
    return {.title = "Effect", .subtitle = "not measured yet"};
  const Effects& effects = *found.along;
  const Method* leading = effects.responses.contains(found.inspected().method)
                              ? found.inspected().method
                              : effects.responses.begin()->first;
  Figure figure = blankEffect(found, effects);
  figure.title = "Effect of " + effects.grids[0].training.name;
  if (effects.grids[0].training.categorical()) {
    addCategoryEffects(figure, found, effects, effects.responses.at(leading));
  } else {
    addEffectCurves(figure, found, effects);
  }
  return figure;
}

std::vector<Figure> pairEffectFigures(const InputExplanation& found) {
  constexpr Index kMostPoints = 400;
  if (!found.overTwo) return {};
  const Effects& effects = *found.overTwo;
  const EffectGrid& across = effects.grids[0];
  const EffectGrid& up = effects.grids[1];
  ScatterLayer dots{{}, Ink{}.faded(0.35), 2.5};
  RandomStream random(Purpose::Probe, 0);
  for (Index i = 0; i < std::min(across.training.values.size(), kMostPoints); ++i) {
    const Point place{placeAmongCells(across, i, random), placeAmongCells(up, i, random)};
    if (!std::isnan(place.x + place.y)) dots.points.push_back(place);
  }

  std::vector<Figure> figures;
  Interval scale;
  for (const auto& [method, means] : effects.responses) {
    Figure& figure = figures.emplace_back(blankEffect(found, effects));
    const std::string quantity = figure.y.label;
    figure.title = std::string(method->name) + ": effect of both";
    figure.titleInk = inkOf(*method);
    figure.subtitle = quantity + " · " + figure.subtitle;
    figure.x = cellAxis(across);
    figure.y = cellAxis(up);
    figure.heat.push_back({.extent = {figure.x.range, figure.y.range},
                           .columns = across.size(),
                           .values = {means.begin(), means.end()},
                           .quantity = quantity,
                           .sharp = !across.even || !up.even || means.hasNaN()});
    figure.scatters.push_back(dots);
    figure.legend.push_back({"the data", dots.ink, LegendEntry::Symbol::Marker});
    for (const double mean : means) scale.include(mean);
  }
  for (Figure& figure : figures) figure.heat[0].scale = scale.padded(0);
  return figures;
}

Figure contributionFigure(const RowExplanation& found, const DataSurvey& survey) {
  constexpr std::size_t kMostBars = 7;
  const RowTable& rows = *survey.rows;
  const Index row = rows.rowAt(found.row);
  const Ink ink = inkOf(*survey.predictor);
  Figure figure{.title = "What moved line " + rows.text(row, RowTable::kLine), .titleInk = ink};
  if (found.contributions.size() == 0) {
    figure.subtitle = "not found for over " + counted(kMostExplainedColumns, "column");
    return figure;
  }
  std::vector<Index> order(found.contributions.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) {
    return std::abs(found.contributions(a)) > std::abs(found.contributions(b));
  });
  std::vector<std::string> names;
  std::vector<std::string> values;
  BarSeries bars{{}, ink};
  for (const Index k : order) {
    const Index column = found.groups[k][0];
    if (names.size() < kMostBars) {
      names.push_back(shortNameOf(found.groups[k], survey.data->schema->encoder));
      const std::string text = onOneLine(rows.text(row, rows.columnOfInput(column)));
      const std::optional<double> number = parseNumber(text);
      values.push_back(number && text.size() > 7 ? formatNumber(*number, 4) : text);
      bars.values.push_back(found.contributions(k));
    } else {
      names.back() = counted(std::ssize(order) - kMostBars + 1, "other column");
      values.resize(kMostBars - 1);
      bars.values.back() += found.contributions(k);
    }
  }
  figure.subtitle =
      "from a typical " + formatNumber(found.typical, 4) + " to " + formatNumber(found.own, 4);
  figure.x.label = "change in " + found.response;
  addBarRows(figure, names, {bars});
  // The row's own values stand across the base from their bars.
  const double reach = std::max(-figure.x.range.low, figure.x.range.high);
  figure.x.range = {-reach, reach};
  for (std::size_t k = 0; k < values.size(); ++k) {
    constexpr std::size_t kLongestValue = 11;
    figure.labels.push_back({{0, figure.y.ticks[k].position},
                             values[k].empty() ? "missing" : shortened(values[k], kLongestValue),
                             {Ink::Role::Muted},
                             bars.values[k] > 0 ? Label::Anchor::Right : Label::Anchor::Left});
  }
  figure.caveats.push_back("Shapley values, from " + counted(found.orders, "order"));
  return figure;
}

}  // namespace bochner
