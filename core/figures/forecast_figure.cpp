#include "core/figures/forecast_figure.h"

#include <map>

#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/validation/last_season.h"

namespace bochner {
namespace {

Polyline meansByTime(const Vector& times, const Vector& values) {
  std::map<double, std::pair<double, double>> totals;
  for (Index i = 0; i < values.size(); ++i) {
    if (std::isnan(times(i))) continue;
    auto& [sum, count] = totals[times(i)];
    sum += values(i);
    ++count;
  }
  Polyline curve;
  for (const auto& [time, total] : totals) curve.push_back({time, total.first / total.second});
  return curve;
}

}  // namespace

Figure forecastFigure(const Fits& fits) {
  const PreparedData& data = *fits.data;
  const std::optional<std::string>& orderBy = fits.settings.data.orderBy;
  const auto table = datasetOf(fits.source, fits.settings.generated, Execution());
  const auto timesOf = [&](const Examples& rows, const Dataset& file) {
    return Vector::NullaryExpr(
               rows.rows(),
               [&](Index i) { return timeOfRow(*table, file, orderBy, rows.sourceRows[i]); })
        .eval();
  };
  const Vector testTimes =
      timesOf(data.test, fits.source.testDataset ? *fits.source.testDataset : *table);
  const Column* time = orderBy ? table->findColumn(*orderBy) : nullptr;
  Figure figure{
      .title = "Forecast",
      .subtitle = "of " + counted(data.test.rows(), "test row") + ", from the rows before them",
      .x = {.label = time != nullptr ? onOneLine(time->name) : "row",
            .range = {},
            .dates = time != nullptr && time->dates},
      .y = {.label = onOneLine(data.outcome().name),
            .range = {},
            .grid = true,
            .dates = data.outcome().dates}};
  const auto addLine = [&](Polyline curve, const std::string& name, Ink ink, Dash dash) {
    figure.lines.push_back({{std::move(curve)}, ink, 1.5, dash, name});
    figure.legend.push_back({name, ink, LegendEntry::Symbol::Line, dash});
  };
  const auto withError = [&](const std::string& name, const Measures& measures) {
    return name + ", RMSE " +
           formatRounded(Metric::Error, measures[Metric::Error], Task::Regression);
  };

  // The training rows are shown for half as long as the test rows.
  const Polyline tested = meansByTime(testTimes, data.test.targets);
  Polyline actual = meansByTime(timesOf(data.train, *table), data.train.targets);
  actual.erase(actual.begin(),
               actual.end() - std::min(std::ssize(actual), std::ssize(tested) / 2 + 1));
  actual.insert(actual.end(), tested.begin(), tested.end());
  addLine(std::move(actual), "actual", Ink{}.faded(0.35), Dash::Solid);
  if (const auto& season = fits.baselines.lastSeason)
    addLine(meansByTime(testTimes, season->values), withError(season->name, season->measures),
            Ink{}, Dash::Dotted);
  for (const MethodFit& result : fits.trained) {
    const Ink ink =
        result.method == &exactMethod() ? Ink{Ink::Role::Accent} : inkOf(*result.method);
    addLine(meansByTime(testTimes, result.fit->test.values),
            withError(shortName(*result.method), result.fit->measures), ink, Dash::Solid);
  }
  if (std::ssize(tested) < data.test.rows())
    figure.caveats.emplace_back("the lines are the means of the rows at each time");
  frameLines(figure);
  return figure;
}

}  // namespace bochner
