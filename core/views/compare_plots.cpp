#include "core/features/family_table.h"
#include "core/figures/compare.h"
#include "core/figures/descent_figures.h"
#include "core/figures/scale.h"
#include "core/figures/value_figures.h"
#include "core/views/plot_table.h"

namespace bochner {
namespace {

constexpr std::string_view kAboutValidation =
    "The validation error is measured on training rows that were held out of the fit, usually a "
    "fifth at a time. The test rows take no part.";

/// The present settings with ℓ filled in. They are null if there is no window to mark them in.
const Settings* presentSettings(const PlotInput& in) {
  const auto* prepared = in.find<AnalysisResult>(1);
  return in.window.open && prepared != nullptr ? &prepared->settings : nullptr;
}

Panes valueErrorPane(const PlotInput& in) {
  const auto& found = in.as<ValueComparison>();
  const std::optional<Figure> figure = valueErrorFigure(found, presentSettings(in));
  return figure || found.stage != ValueComparison::Stage::Done ? paneOf(figure) : Panes();
}

/// The sweep's measure or, if the view has none, its maps. Of a grid, only one method's maps fit.
Panes keptSweepPanes(const PlotInput& in) {
  if (in.sweep == nullptr) return {};
  const CompareView& view = in.view.appearance.compare;
  if (view.measure)
    return panesOf(
        sweepFigures(*in.sweep, *view.measure, in.window.open ? &in.document.settings : nullptr));
  const std::vector<Figure> maps = sweepMaps(*in.sweep);
  const std::vector<const Method*>& series = in.sweep->series();
  const auto chosen =
      static_cast<std::size_t>(std::ranges::find(series, view.mapped) - series.begin());
  return paneOf(maps[chosen < maps.size() ? chosen : 0]);
}

Panes ownSweepPanes(const PlotInput& in) {
  const std::optional<SweepTable>& table = in.as<FinishedSweep>().table;
  const Measure measure = in.view.appearance.compare.measure.value_or(Measure::Validation);
  return table ? panesOf(sweepFigures(*table, measure)) : Panes();
}

Panes ownSweepMaps(const PlotInput& in) {
  const std::optional<SweepTable>& table = in.as<FinishedSweep>().table;
  return table ? panesOf(sweepMaps(*table)) : Panes();
}

Panes pinnedMapsPane(const PlotInput& in) {
  const auto* present = in.window.open ? in.find<DecisionMaps>() : nullptr;
  if (in.pins.empty() && !in.window.open) return {};
  const bool waits =
      present != nullptr ? present->stage < DecisionMaps::Stage::PicturesDone : in.pins.empty();
  return paneOf(waits ? std::nullopt : std::optional(pinnedMaps(in.pins, in.chosenPins, present)));
}

Panes pinnedTradeOffPane(const PlotInput& in) {
  return in.pins.empty() ? Panes() : paneOf(pinnedTradeOffs(in.pins));
}

template <Figure (*kFigure)(const DoubleDescent&)>
Panes descentPane(const PlotInput& in) {
  const auto& found = in.as<DoubleDescent>();
  return found.curve ? paneOf(kFigure(found)) : Panes();
}

/// Only waves and neurons have a number of columns that D fixes.
bool canAddColumns(const Subject& subject) {
  const Kernel& kernel = subject.settings.kernel;
  return subject.hasTarget && (kFourier.supports(kernel) || kNeurons.supports(kernel));
}

}  // namespace

void addComparePlots(std::vector<Plot>& plots) {
  plots.push_back(
      {.id = "value-fits",
       .title = "Fits side by side",
       .help =
           {"The same data fitted at several values of one setting, with everything else the same.",
            "A fit that bends around single points has learned the noise, which is overfitting. "
            "One that misses the shape of the data is underfitting. A good value lies between the "
            "two, where the validation error under the fit is lowest.",
            kAboutValidation,
            "Click a fit to use its value, and press Zoom in to look closer. Add a second setting "
            "to make a grid."},
       .applies = when::hasTarget,
       .needs = {&analyses::kValues, &analyses::kPreparation},
       .draw =
           [](const PlotInput& in) {
             return paneOf(valueGallery(in.as<ValueComparison>(), presentSettings(in)));
           },
       .controls = {Control::ValuePlan, Control::Slice}});

  plots.push_back(
      {.id = "value-errors",
       .title = "Training and validation error",
       .help =
           {"The errors of the fits above, against the setting.",
            "The training error, which is dashed, only rewards memorising. The validation error, "
            "which is solid, is on rows that the fit did not see. A wide gap between the two means "
            "overfitting, and if both are high, the fit is too stiff.",
            "The share of rows that are misclassified or, for a number, RMSE = √mean((ŷ − y)²).",
            "Choose the value at the bottom of the solid curve."},
       .applies = when::hasTarget,
       .needs = {&analyses::kValues, &analyses::kPreparation},
       .draw = valueErrorPane,
       .controls = {Control::ValuePlan}});

  plots.push_back(
      {.id = "compare",
       .title = "Sweep",
       .help =
           {"A measure of each method over many values of one setting, as curves, or of two "
            "settings, as heat maps.",
            "Each cell or point is one fit. The frame or ring marks the best by validation, and a "
            "click on a cell makes it the present run. For errors, bright is low.",
            kAboutValidation,
            "Show the training error, and see that it favours the corner that overfits."},
       .applies = when::hasTarget,
       .draw = keptSweepPanes,
       .controls = {Control::SweepPlan, Control::SweepMeasure, Control::Metric, Control::Advice},
       .follows = Plot::Follows::Sweep});

  plots.push_back(
      {.id = "sweep-curves",
       .title = "Validation error against ℓ",
       .help =
           {"Each method's validation error over a wide range of ℓ.",
            "Each cell or point is one fit. The frame or ring marks the best by validation, and a "
            "click on a cell makes it the present run.",
            kAboutValidation, "Raise λ, and see the valley move."},
       .applies = when::hasTarget,
       .needs = {&analyses::kLengthSweep},
       .draw = ownSweepPanes});

  plots.push_back(
      {.id = "sweep-heat-map",
       .title = "Heat map of ℓ and λ",
       .help =
           {"Each method's validation error over eight values each of ℓ and of λ or C.",
            "Each cell or point is one fit. The frame or ring marks the best by validation, and a "
            "click on a cell makes it the present run. Bright is low.",
            kAboutValidation, "Follow the bright valley: a wider kernel needs less ridge."},
       .applies = when::hasTarget,
       .needs = {&analyses::kFineGrid},
       .draw = ownSweepPanes});

  plots.push_back({.id = "sweep-maps",
                   .title = "Fits over ℓ and λ",
                   .help = {"Each method's fit at four values each of ℓ and of λ or C.",
                            "The kernel widens to the right, and the penalty grows downwards. A "
                            "click on a fit makes it the present run.",
                            "f(x) = w·z(x), where w makes ‖Zw − y‖² + λ‖w‖² least.",
                            "Find two quite different settings that give nearly the same fit."},
                   .applies = when::hasTarget,
                   .needs = {&analyses::kCoarseGrid},
                   .draw = ownSweepMaps});

  plots.push_back(
      {.id = "pinned-maps",
       .title = "Pinned runs",
       .help = {"The runs that you have pinned, each as a row, above the present run.",
                "Each run is named by the settings in which it differs from the others. If you "
                "choose two in the table, their difference is shown too.",
                "The figure under each map is its test error, with a 95% interval.",
                "Pin a run, and then move a slider to set the new fit beside it."},
       .applies = when::hasTarget,
       .needs = {&analyses::kMaps},
       .draw = pinnedMapsPane,
       .follows = Plot::Follows::Pins,
       .drawsAtOnce = true});

  plots.push_back(
      {.id = "pin-table",
       .title = "Table of pinned runs",
       .help = {"The test error, the time and the settings of each pinned run.",
                "The settings in which the runs differ are shaded. Click a heading to sort by it.",
                "Each test error has its 95% interval in brackets.",
                "Choose two rows to see their difference, or double-click a name to change it."},
       .applies = when::hasTarget,
       .needs = {&analyses::kMaps, &analyses::kTimes},
       .panel = Panel::Pins});

  plots.push_back(
      {.id = "pins-trade-off",
       .title = "Error against time, of pinned runs",
       .help = {"What each pinned fit's accuracy costs in time.",
                "Lower left is better. A ring marks each fit that no other beats in both ways.",
                "The test error against the seconds that training takes.",
                "Pin several values of D."},
       .applies = when::hasTarget,
       .draw = pinnedTradeOffPane,
       .follows = Plot::Follows::Pins});

  plots.push_back(
      {.id = "leaderboard",
       .title = "The best model",
       .help = {"The models that the search has tried, with the best first.",
                "Each error is by validation, with one standard error. A model is worth having "
                "only if it beats the two baselines at the foot.",
                "The search moves ℓ and λ downhill for each candidate, and gives the best "
                "candidates more rows and features.",
                "Press Find the best model, and then click any row to make it the present run."},
       .applies = when::hasTarget,
       .needs = {&analyses::kMaps},
       .controls = {Control::Metric},
       .panel = Panel::Leaderboard});

  plots.push_back(
      {.id = "scale-time",
       .title = "Time against rows",
       .help = {"How each method's training time grows with the data.",
                "Both axes are logarithmic, so the slope is the power of n. A ring marks where "
                "exact becomes the slower, and a dotted line is extrapolated.",
                "Random features take about n·D² steps. Exact ridge takes n³/3 to factorise K, or "
                "n² for each of its iterations on many rows.",
                "Lower D, and see the ring move to the left."},
       .applies = when::hasTarget,
       .needs = {&analyses::kScale},
       .draw = [](const PlotInput& in) { return paneOf(timeAgainstRows(in.as<ScaleCurves>())); },
       .controls = {Control::Reproduce}});

  plots.push_back(
      {.id = "scale-memory",
       .title = "Memory against rows",
       .help =
           {"How each method's memory grows with the data.",
            "Both axes are logarithmic, so the slope is the power of n.",
            "On few rows, exact ridge holds n² numbers. On many, it saves memory by making K again "
            "for each iteration. Random features need only D², as the rows can pass through in "
            "pieces.",
            "Find the bend where exact ridge stops holding K, and see what that does to its time."},
       .applies = when::hasTarget,
       .needs = {&analyses::kScale},
       .draw = [](const PlotInput& in) {
         return paneOf(memoryAgainstRows(in.as<ScaleCurves>()));
       }});

  plots.push_back(
      {.id = "scale-error",
       .title = "Test error against rows",
       .help = {"How much more data helps each method.",
                "A curve that has levelled off gains nothing from more rows. It may gain from more "
                "features.",
                "The test error of a fit to the first n training rows.",
                "Choose the checkerboard, whose fine boundary needs many rows."},
       .applies = when::tested,
       .needs = {&analyses::kScale},
       .draw = [](const PlotInput& in) { return paneOf(errorAgainstRows(in.as<ScaleCurves>())); }});

  plots.push_back(
      {.id = "scale-trade-off",
       .title = "Test error against time",
       .help = {"The accuracy that each method reaches in a given time.",
                "Lower left is better. An approximation on all the rows often beats the exact "
                "method on a sample.",
                "The test error against the seconds that training takes, as the rows double.",
                "Find the time at which the curves cross."},
       .applies = when::tested,
       .needs = {&analyses::kScale},
       .draw = [](const PlotInput& in) { return paneOf(errorAgainstTime(in.as<ScaleCurves>())); }});

  plots.push_back(
      {.id = "descent-errors",
       .title = "Double descent",
       .help = {"The errors as the number of feature columns passes the number of training rows.",
                "With a tiny λ, the test error peaks where the columns equal the rows, which is "
                "called the interpolation threshold. Beyond it, the error falls again.",
                "With more columns than rows, the weights are the smallest that fit every row: w = "
                "Zᵀ(ZZᵀ)⁻¹y.",
                "Set λ to 1e-8 to see the peak, and to 0.1 to remove it."},
       .applies = canAddColumns,
       .needs = {&analyses::kDoubleDescent},
       .draw = descentPane<descentErrors>});

  plots.push_back(
      {.id = "descent-weights",
       .title = "Size of the weights",
       .help = {"How large the weights are, against the number of feature columns.",
                "The peak of the test error comes from huge weights. With more columns to choose "
                "from, smaller ones fit.",
                "‖w‖ = √Σwⱼ²", "Set λ to 1e-8, and compare this peak with that of the test error."},
       .applies = canAddColumns,
       .needs = {&analyses::kDoubleDescent},
       .draw = descentPane<descentNorms>});
}

}  // namespace bochner
