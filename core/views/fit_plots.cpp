#include "core/base/text.h"
#include "core/data/dataset.h"
#include "core/figures/captions.h"
#include "core/figures/data_figures.h"
#include "core/figures/decision_map.h"
#include "core/figures/error_curves.h"
#include "core/figures/forecast_figure.h"
#include "core/figures/picture_figures.h"
#include "core/figures/prediction_figure.h"
#include "core/figures/sketch_figure.h"
#include "core/figures/time_figure.h"
#include "core/views/plot_table.h"

namespace bochner {
namespace {

/// The map as the window has it: with the drawing, the zoom, the trace and the chosen row, all of
/// which may be newer than the fit.
void addWindowState(Figure& figure, const DecisionMaps& maps, const Method& method,
                    const PlotInput& in) {
  const auto sketch = in.document.source.sketch();
  if (sketch && in.window.drawing && (!in.view.appearance.maps.difference || !maps.scene->oneInput))
    showSketch(figure, *sketch);
  if (const std::optional<Box>& zoom = in.view.maps.window) {
    figure.x.range = zoom->x;
    if (!maps.scene->oneInput) figure.y.range = zoom->y;
  }
  if (const auto earlier =
          in.window.trace != nullptr ? in.window.trace->mapOf(method) : std::nullopt;
      earlier && method.reads(*in.view.inHand) && !in.view.appearance.maps.difference)
    addTrace(figure, *earlier, *maps.scene,
             "before, at " + std::string(in.view.inHand->symbol()) + " = " +
                 formatNumber(in.view.inHand->get(earlier->setup.settings).value_or(NAN)));
  if (in.window.chosenRow) markRow(figure, *in.window.chosenRow, maps);
}

std::optional<Figure> liveMap(const PlotInput& in, const Method& method) {
  const auto sketch = in.document.source.sketch();
  const auto* maps = in.find<DecisionMaps>();
  if (maps == nullptr)
    return sketch && !sketch->canBeLearned() ? std::optional(emptySketchFigure(*sketch, method))
                                             : std::nullopt;
  const bool drawing = sketch && in.window.drawing;
  if (drawing && maps->scene->home != sketch->frame()) return std::nullopt;
  MapStyle style = in.view.appearance.maps;
  style.testPoints |= drawing && sketch->origin().rows == 0;
  std::optional<Figure> figure = mapFigure(*maps, method, style);
  if (figure && in.window.open) addWindowState(*figure, *maps, method, in);
  return figure;
}

Panes mapPanes(const PlotInput& in, const Method* only = nullptr) {
  const auto* maps = in.find<DecisionMaps>();
  const Settings& settings = maps != nullptr ? maps->settings : in.document.settings;
  Panes panes;
  for (const Method* method : settings.methods) {
    const bool refused =
        maps != nullptr ? maps->refusalOf(*method) != nullptr : !method->canUse(settings.kernel);
    if (!refused && (only == nullptr || method == only))
      panes.push_back(
          {liveMap(in, *method), only == nullptr ? std::string(method->id) + "-map" : ""});
  }
  return panes;
}

Panes everyMap(const PlotInput& in) {
  return mapPanes(in);
}

Panes differenceMaps(const PlotInput& in) {
  const auto& maps = in.as<DecisionMaps>();
  Panes panes;
  for (const Method* method : maps.acceptedMethods()) {
    if (maps.reference() != nullptr && method != maps.reference())
      panes.push_back({mapFigure(maps, *method, {.difference = true})});
  }
  return panes;
}

Panes ridgeMaps(const PlotInput& in) {
  const auto& maps = in.as<DecisionMaps>();
  Panes panes;
  for (const Method* method : maps.acceptedMethods()) {
    if (maps.settings.fitsRidge(*method)) panes.push_back({mapFigure(maps, *method, {})});
  }
  return panes;
}

Panes everyPrediction(const PlotInput& in) {
  const auto& fits = in.as<Fits>();
  Panes panes;
  for (const Method* method : fits.acceptedMethods())
    panes.push_back({predictionFigure(fits, *method)});
  return panes;
}

Panes inspectedPrediction(const PlotInput& in) {
  const auto& fits = in.as<Fits>();
  const std::vector<const Method*> methods = fits.acceptedMethods();
  if (methods.empty()) return {};
  const Method* wanted = in.view.appearance.inspected;
  return paneOf(
      predictionFigure(fits, std::ranges::count(methods, wanted) > 0 ? *wanted : *methods[0]));
}

/// The first analysis is the fits, and the second the curves that they are marked on.
template <std::optional<Figure> (*kFigure)(const ErrorCurves&, const Fits&)>
Panes curvesWithFits(const PlotInput& in) {
  const auto* curves = in.find<ErrorCurves>(1);
  const auto& fits = in.as<Fits>();
  return paneOf(curves != nullptr && fits.stage >= Fits::Stage::PicturesDone
                    ? kFigure(*curves, fits)
                    : std::nullopt);
}

Panes timePane(const PlotInput& in) {
  const auto* timed = in.find<Fits>(1);
  const Fits& fits = timed != nullptr ? *timed : in.as<Fits>();
  return fits.acceptedMethods().empty() ? Panes() : paneOf(timeFigure(fits));
}

Panes forecastPane(const PlotInput& in) {
  const auto& fits = in.as<Fits>();
  if (!fits.data->isSeries() || fits.data->outcome().task != Task::Regression) return {};
  return fits.trained.empty() ? paneOf({}) : paneOf(forecastFigure(fits));
}

bool isProcess(const Subject& subject) {
  return subject.isRegression() && subject.hasRidge();
}

bool hasReference(const Subject& subject) {
  const std::vector<const Method*>& methods = subject.settings.methods;
  return subject.hasTarget && methods.size() > 1 &&
         !std::ranges::all_of(methods, &Method::drawsFeatures);
}

}  // namespace

void addFitPlots(std::vector<Plot>& plots) {
  plots.push_back(
      {.id = "maps",
       .title = "Decision maps",
       .help = {"What each method predicts at every place, with the training points on top. Exact "
                "ridge uses the kernel itself. The others approximate it with D random features, "
                "which is far cheaper on large data.",
                "For classes, the colour is the predicted class and the solid line is the boundary "
                "between classes. For a number, it is the fitted curve or surface. The dashed line "
                "is the exact method's, so the closer the two lines are, the better the "
                "approximation. The test error above is measured on rows that the fit never saw.",
                "f(x) = w·z(x), where z(x) holds the features of x, and w makes ‖Zw − y‖² + λ‖w‖² "
                "least.",
                "Drag Features D down to 2 and up again, and watch the solid line settle on the "
                "dashed one. Drag a map to pan, and turn the wheel to zoom."},
       .applies = when::hasTarget,
       .needs = {&analyses::kMaps},
       .draw = everyMap,
       .controls = {Control::Slice, Control::Pen},
       .pointer = Pointer::Map,
       .follows = Plot::Follows::Drawing,
       .drawsAtOnce = true});

  const Plot maps = plots.back();
  for (const Method& method : allMethods()) {
    Plot& one = plots.emplace_back(maps);
    one.id = "map-" + std::string(method.id);
    one.title = "Decision map of " + std::string(method.name);
    one.applies = [&method](const Subject& subject) {
      return subject.hasTarget && subject.settings.uses(method);
    };
    one.draw = [&method](const PlotInput& in) { return mapPanes(in, &method); };
  }

  plots.push_back(
      {.id = "difference",
       .title = "Difference from exact",
       .help =
           {"Where each approximation departs from the exact method.",
            "Red means that the approximation's score is too high there, and blue that it is too "
            "low. The colour scale is the same for every D, so a paler map is a better one.",
            "f(x) − f_exact(x)",
            "Double D a few times. The colours fade by about a third each time."},
       .applies = hasReference,
       .needs = {&analyses::kMaps},
       .draw = differenceMaps,
       .controls = {Control::Slice},
       .pointer = Pointer::Map});

  plots.push_back(
      {.id = "uncertainty",
       .title = "Uncertainty",
       .help = {"How unsure each ridge regression is, when it is read as a Gaussian process.",
                "With one input, the band reaches two standard deviations to each side, and "
                "includes the noise. With more inputs, the shading is that standard deviation. It "
                "is small near the training points and large away from them.",
                "SD² = s²·(k(x, x) + λ − k(x)ᵀ(K + λI)⁻¹k(x)), where s is the signal's standard "
                "deviation.",
                "Lower D to 5, and zoom out. Too few features give a band that is too narrow."},
       .applies = isProcess,
       .needs = {&analyses::kUncertainMaps},
       .draw = ridgeMaps,
       .controls = {Control::Slice},
       .pointer = Pointer::Map});

  plots.push_back(
      {.id = "samples",
       .title = "Posterior samples",
       .help = {"Functions that each ridge regression still finds likely after seeing the data.",
                "The samples stay close together near the training points, and fan out where there "
                "are none. Their mean is the fit.",
                "f ~ GP(m, C), with m(x) = k(x)ᵀ(K + λI)⁻¹y and C(x, x′) = s²·(k(x, x′) − k(x)ᵀ(K "
                "+ λI)⁻¹k(x′)).",
                "Choose the blank sheet for a curve, and add points one at a time."},
       .applies = isProcess,
       .needs = {&analyses::kSampledMaps},
       .draw = ridgeMaps,
       .controls = {Control::Slice},
       .pointer = Pointer::Map});

  plots.push_back(
      {.id = "predictions",
       .title = "Predictions of every method",
       .help = {"Each method's predictions of the test rows, beside their actual values.",
                "For classes it is a confusion matrix, whose diagonal counts the rows that are "
                "right. For a number, each point is a row, and a perfect model would put them all "
                "on the diagonal.",
                "ŷ = f(x) against y, for each test row.",
                "Raise λ until the predictions shrink towards one value."},
       .applies = when::tested,
       .needs = {&analyses::kMaps},
       .draw = everyPrediction});

  plots.push_back(
      {.id = "test-predictions",
       .title = "Predictions of one method",
       .help = {"One method's predictions of the test rows, beside their actual values. A map of "
                "more than two inputs is only a slice, but this plot uses every input.",
                "For classes it is a confusion matrix, whose diagonal counts the rows that are "
                "right. For a number, each point is a row, and a perfect model would put them all "
                "on the diagonal.",
                "ŷ = f(x) against y, for each test row.",
                "Choose another method from this plot's menu."},
       .applies = [](const Subject& subject) { return subject.tested && subject.inputs > 2; },
       .needs = {&analyses::kMaps},
       .draw = inspectedPrediction});

  plots.push_back(
      {.id = "forecast",
       .title = "Forecast",
       .help = {"A series over time, with each method's forecast of its latest rows.",
                "No method saw any of the rows that it forecasts. The dotted line repeats the last "
                "season, and a forecast is worth having only if it beats that.",
                "ŷ = f(x) for each test row, where x holds its time and its other columns.",
                "Under More settings, tick Calendar inputs, and choose the learned scaling."},
       .applies =
           [](const Subject& subject) {
             return subject.tested && subject.series && subject.isRegression();
           },
       .needs = {&analyses::kMaps},
       .draw = forecastPane});

  plots.push_back(
      {.id = "picture",
       .title = "The picture",
       .help = {"The picture that is being learned.",
                "Each pixel is a row. Its inputs are its two coordinates, and its target is its "
                "brightness.",
                "y = brightness(x₁, x₂)", "Lower ℓ until the fit beside it shows the edges."},
       .applies = [](const Subject& subject) { return subject.picture; },
       .needs = {&analyses::kPreparation},
       .draw =
           [](const PlotInput& in) {
             return paneOf(pictureFigure(*in.as<AnalysisResult>().source.dataset()));
           }});

  plots.push_back(
      {.id = "kernel-error",
       .title = "Kernel approximation error",
       .help = {"How well the random features reproduce the kernel, whatever the labels are.",
                "Lower is better. The upright line marks the present setting. Against D, the error "
                "follows the dotted line of theory, and falls as 1/√D: four times the features "
                "halve it.",
                "The root mean square of z(x)·z(y) − k(x, y), over pairs of up to 256 rows.",
                "Drag ℓ. The curves then run along ℓ, until you drag D again."},
       .applies =
           [](const Subject& subject) { return subject.hasTarget && subject.drawsFeatures(); },
       .needs = {&analyses::kMaps, &analyses::kKernelErrors},
       .draw = curvesWithFits<kernelErrorFigure>});

  plots.push_back(
      {.id = "test-error",
       .title = "Test error",
       .help =
           {"How often each method is wrong on rows that it did not train on, as one setting "
            "moves. That setting is the one whose slider you moved last.",
            "Lower is better. The upright line marks the present setting. Against D, each curve "
            "falls towards the exact method's dashed line, and further features then gain nothing.",
            "The share of test rows that are misclassified or, for a number, RMSE = √mean((ŷ − "
            "y)²).",
            "Find the smallest D that does as well as exact. To choose ℓ or λ, press Compare "
            "beside its slider, which judges by validation and leaves the test rows unseen."},
       .applies = [](const Subject& subject) { return subject.tested && subject.drawsFeatures(); },
       .needs = {&analyses::kMaps, &analyses::kTestErrors},
       .draw = curvesWithFits<testErrorFigure>});

  plots.push_back(
      {.id = "time",
       .title = "Time",
       .help =
           {"How long each method takes from scratch, on this computer.",
            "Each bar has three parts: making the features or the kernel matrix, solving for the "
            "weights, and predicting the test rows. On small data, exact ridge is quick too.",
            "With n rows, random features take about n·D² steps, and exact ridge n³/3 or, if it "
            "iterates, n² for each step.",
            "Under More settings, raise Points to 5,000, and see which bar grows fastest."},
       .applies = when::hasTarget,
       .needs = {&analyses::kMaps, &analyses::kTimes},
       .draw = timePane});
}

}  // namespace bochner
