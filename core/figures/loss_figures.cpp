#include "core/figures/loss_figures.h"

#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/figures/scene_layers.h"
#include "core/solvers/losses.h"

namespace bochner {
namespace {

constexpr Interval kMarginsShown{-2, 4};

void addLossCurves(Figure& figure, std::optional<Loss> own, Ink ink) {
  constexpr std::array kDashes{Dash::Solid, Dash::Dashed, Dash::Dotted};
  for (const Loss loss : {Loss::Squared, Loss::Logistic, Loss::Hinge}) {
    const Vector values = Vector::LinSpaced(121, kMarginsShown.low, kMarginsShown.high)
                              .unaryExpr([loss](double margin) { return lossAt(loss, margin); });
    const LineLayer& line =
        figure.lines.emplace_back(LineLayer{{curveAcross(kMarginsShown, values)},
                                            loss == own ? ink : Ink{Ink::Role::Muted, 0, 0.7},
                                            loss == own ? 2.2 : 1.3,
                                            kDashes.at(static_cast<std::size_t>(loss)),
                                            std::string(idOf(loss))});
    figure.legend.push_back({line.name, line.ink, LegendEntry::Symbol::Line, line.dash});
  }
}

}  // namespace

std::vector<Figure> lossFigures(const TrainingMargins& found) {
  std::vector<Figure> figures;
  for (const MethodFit& result : found.trained) {
    const Method& method = *result.method;
    // The CVM's loss is the square of the hinge, which is none of the three.
    if (!found.margins.contains(&method) || method.learner == &kCvm) continue;
    const Vector& margins = found.margins.at(&method);
    const Loss loss = method.takesLambda() ? found.settings.fitting.loss : Loss::Hinge;
    Figure& figure = figures.emplace_back(
        Figure{.title = nameOf(method, found.settings) + ": " + std::string(idOf(loss)) + " loss",
               .titleInk = inkOf(method),
               .subtitle = formatCount((margins.array() < 0).count()) + " of " +
                           counted(margins.size(), "training row") + " are misclassified",
               .x = {"margin y·f(x)", kMarginsShown, false, true},
               .y = {"loss", {-0.15, 3}, false, true}});
    if (loss == Loss::Hinge)
      figure.subtitle = formatCount((margins.array() < kSupportMargin).count()) + " of " +
                        counted(margins.size(), "training row") + " are support vectors";
    const Ink wrong{Ink::Role::Muted, 0, 0.12};
    figure.bands.push_back(
        {{{kMarginsShown.low, -1}, {0, -1}}, {{kMarginsShown.low, 4}, {0, 4}}, wrong});
    figure.labels.push_back({{kMarginsShown.low / 2, 0.1}, "wrong side", {Ink::Role::Muted}});
    addLossCurves(figure, loss, inkOf(method));
    std::vector<Point> points;
    std::vector<Ink> inks;
    for (Index i = 0; i < margins.size(); ++i) {
      points.push_back({margins(i), lossAt(loss, margins(i))});
      inks.push_back({Ink::Role::Class, static_cast<int>(found.data->train.targets(i)), 0.8});
    }
    addPoints(figure, points, inks, 1.2 * markerSize(margins.size()));
    const auto isOff = [&](Point point) {
      return !figure.x.range.contains(point.x) || !figure.y.range.contains(point.y);
    };
    if (const Index off = std::ranges::count_if(points, isOff); off > 0)
      figure.caveats.push_back(counted(off, "row") + (off == 1 ? " is" : " are") + " off the plot");
  }
  return figures;
}

}  // namespace bochner
