#include "core/figures/residual_figures.h"

#include <algorithm>

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/figures/bar_rows.h"
#include "core/figures/captions.h"
#include "core/figures/picture_figures.h"
#include "core/figures/prediction_figure.h"

namespace bochner {
namespace {

constexpr std::size_t kMostResidualsDrawn = 1500;
constexpr std::size_t kMostCategoriesShown = 12;

/// The mean of x and of y in up to ten runs of x that have about as many rows each. Equal x stay
/// together.
Polyline binnedMeans(const Vector& x, const Vector& y) {
  Polyline points;
  for (Index i = 0; i < x.size(); ++i) {
    if (!std::isnan(x(i))) points.push_back({x(i), y(i)});
  }
  std::sort(points.begin(), points.end(), [](Point a, Point b) { return a.x < b.x; });
  const std::size_t size = std::max<std::size_t>(points.size() / 10, 10);
  Polyline means;
  for (std::size_t begin = 0, end = 0; begin < points.size(); begin = end) {
    end = begin + size + size / 2 > points.size() ? points.size() : begin + size;
    const double last = points[end - 1].x;
    // A long run of one value gets a bin of its own.
    if (last > points[begin].x && points[std::min(end + size, points.size()) - 1].x == last &&
        end + size <= points.size()) {
      while (points[end - 1].x == last) --end;
    } else {
      while (end < points.size() && points[end].x == last) ++end;
    }
    Point sum;
    for (std::size_t i = begin; i < end; ++i) sum = {sum.x + points[i].x, sum.y + points[i].y};
    means.push_back(
        {sum.x / static_cast<double>(end - begin), sum.y / static_cast<double>(end - begin)});
  }
  return means;
}

Figure blankResiduals(const ErrorExplanation& found, const std::string& against) {
  Figure figure{.title = "Residuals against " + against,
                .subtitle = "on " + counted(found.data->test.rows(), "test row")};
  figure.x = {against, {}, false, true};
  figure.y = {"predicted − actual", {}, false, true};
  if (found.data->test.rows() > Index{kMostResidualsDrawn})
    figure.caveats.push_back(counted(kMostResidualsDrawn, "point") +
                             " drawn, with the worst; the CSV has all");
  return figure;
}

/// The largest residuals are drawn whatever else is left out.
void drawLargestFirst(Polyline& points) {
  constexpr std::ptrdiff_t kLargest = 100;
  std::vector<double> sizes(points.size());
  std::transform(points.begin(), points.end(), sizes.begin(),
                 [](Point p) { return -std::abs(p.y); });
  std::nth_element(sizes.begin(), sizes.begin() + kLargest, sizes.end());
  std::stable_partition(points.begin(), points.end(),
                        [&](Point p) { return -std::abs(p.y) < sizes[kLargest]; });
}

/// `across` gives a fit's positions. The inspected fit is drawn over the exact one.
void addResiduals(Figure& figure, const ErrorExplanation& found,
                  const std::function<Vector(const Fit&)>& across) {
  for (const MethodFit* result : {found.beside(), &found.inspected()}) {
    if (result == nullptr) continue;
    const bool exact = result == found.beside();
    const Vector x = across(*result->fit);
    const Vector residuals = result->fit->test.values - found.data->test.targets;
    ScatterLayer layer{{},
                       inkOf(*result->method).faded(exact ? 0.3 : 0.6),
                       0.8 * markerSize(x.size()),
                       Marker::Filled,
                       kMostResidualsDrawn};
    for (Index i = 0; i < x.size(); ++i) {
      if (!std::isnan(x(i))) layer.points.push_back({x(i), residuals(i)});
    }
    if (layer.points.size() > kMostResidualsDrawn) drawLargestFirst(layer.points);
    figure.legend.push_back(
        {std::string(result->method->name), layer.ink, LegendEntry::Symbol::Marker});
    figure.scatters.push_back(std::move(layer));
    if (exact || !figure.x.ticks.empty()) continue;
    figure.lines.push_back({{binnedMeans(x, residuals)}, {}, 2});
    figure.legend.push_back({"its local mean"});
  }
  frameLines(figure);
  figure.lines.push_back(
      {{{{figure.x.range.low, 0}, {figure.x.range.high, 0}}}, {Ink::Role::Muted}, 1});
}

void noteHiddenCategories(Figure& figure, const ColumnSample& column) {
  if (column.commonest(kMostCategoriesShown + 1).size() > kMostCategoriesShown)
    figure.caveats.push_back("the commonest " +
                             counted(kMostCategoriesShown, "category", "categories"));
}

Figure residualsAgainstColumn(const ErrorExplanation& found, const ColumnSample& column) {
  Figure figure = blankResiduals(found, column.name);
  figure.x.dates = column.dates;
  Vector places = column.values;
  if (column.categorical()) {
    const std::vector<double> shown = column.commonest(kMostCategoriesShown);
    for (const double category : shown)
      figure.x.ticks.push_back({static_cast<double>(figure.x.ticks.size()),
                                column.categories[static_cast<std::size_t>(category)]});
    RandomStream random(Purpose::Probe, 0);
    for (double& place : places) {
      const auto at = std::find(shown.begin(), shown.end(), place);
      place = at == shown.end()
                  ? NAN
                  : static_cast<double>(at - shown.begin()) + 0.6 * (random.uniform() - 0.5);
    }
    noteHiddenCategories(figure, column);
  }
  addResiduals(figure, found, [&](const Fit&) { return places; });
  return figure;
}

Vector percentWrong(const MethodFit& result, const PreparedData& data) {
  return 100 * rowLosses(Metric::Error, result.fit->test, data.test.targets);
}

void addErrorsByCategory(Figure& figure, const ErrorExplanation& found,
                         const ColumnSample& column) {
  std::vector<std::string> names;
  std::vector<BarSeries> series;
  series.reserve(found.trained.size());
  for (const MethodFit& result : found.trained)
    series.push_back({nameOf(*result.method, found.settings), inkOf(*result.method)});
  for (const double category : column.commonest(kMostCategoriesShown)) {
    const Vector members = (column.values.array() == category).cast<double>();
    names.push_back(column.categories[static_cast<std::size_t>(category)] + " (" +
                    formatCount(nearestWhole(members.sum())) + ")");
    for (std::size_t m = 0; m < series.size(); ++m)
      series[m].values.push_back(members.dot(percentWrong(found.trained[m], *found.data)) /
                                 members.sum());
  }
  if (names.empty()) return;
  figure.x.label = errorLabel(Task::Classification);
  addBarRows(figure, names, series);
  noteHiddenCategories(figure, column);
}

Figure errorsAlongColumn(const ErrorExplanation& found, const ColumnSample& column) {
  Figure figure{.title = "Error along " + column.name,
                .subtitle = "on " + counted(found.data->test.rows(), "test row")};
  if (column.categorical()) {
    addErrorsByCategory(figure, found, column);
    return figure;
  }
  figure.x = {.label = column.name, .range = {}, .grid = true, .dates = column.dates};
  figure.y = {errorLabel(Task::Classification), {0, 0}, false, true};
  for (const MethodFit& result : found.trained) {
    const std::string name = nameOf(*result.method, found.settings);
    const Polyline means = binnedMeans(column.values, percentWrong(result, *found.data));
    figure.lines.push_back({{means}, inkOf(*result.method), 2, Dash::Solid, name});
    figure.scatters.push_back({means, inkOf(*result.method), 6});
    figure.legend.push_back({name, inkOf(*result.method)});
  }
  figure.caveats.emplace_back("each point is a group of neighbouring rows");
  frameLines(figure);
  return figure;
}

}  // namespace

std::vector<Figure> residualFigures(const ErrorExplanation& found) {
  if (!found.column) return {};
  if (!found.columnWasChosen && rowsArePictures(*found.data->schema)) {
    std::vector<Figure> row = rowGalleries(found);
    row.push_back(confusionFigure(found, found.inspected()));
    return row;
  }
  if (found.data->outcome().task == Task::Classification)
    return {confusionFigure(found, found.inspected()), errorsAlongColumn(found, *found.column)};
  Figure againstPrediction = blankResiduals(found, "the prediction");
  againstPrediction.x.label = "predicted " + onOneLine(found.data->outcome().name);
  againstPrediction.x.dates = found.data->outcome().dates;
  addResiduals(againstPrediction, found, [](const Fit& fit) { return fit.test.values; });
  return {againstPrediction, residualsAgainstColumn(found, *found.column)};
}

}  // namespace bochner
