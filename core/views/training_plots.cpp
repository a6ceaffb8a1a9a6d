#include "core/features/family_table.h"
#include "core/figures/decision_map.h"
#include "core/figures/loss_figures.h"
#include "core/figures/training_figures.h"
#include "core/kernels/kernel_table.h"
#include "core/views/plot_table.h"

namespace bochner {
namespace {

bool hasTwoClasses(const Subject& subject) {
  return subject.hasTarget && !subject.isRegression() && subject.classes == 2;
}

bool descends(const Subject& subject) {
  return subject.hasTarget && subject.settings.reads(fields::kSteps);
}

bool hasNeurons(const Subject& subject) {
  const Settings& settings = subject.settings;
  return subject.hasTarget && settings.uses(methodOf(kNeurons)) && settings.kernel.is(kRelu);
}

bool trainsFeatures(const Subject& subject) {
  return descends(subject) && subject.settings.fitting.trainsFeatures &&
         std::ranges::any_of(subject.settings.methods, [](const Method* method) {
           return method->drawsFeatures() && method->family->learns;
         });
}

/// The lift is of the exact method, if there is one.
Panes liftPane(const PlotInput& in) {
  const auto& maps = in.as<DecisionMaps>();
  if (maps.acceptedMethods().empty() || maps.data->outcome().classCount() != 2 ||
      maps.scene->oneInput)
    return {};
  const auto map =
      maps.mapOf(maps.reference() != nullptr ? *maps.reference() : *maps.acceptedMethods()[0]);
  return paneOf(map ? std::optional(liftFigure(*map, in.view.lift)) : std::nullopt);
}

Panes frozenPanes(const PlotInput& in) {
  const auto& maps = in.as<DecisionMaps>();
  std::vector<Figure> figures =
      mapFigures(maps, {.testPoints = in.view.appearance.maps.testPoints});
  for (std::size_t k = 0; k < figures.size(); ++k)
    figures[k].title.insert(maps.trained[k].method->name.size(), ", frozen");
  return panesOf(std::move(figures));
}

}  // namespace

void addTrainingPlots(std::vector<Plot>& plots) {
  plots.push_back(
      {.id = "lift",
       .title = "The lift",
       .help = {"The data raised into a third dimension, where a flat plane parts the classes.",
                "Each point rises by the curved part of the fit. The plane cuts the surface that "
                "the points lie on, and the shadow of that cut is the decision boundary. A kernel "
                "does this in many more dimensions, without ever computing them.",
                "f(x) = h(x) − p(x), where h is the height and p is the plane. For the polynomial "
                "kernel of degree 2, h(x) = ax₁² + bx₁x₂ + cx₂².",
                "Choose the circles and the polynomial kernel, and move Rise. Drag the plot to see "
                "the plane edge on."},
       .applies =
           [](const Subject& subject) { return hasTwoClasses(subject) && subject.inputs == 2; },
       .needs = {&analyses::kMaps},
       .draw = liftPane,
       .controls = {Control::Rise},
       .pointer = Pointer::Lift});

  plots.push_back(
      {.id = "losses",
       .title = "Losses and margins",
       .help = {"What each training row costs the fit, against its margin.",
                "The margin is positive if a row is on the right side, and large if it is far from "
                "the boundary. The hinge loss ignores rows beyond a margin of 1, and the logistic "
                "loss nearly does. The squared loss charges them for being too right.",
                "With the margin m = y·f(x), the squared loss is (1 − m)²/2, the logistic loss is "
                "log(1 + e⁻ᵐ), and the hinge loss is max(0, 1 − m).",
                "Under More settings, choose each loss in turn, and watch the rows slide along the "
                "curves."},
       .applies = hasTwoClasses,
       .needs = {&analyses::kMargins},
       .draw = [](const PlotInput& in) { return panesOf(lossFigures(in.as<TrainingMargins>())); }});

  plots.push_back(
      {.id = "training-curves",
       .title = "Error during descent",
       .help = {"The training and test errors as gradient descent goes on.",
                "Descent fits the broad shape of the data first, and its noise last. Where the two "
                "curves part, the fit has begun to overfit. The dotted line is the test error of "
                "ridge, with the penalty that stopping there resembles.",
                "w ← w − η·∇L(w). With the squared loss, t steps act like ridge with a penalty of "
                "λ + 1/ηt.",
                "Set λ to 0, and play. Then find the step with the lowest test error."},
       .applies = descends,
       .needs = {&analyses::kTraining, &analyses::kPreparation},
       .draw =
           [](const PlotInput& in) {
             return panesOf(trainingCurveFigures(in.as<TrainingCurves>(),
                                                 in.document.settings.fitting.steps.value_or(0)));
           },
       .controls = {Control::Descent}});

  plots.push_back(
      {.id = "frozen-maps",
       .title = "The same features, frozen",
       .help = {"The fit that the same draws give in the same steps, if only their weights are "
                "trained.",
                "With few features, training them gains much over this. With very many, they "
                "hardly move, and both fits come close to the exact kernel's.",
                "f(x) = w·z(x), where z stays as it was drawn.",
                "Set D to 4, and then to 1,000, and compare the two test errors each time."},
       .applies = trainsFeatures,
       .needs = {&analyses::kFrozenMaps},
       .draw = frozenPanes,
       .controls = {Control::Slice, Control::Descent},
       .pointer = Pointer::Map});

  plots.push_back(
      {.id = "frequency-paths",
       .title = "Frequencies as they learn",
       .help = {"How each wave's frequency moves during gradient descent.",
                "A frequency is an arrow from the centre of the plot: its direction is the one in "
                "which the wave varies, and its length is how fast. Each line runs from where it "
                "was drawn to where it is now.",
                "ω ← ω − (η/ℓ²)·∂L/∂ω, for the features cos ω·x and sin ω·x.",
                "Set D to 3, and play. Then raise D, and see how much less each one moves."},
       .applies =
           [](const Subject& subject) {
             return trainsFeatures(subject) && subject.settings.kernel.shiftInvariant();
           },
       .needs = {&analyses::kFeaturePaths},
       .draw =
           [](const PlotInput& in) { return panesOf(frequencyPathFigures(in.as<FeaturePaths>())); },
       .controls = {Control::Descent}});

  plots.push_back(
      {.id = "neuron-lines",
       .title = "Neurons over the data",
       .help = {"The line on which each neuron switches on.",
                "A neuron is zero on one side of its line, and rises steadily on the other. So the "
                "fit can bend only on these lines. If the features are trained, the lines move to "
                "where bends are needed.",
                "z(x) = max(0, g·x + b), whose line is g·x + b = 0.",
                "Set D to 4, turn on gradient descent with trained features, and play."},
       .applies = [](const Subject& subject) { return hasNeurons(subject) && subject.inputs > 1; },
       .needs = {&analyses::kFeaturePaths},
       .draw =
           [](const PlotInput& in) {
             return panesOf(rowOf({neuronLineFigure(in.as<FeaturePaths>())}));
           },
       .controls = {Control::Descent}});

  plots.push_back(
      {.id = "network",
       .title = "The network",
       .help = {"The random neurons, drawn as the neural network that they are.",
                "Each neuron adds up the inputs by the weights on its left, and passes the sum on "
                "if it is positive. The output adds up the neurons by the weights on their right. "
                "Only those are trained, unless the features learn.",
                "f(x) = √(2/D)·Σ wⱼ·max(0, gⱼ·x + bⱼ)",
                "Press New draw. The random weights change, and the trained ones make up for it."},
       .applies = hasNeurons,
       .needs = {&analyses::kFeaturePaths},
       .draw = [](const PlotInput& in) {
         return panesOf(rowOf({networkFigure(in.as<FeaturePaths>())}));
       }});
}

}  // namespace bochner
