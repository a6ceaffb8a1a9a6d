#include "core/figures/data_figures.h"
#include "core/figures/decision_map.h"
#include "core/figures/input_figures.h"
#include "core/figures/prediction_figure.h"
#include "core/figures/residual_figures.h"
#include "core/figures/scaling_figures.h"
#include "core/figures/threshold_figures.h"
#include "core/figures/unlabelled.h"
#include "core/views/plot_table.h"

namespace bochner {
namespace {

/// An explanation has nothing to show if no method is trained, and nothing yet until one is.
template <class Found, class Draw>
Panes explained(const PlotInput& in, const Draw& draw) {
  const auto& found = in.as<Found>();
  if (found.isPossible()) return draw(found);
  return found.stage == Found::Stage::Done ? Panes() : paneOf({});
}

Panes importancePane(const PlotInput& in) {
  return explained<InputExplanation>(
      in, [&](const auto& found) { return paneOf(importanceFigure(found, in.window.open)); });
}

std::vector<Figure> effectFigures(const InputExplanation& found) {
  std::vector<Figure> figures = pairEffectFigures(found);
  figures.insert(figures.begin(), effectFigure(found));
  return figures;
}

Panes effectPanes(const PlotInput& in) {
  return explained<InputExplanation>(
      in, [](const auto& found) { return panesOf(effectFigures(found)); });
}

Panes severalEffectPanes(const PlotInput& in) {
  Panes panes;
  for (const InputExplanation& found : in.as<SeveralEffects>().each)
    std::ranges::move(panesOf(effectFigures(found)), std::back_inserter(panes));
  return panes;
}

Panes residualPanes(const PlotInput& in) {
  return explained<ErrorExplanation>(
      in, [](const auto& found) { return panesOf(residualFigures(found)); });
}

template <ThresholdPlot kPlot>
Panes thresholdPane(const PlotInput& in) {
  if (in.as<Fits>().data->outcome().task != Task::Classification) return {};
  return explained<ThresholdExplanation>(
      in, [](const auto& found) { return paneOf(thresholdFigure(found, kPlot)); });
}

Panes thresholdMapPane(const PlotInput& in) {
  return explained<ThresholdExplanation>(in, [](const auto& found) {
    return paneOf(mapFigure(found.maps, *found.inspected().method, {}));
  });
}

Panes confusionPane(const PlotInput& in) {
  if (in.as<Fits>().data->outcome().task != Task::Classification) return {};
  return explained<ThresholdExplanation>(
      in, [](const auto& found) { return paneOf(confusionFigure(found, found.inspected())); });
}

Panes learnedScalingPanes(const PlotInput& in) {
  const PreparedData& data = *in.as<AnalysisResult>().data;
  std::vector<Figure> figures{inputWeightsFigure(data)};
  if (std::optional<Figure> directions = directionsFigure(data))
    figures.push_back(std::move(*directions));
  std::ranges::move(warpFigures(data), std::back_inserter(figures));
  return panesOf(std::move(figures));
}

bool testsClasses(const Subject& subject) {
  return subject.tested && subject.task == Task::Classification;
}

bool usesRidge(const Subject& subject) {
  return subject.hasRidge();
}

}  // namespace

void addDataPlots(std::vector<Plot>& plots) {
  plots.push_back(
      {.id = "data",
       .title = "Columns",
       .help = {"What each column holds, and whether the model uses it.",
                "A histogram counts the rows at each value. Look for far values, for missing ones, "
                "and for a column that would not be known when a prediction is needed.",
                "Each number is scaled, and each category becomes an input that is 1 or 0.",
                "Untick a column to leave it out."},
       .applies = when::always,
       .needs = {&analyses::kColumns},
       .draw = [](const PlotInput& in) { return panesOf(columnFigures(in.as<DataSurvey>())); },
       .panel = Panel::Columns});

  plots.push_back({.id = "rows",
                   .title = "Rows",
                   .help = {"Each row, with its prediction and its error.",
                            "Choose a row to ring its point on the map, and to see which columns "
                            "moved its prediction and which training rows are most like it.",
                            "Each column's part in a prediction is its Shapley value: its mean "
                            "effect over the orders in which the columns could be revealed.",
                            "Sort by the error, and choose the worst row."},
                   .applies = when::always,
                   .needs = {&analyses::kRows},
                   .controls = {Control::Method},
                   .panel = Panel::Rows});

  plots.push_back({.id = "importance",
                   .title = "Importance",
                   .help = {"Which columns the model relies on.",
                            "A long bar means that the test error rises greatly when that column "
                            "is shuffled. Columns that go closely together are shuffled together. "
                            "It describes the model, and not what causes what.",
                            "The loss with the column shuffled minus the loss without, as the mean "
                            "of five shuffles.",
                            "Click a bar to see that column's effect."},
                   .applies = when::tested,
                   .needs = {&analyses::kInputs},
                   .draw = importancePane,
                   .controls = {Control::Method, Control::Metric},
                   .pointer = Pointer::Importance});

  plots.push_back(
      {.id = "effect",
       .title = "Effect of a column",
       .help = {"How the prediction changes along one column.",
                "Where the curve rises, raising the column raises the prediction. Trust it only "
                "where the strip at the foot shows that there is data.",
                "The accumulated local effect: each row is moved a little along the column, and "
                "the mean changes are added up.",
                "Add a second column, to see whether the two act together."},
       .applies = when::tested,
       .needs = {&analyses::kInputs},
       .draw = effectPanes,
       .controls = {Control::Method, Control::Class, Control::Column, Control::SecondColumn}});

  plots.push_back(
      {.id = "effects",
       .title = "Effects of the main columns",
       .help = {"How the prediction changes along each of the four columns that matter most.",
                "Where a curve rises, raising that column raises the prediction. Trust it only "
                "where the strip at the foot shows that there is data.",
                "The accumulated local effect: each row is moved a little along the column, and "
                "the mean changes are added up.",
                "Raise ℓ, and see the curves straighten."},
       .applies = when::tested,
       .needs = {&analyses::kEffects},
       .draw = severalEffectPanes,
       .controls = {Control::Method, Control::Class}});

  plots.push_back(
      {.id = "learned-scaling",
       .title = "The learned scaling",
       .help =
           {"What was learned about the inputs, before the kernel compares any rows.",
            "The bars are no measure of importance. A long one is an input along which rows soon "
            "stop being alike. Two inputs whose cell "
            "is red act through their sum, and two whose cell is blue through their difference. A "
            "warp is steep where a small change in its input matters.",
            "Each input is warped, v = w(x). A Laplacian term sees v, and a Euclidean one sees vA. "
            "Both w and A are chosen so that ridge best predicts rows that it has left out.",
            "Change the kernel to the Laplacian alone, which has no use for directions."},
       .applies =
           [](const Subject& subject) {
             return subject.hasTarget && subject.settings.data.scaling == &kLearnedScaling;
           },
       .needs = {&analyses::kPreparation},
       .draw = learnedScalingPanes});

  plots.push_back(
      {.id = "residuals",
       .title = "Where it errs",
       .help = {"The mistakes on the test rows.",
                "For a number, the residuals should lie evenly about zero, and any pattern is "
                "something that the model has missed. For classes, the confusion matrix shows "
                "which are taken for which.",
                "The residual is the difference between a row's actual value and its prediction.",
                "Choose another column, to see whether the errors gather anywhere along it."},
       .applies = when::tested,
       .needs = {&analyses::kErrors},
       .draw = residualPanes,
       .controls = {Control::Method, Control::Column}});

  plots.push_back(
      {.id = "measures",
       .title = "Measures and worst rows",
       .help =
           {"Every measure of each method on the test rows, and the rows that it gets most wrong.",
            "Read each figure beside those of a constant guess and a linear model. Two methods "
            "whose intervals overlap widely may be equally good.",
            "The brackets hold 95% intervals for the value on new data.",
            "Click one of the worst rows to see why it went wrong."},
       .applies = when::tested,
       .needs = {&analyses::kErrors},
       .controls = {Control::Method},
       .panel = Panel::Measures});

  plots.push_back(
      {.id = "roc",
       .title = "ROC curve",
       .help = {"What each threshold would find of one class, against the false alarms that it "
                "would raise.",
                "A curve that hugs the top left corner is good, and the diagonal is guessing. The "
                "area under it, the AUC, is the chance that a row of the class scores higher than "
                "a row of another.",
                "Recall = TP/(TP + FN), against the false positive rate = FP/(FP + TN).",
                "With two classes, drag along the curve to move the threshold."},
       .applies = testsClasses,
       .needs = {&analyses::kThresholds},
       .draw = thresholdPane<ThresholdPlot::Roc>,
       .controls = {Control::Method, Control::Class, Control::Threshold},
       .pointer = Pointer::Roc});

  plots.push_back(
      {.id = "precision-recall",
       .title = "Precision against recall",
       .help = {"How many of the alarms are right, against how much of the class they find.",
                "Higher is better. If the class is rare, this tells more than the ROC curve does.",
                "Precision = TP/(TP + FP), against recall = TP/(TP + FN).",
                "Type the recall that you need, and read off the precision."},
       .applies = testsClasses,
       .needs = {&analyses::kThresholds},
       .draw = thresholdPane<ThresholdPlot::PrecisionRecall>,
       .controls = {Control::Method, Control::Class, Control::Threshold},
       .pointer = Pointer::PrecisionRecall});

  plots.push_back(
      {.id = "calibration",
       .title = "Calibration",
       .help = {"Whether the predicted probabilities can be believed.",
                "Of the rows that are given a probability of 0.8, about 80% should be of the "
                "class, so the points should lie near the diagonal.",
                "The share of rows that are of the class, against their mean probability, in bins.",
                "Make ℓ very small, and see whether the probabilities stay honest."},
       .applies = testsClasses,
       .needs = {&analyses::kThresholds},
       .draw = thresholdPane<ThresholdPlot::Calibration>,
       .controls = {Control::Method, Control::Class, Control::Threshold},
       .pointer = Pointer::Calibration});

  plots.push_back(
      {.id = "threshold-map",
       .title = "Map at the threshold",
       .help = {"One method's decision map, with its boundary at the present threshold.",
                "A lower threshold moves the boundary into the other class, so that more rows are "
                "flagged.",
                "A row is given the class if p(class | x) is at least the threshold.",
                "Drag along the ROC curve, and watch the boundary move."},
       .applies = testsClasses,
       .needs = {&analyses::kThresholds},
       .draw = thresholdMapPane,
       .controls = {Control::Method, Control::Threshold}});

  plots.push_back(
      {.id = "confusion",
       .title = "Confusion matrix",
       .help =
           {"The test rows, counted by their actual and their predicted class.",
            "The diagonal counts the rows that are right. Every other cell is one kind of mistake.",
            "Cell (i, j) counts the rows of class i that are predicted as j.",
            "Move the threshold, and trade one kind of mistake for the other."},
       .applies = testsClasses,
       .needs = {&analyses::kThresholds},
       .draw = confusionPane,
       .controls = {Control::Method, Control::Threshold}});

  plots.push_back(
      {.id = "embedding",
       .title = "Kernel PCA",
       .help = {"Each row, placed by the two directions in which its features vary most. The "
                "labels only give the colours.",
                "If the classes come apart here, a straight line can separate them in feature "
                "space. A good approximation looks like the exact plot.",
                "The leading eigenvectors of the centred Gram matrix, K or ZZᵀ.",
                "Choose the circles, and lower ℓ until the rings come apart."},
       .applies = usesRidge,
       .needs = {&analyses::kComponents},
       .draw =
           [](const PlotInput& in) { return panesOf(embeddingFigures(in.as<UnsupervisedMaps>())); },
       .controls = {Control::Components}});

  plots.push_back(
      {.id = "component-maps",
       .title = "A component over the inputs",
       .help = {"The last of the components that kernel PCA finds, at every place.",
                "Red and blue are its two signs, and which is which means nothing. Later "
                "components have finer patterns.",
                "v·(z(x) − mean z), where v is that component's direction.",
                "Raise the number of components one at a time."},
       .applies = usesRidge,
       .needs = {&analyses::kComponents},
       .draw =
           [](const PlotInput& in) { return panesOf(componentFigures(in.as<UnsupervisedMaps>())); },
       .controls = {Control::Components, Control::Slice}});

  plots.push_back(
      {.id = "clusters",
       .title = "Kernel k-means",
       .help =
           {"Groups of rows whose features lie close together. No labels are used to find them.",
            "Each colour is one cluster. Since the clusters are round in feature space, they can "
            "have any shape here.",
            "Each row joins the nearest mean, so as to make Σ‖z(xᵢ) − μ‖² least.",
            "Choose the circles, and lower ℓ until each ring is a cluster."},
       .applies = usesRidge,
       .needs = {&analyses::kClusters},
       .draw =
           [](const PlotInput& in) { return panesOf(clusterFigures(in.as<UnsupervisedMaps>())); },
       .controls = {Control::Clusters, Control::Slice}});

  plots.push_back({.id = "labels-alone",
                   .title = "Fit to a few labels",
                   .help = {"Each method's fit when only a few rows have labels.",
                            "The grey points have no label, and this fit ignores them.",
                            "w makes ‖Zw − y‖² + λ‖w‖² least, over the labelled rows alone.",
                            "Raise Labels kept, to see how many labels a good fit needs."},
                   .applies = when::fitsRidge,
                   .needs = {&analyses::kSemiSupervised},
                   .draw =
                       [](const PlotInput& in) {
                         return panesOf(labelsAloneFigures(in.as<SemiSupervisedMaps>()));
                       },
                   .controls = {Control::FewLabels, Control::Slice}});

  plots.push_back(
      {.id = "with-graph",
       .title = "Fit with the unlabelled rows",
       .help =
           {"Each method's fit when the rows without labels are used too.",
            "Each row is joined to its nearest neighbours, and the fit pays for differing along a "
            "join. So the labels spread along the data, and the boundary falls in the gaps.",
            "The loss gains γ·Σ(f(xᵢ) − f(xⱼ))², over the pairs of neighbours.",
            "Set γ to 0, and then raise it."},
       .applies = when::fitsRidge,
       .needs = {&analyses::kSemiSupervised},
       .draw =
           [](const PlotInput& in) {
             return panesOf(withGraphFigures(in.as<SemiSupervisedMaps>()));
           },
       .controls = {Control::FewLabels, Control::Slice}});
}

}  // namespace bochner
