#include "ui/pages/plot_pointer.h"

#include <numbers>

#include "core/explain/input_explanation.h"
#include "core/figures/bar_rows.h"
#include "core/figures/data_figures.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

std::optional<ThresholdPlot> thresholdPlotOf(Pointer pointer) {
  if (pointer == Pointer::Roc) return ThresholdPlot::Roc;
  if (pointer == Pointer::PrecisionRecall) return ThresholdPlot::PrecisionRecall;
  return pointer == Pointer::Calibration ? std::optional(ThresholdPlot::Calibration) : std::nullopt;
}

}  // namespace

void PlotPointer::attach(PlotView& view, const Plot& plot) {
  const auto onPick = [&](const auto& act) {
    connect(&view, &PlotView::picked, this,
            [&view, act](Point position) { act(view.figure(), position); });
  };
  const auto onStroke = [&](const auto& act) { connect(&view, &PlotView::stroked, this, act); };
  onPick([this](const Figure& figure, Point position) {
    if (const Region* region = regionAt(figure, position);
        region != nullptr && !region->chooses.empty())
      workspace_.choose(region->chooses);
  });
  if (plot.pointer == Pointer::Map) {
    connect(&view, &PlotView::navigated, this,
            [this, &plot](const Box& window) { navigate(plot, window); });
    connect(&view, &PlotView::homeRequested, this,
            [this] { workspace_.showWhole(workspace_.maps().slice); });
    onStroke([this](const Stroke& stroke) { drawing_.follow(stroke); });
    onPick([this, &plot](const Figure& map, Point position) { pickRow(plot, map, position); });
  } else if (plot.pointer == Pointer::Lift) {
    onStroke([this](const Stroke& stroke) { turnLift(stroke); });
  } else if (plot.pointer == Pointer::Probe) {
    onStroke([this](const Stroke& stroke) {
      workspace_.changeView([&](View& changed) { changed.kernel.probe = stroke.position; });
    });
  } else if (plot.pointer == Pointer::Spectrum) {
    onStroke([this, &view](const Stroke& stroke) { editSpectrum(view.figure(), stroke); });
  } else if (plot.pointer == Pointer::Importance) {
    onPick([this](const Figure& bars, Point position) { chooseColumn(bars, position); });
  } else if (const std::optional<ThresholdPlot> curve = thresholdPlotOf(plot.pointer)) {
    onStroke([this, which = *curve](const Stroke& stroke) { dragThreshold(which, stroke); });
  }
}

void PlotPointer::prepare(PlotView& view, const Plot& plot) const {
  if (plot.pointer == Pointer::Map) {
    const DecisionMaps* maps = mapsOf(plot);
    const Qt::Orientations both = Qt::Horizontal | Qt::Vertical;
    view.setNavigable(maps == nullptr         ? Qt::Orientations()
                      : maps->scene->oneInput ? Qt::Horizontal
                                              : both,
                      plot.follows == Plot::Follows::Drawing && drawing_.active());
    return;
  }
  const bool twoClasses =
      workspace_.result() && workspace_.result()->data->outcome().classCount() == 2;
  view.setNavigable({}, plot.pointer == Pointer::Lift || plot.pointer == Pointer::Probe ||
                            plot.pointer == Pointer::Spectrum ||
                            (thresholdPlotOf(plot.pointer) && twoClasses));
}

const DecisionMaps* PlotPointer::mapsOf(const Plot& plot) const {
  return dynamic_cast<const DecisionMaps*>(workspace_.resultOf(*plot.needs[0]).get());
}

void PlotPointer::navigate(const Plot& plot, const Box& window) {
  const DecisionMaps* maps = mapsOf(plot);
  const double zoom = maps != nullptr ? maps->scene->home.x.length() / window.x.length() : 0;
  if (!(zoom > 1e-3 && zoom < 1e6)) return emit refused();
  const Box wanted{window.x, maps->scene->oneInput ? maps->scene->home.y : window.y};
  workspace_.changeView([&](View& view) { view.maps.window = wanted; });
}

void PlotPointer::turnLift(const Stroke& stroke) {
  const Point from = std::exchange(lastPosition_, stroke.position);
  if (stroke.phase == Stroke::Phase::Press) return;
  workspace_.changeView([&](View& view) {
    view.lift.turn += stroke.position.x - from.x;
    view.lift.tilt =
        std::clamp(view.lift.tilt - stroke.position.y + from.y, 0.0, std::numbers::pi / 2);
  });
}

void PlotPointer::pickRow(const Plot& plot, const Figure& map, Point position) {
  if (!workspace_.isCurrent(*plot.needs[0])) return;
  const std::optional<RowPlace> row =
      rowNear(position, map, *mapsOf(plot)->scene, workspace_.appearance().maps.testPoints);
  workspace_.chooseRow(row);
  if (row) emit workspace_.announced(tr("The Rows page of the Data tab shows this point's row."));
}

void PlotPointer::editSpectrum(const Figure& shown, const Stroke& stroke) {
  constexpr double kPixelsToCatch = 14;
  if (stroke.phase == Stroke::Phase::Press) {
    editor_.reset();
    // An earlier kernel's handles are not this one's.
    if (!workspace_.isCurrent(analyses::kDesign)) return;
    const auto& design = dynamic_cast<const KernelDesign&>(*workspace_.resultOf(analyses::kDesign));
    const Point reach{kPixelsToCatch * stroke.pixel.x / shown.x.range.length(),
                      kPixelsToCatch * stroke.pixel.y / shown.y.range.length()};
    if (!editor_.emplace(design).press(stroke.position, reach)) {
      editor_.reset();
      return workspace_.setProblem(tr("A kernel has at most %1 terms.").arg(kMostTerms));
    }
    workspace_.beginGesture();
  }
  if (!editor_) return;
  if (stroke.phase == Stroke::Phase::Move) editor_->drag(stroke.position);
  if (stroke.phase == Stroke::Phase::Release) editor_->release(stroke.position);
  workspace_.edit(tr("Spectrum"), [&editor = *editor_](Settings& settings) {
    useTerms(editor.terms(), editor.inOwnUnits(), settings);
  });
  if (stroke.phase == Stroke::Phase::Release) workspace_.endGesture();
}

void PlotPointer::chooseColumn(const Figure& bars, Point position) {
  const auto found = workspace_.resultAs<InputExplanation>();
  if (!found || found->leadingImportances() == nullptr) return;
  const std::vector<Index> ranking = found->leadingImportances()->ranking();
  if (const std::optional<std::size_t> place = barRowAt(bars, position.y);
      place && *place < ranking.size())
    workspace_.changeView([&](View& view) { view.explain.column = ranking[*place]; });
}

void PlotPointer::dragThreshold(ThresholdPlot plot, const Stroke& stroke) {
  if (stroke.phase == Stroke::Phase::Release) return workspace_.endGesture();
  if (stroke.phase == Stroke::Phase::Press) workspace_.beginGesture();
  const auto found = workspace_.resultAs<ThresholdExplanation>();
  if (const std::optional<double> threshold =
          found ? thresholdAt(*found, plot, stroke.position) : std::nullopt)
    workspace_.edit(toQt(fields::kThreshold.label), [&](Settings& settings) {
      settings.judging.threshold = found->mirrored(*threshold);
    });
}

}  // namespace bochner
