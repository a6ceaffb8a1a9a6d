#include "core/figures/descent_figures.h"

#include "core/base/text.h"
#include "core/figures/captions.h"

namespace bochner {
namespace {

Polyline alongColumns(const DescentCurve& curve,
                      const std::function<double(const DescentCurve::Step&)>& valueOf) {
  Polyline line;
  for (const DescentCurve::Step& step : curve.steps)
    line.push_back({static_cast<double>(step.columns), valueOf(step)});
  return line;
}

/// Frames the curves, and marks where the columns equal the rows, and the present D.
void finishDescent(Figure& figure, const DoubleDescent& found) {
  const DescentCurve& curve = *found.curve;
  figure.titleInk = inkOf(*curve.method);
  figure.subtitle = std::string(curve.method->name) +
                    ", λ = " + formatNumber(found.settings.lambda) + ", as the median of 3 draws";
  figure.x = {"columns", {}, true, true};
  if (curve.rows < found.data->train.rows())
    figure.caveats.push_back("on " + formatCount(curve.rows) + " of the training rows");
  const auto present = static_cast<double>(found.settings.draws * curve.columnsPerDraw);
  frameLines(figure);
  const auto upright = [&](double columns) {
    return Polyline{{columns, figure.y.range.low}, {columns, figure.y.range.high}};
  };
  figure.lines.push_back(
      {{upright(static_cast<double>(curve.rows))}, {Ink::Role::Muted}, 1.4, Dash::Dotted});
  figure.legend.push_back(
      {counted(curve.rows, "row"), {Ink::Role::Muted}, LegendEntry::Symbol::Line, Dash::Dotted});
  figure.lines.push_back({{upright(present)}, {Ink::Role::Accent}, 1.2});
}

}  // namespace

Figure descentErrors(const DoubleDescent& found) {
  const DescentCurve& curve = *found.curve;
  const Task task = found.data->outcome().task;
  const Ink ink = inkOf(*curve.method);
  Figure figure{.title = "Error against columns",
                .y = {errorLabel(task), {}, task == Task::Regression, true}};
  const Polyline test = alongColumns(
      curve, [&](const auto& step) { return errorFactor(task) * step.testError.value_or(0); });
  // An exact fit would stretch a log axis down to the rounding.
  const double floor = task == Task::Regression ? 1e-3 * curve.steps[0].trainingError : 0;
  figure.lines.push_back({{alongColumns(curve,
                                        [&](const auto& step) {
                                          return std::max(errorFactor(task) * step.trainingError,
                                                          floor);
                                        })},
                          {},
                          1.6,
                          Dash::Dashed,
                          "training"});
  figure.legend.push_back({"training", {}, LegendEntry::Symbol::Line, Dash::Dashed});
  if (curve.steps[0].testError) {
    figure.lines.push_back({{test}, ink, 2.2, Dash::Solid, "test"});
    figure.legend.insert(figure.legend.begin(), {"test", ink});
  }
  finishDescent(figure, found);

  // A peak stands well above the least error on each side of it.
  const auto lower = [](Point a, Point b) { return a.y < b.y; };
  const auto near = std::find_if(
      test.begin(), test.end(), [&](Point p) { return 2 * p.x > static_cast<double>(curve.rows); });
  if (near == test.end()) return figure;
  const auto peak = std::max_element(near, test.end(), lower);
  if (peak->y > 1.5 * std::max(std::min_element(test.begin(), peak + 1, lower)->y,
                               std::min_element(peak, test.end(), lower)->y) &&
      peak->y > 2 * test.back().y) {
    figure.scatters.push_back({{*peak}, ink, 9, Marker::Rimmed});
    figure.labels.push_back({*peak, "peak", ink, Label::Anchor::Centre, true});
  }
  return figure;
}

Figure descentNorms(const DoubleDescent& found) {
  Figure figure{.title = "Size of the weights", .y = {"‖w‖", {}, true, true}};
  figure.lines.push_back(
      {{alongColumns(*found.curve, std::mem_fn(&DescentCurve::Step::weightNorm))},
       inkOf(*found.curve->method),
       2.2,
       Dash::Solid,
       "‖w‖"});
  finishDescent(figure, found);
  return figure;
}

}  // namespace bochner
