#include "core/base/errors.h"
#include "core/base/parse_number.h"
#include "core/base/text.h"
#include "core/settings/fields.h"
#include "core/settings/kernel_text.h"

namespace bochner::fields {
namespace {

using Text = std::optional<std::string>;
using Choices = std::vector<std::string>;

std::size_t positionIn(const ChoiceField& field, std::string_view text) {
  const Choices choices = field.choices();
  const auto found = std::find(choices.begin(), choices.end(), text);
  if (found != choices.end()) return found - choices.begin();
  throw SettingsError(std::string(field.key) + " is " + inQuotes(text) + ", but must be one of " +
                      join(choices, ", ") + ".");
}

Choices scalingIds() {
  Choices ids;
  for (const Scaling* scaling : kScalings) ids.emplace_back(scaling->id);
  return ids;
}

Choices methodIds() {
  Choices ids;
  for (const Method& method : allMethods()) ids.emplace_back(method.id);
  return ids;
}

Text getMethods(const Settings& settings) {
  Choices ids;
  for (const Method* method : settings.methods) ids.emplace_back(method->id);
  return join(ids, ",");
}

void setMethods(Settings& settings, std::string_view text) {
  settings.methods.clear();
  for (const std::string_view id : split(text, ',')) {
    const Method& method = allMethods()[positionIn(kMethods, trimmed(id))];
    if (settings.uses(method))
      throw SettingsError("method names " + std::string(method.id) + " twice.");
    settings.methods.push_back(&method);
  }
}

Text getInputScales(const Settings& settings) {
  const InputScales& scales = settings.data.inputScales;
  if (scales.factors.empty()) return scales.toBeLearned ? "learn" : "equal";
  Choices numbers(scales.factors.size());
  std::transform(scales.factors.begin(), scales.factors.end(), numbers.begin(), formatExact);
  return join(numbers, ",");
}

void setInputScales(Settings& settings, std::string_view text) {
  constexpr double kLargestFactor = 1e12;
  if (text == "equal" || text == "learn") {
    settings.data.inputScales = {.toBeLearned = text == "learn"};
    return;
  }
  // A script may hand back the list just as JSON gave it.
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  std::vector<double> factors;
  for (const std::string_view part : split(text, ',')) {
    factors.push_back(parseNumber(trimmed(part)).value_or(NAN));
    if (Interval{0, kLargestFactor}.contains(factors.back())) continue;
    throw SettingsError("input-scales has " + inQuotes(part) +
                        (factors.back() < 0 ? ", which is negative. It" : ", but") +
                        " must be equal, learn, or a number from 0 to 1e12 for each input column.");
  }
  if (std::count(factors.begin(), factors.end(), 0) == std::ssize(factors))
    throw SettingsError("input-scales are all zero, which leaves no input to learn from.");
  settings.data.inputScales = {std::move(factors)};
}

}  // namespace

constinit const ChoiceField kTask{
    {"task", "Task",
     "Predict a class or a number. By default, text or at most 20 distinct whole numbers are "
     "classes."},
    [] { return Choices(kTaskIds.begin(), kTaskIds.end()); },
    [](const Settings& s) { return s.data.task ? Text(idOf(*s.data.task)) : Text(); },
    [](Settings& s, std::string_view id) {
      s.data.task = static_cast<Task>(positionIn(kTask, id));
    },
    [](Settings& s) { s.data.task.reset(); }};

constinit const ChoiceField kPositive{
    {"positive", "Positive class", "Tell this class from all the others together."},
    [] { return Choices(); },
    [](const Settings& s) { return s.data.positive; },
    [](Settings& s, std::string_view label) { s.data.positive = label; },
    [](Settings& s) { s.data.positive.reset(); }};

constinit const ChoiceField kSplit{
    {"split", "Hold out",
     "Which rows are held out, for testing and in every fold of validation: random ones, the "
     "latest, or whole groups. With auto, the table decides."},
    [] { return Choices(kSplitIds.begin(), kSplitIds.end()); },
    [](const Settings& s) { return Text(kSplitIds.at(static_cast<std::size_t>(s.data.split))); },
    [](Settings& s, std::string_view id) {
      s.data.split = static_cast<SplitKind>(positionIn(kSplit, id));
      if (s.data.split != SplitKind::Last) s.data.orderBy.reset();
      if (s.data.split != SplitKind::Groups) s.data.groupBy.reset();
    }};

constinit const ChoiceField kOrderBy{
    {"order-by", "Order by",
     "The column of numbers or dates that says which rows are last. It implies the split last. By "
     "default, it is the table's column of time, or else the order is the file's."},
    [] { return Choices(); },
    [](const Settings& s) { return s.data.orderBy; },
    [](Settings& s, std::string_view column) {
      kSplit.set(s, "last");
      s.data.orderBy = column;
    },
    [](Settings& s) { s.data.orderBy.reset(); }};

constinit const ChoiceField kGroupBy{
    {"group-by", "Group by",
     "Rows with the same value in this column stay on one side of every split and fold. It implies "
     "the split groups, and the column is no input."},
    [] { return Choices(); },
    [](const Settings& s) { return s.data.groupBy; },
    [](Settings& s, std::string_view column) {
      kSplit.set(s, "groups");
      s.data.groupBy = column;
    },
    [](Settings& s) { s.data.groupBy.reset(); }};

constinit const ChoiceField kTargetScale{
    {"target-scale", "Target scale",
     "With log, a regression is fitted to the logarithm of its target, which suits a skewed "
     "amount. "
     "Predictions and errors stay in the target's own units."},
    [] { return Choices(kTargetScaleIds.begin(), kTargetScaleIds.end()); },
    [](const Settings& s) {
      return Text(kTargetScaleIds.at(static_cast<std::size_t>(s.data.targetScale)));
    },
    [](Settings& s, std::string_view id) {
      s.data.targetScale = static_cast<TargetScale>(positionIn(kTargetScale, id));
    }};

constinit const ChoiceField kScaling{
    {"scaling", "Scaling",
     "How inputs are put on one scale before the kernel compares "
     "them. log tames long tails, and rank evens out any spread. learned stretches each input "
     "where the target changes most, and finds the directions that matter."},
    scalingIds,
    [](const Settings& s) { return Text(s.data.scaling->id); },
    [](Settings& s, std::string_view id) {
      s.data.scaling = kScalings.at(positionIn(kScaling, id));
    }};

constinit const ChoiceField kInputScales{
    {"input-scales", "Input scales",
     "How much each input column counts. In place of a choice, give a factor for each, in the "
     "file's order: A,B,…. A column's own length scale is ℓ over its factor."},
    [] {
      return Choices{"equal", "learn"};
    },
    getInputScales,
    setInputScales};

constinit const ChoiceField kKernel{
    {"kernel", "Kernel",
     "How likeness falls with distance. Gaussian gives the smoothest fits, Laplacian and hat the "
     "roughest."},
    kernelIds,
    [](const Settings& s) { return Text(kernelText(s.kernel)); },
    [](Settings& s, std::string_view text) { s.kernel = parseKernel(text); }};

constinit const ChoiceField kLoss{
    {"loss", "Loss",
     "What a wrong score costs. squared gives ridge. For classes, logistic gives logistic "
     "regression, and hinge a support vector machine."},
    [] { return Choices(kLossIds.begin(), kLossIds.end()); },
    [](const Settings& s) { return Text(idOf(s.fitting.loss)); },
    [](Settings& s, std::string_view id) {
      s.fitting.loss = static_cast<Loss>(positionIn(kLoss, id));
    }};

constinit const ChoiceField kSolver{
    {"solver", "Solver",
     "How ridge is solved: by factorising, by conjugate gradients, or by whichever is "
     "predicted to be quicker."},
    [] { return Choices(kSolverIds.begin(), kSolverIds.end()); },
    [](const Settings& s) { return Text(idOf(s.solver)); },
    [](Settings& s, std::string_view id) {
      s.solver = static_cast<Solver>(positionIn(kSolver, id));
    }};

constinit const ChoiceField kMetric{
    {"by", "Judge by",
     "The measure that tuning, sweeps and the importance of columns go by. mae and r2 are for "
     "numbers, auc is for two classes, and balanced-error and log-loss are for any classes. With "
     "evidence, "
     "tuning fits λ and each parameter of the kernel that is not given."},
    [] {
      Choices ids(kMetricIds.begin(), kMetricIds.end());
      ids.emplace_back("evidence");
      return ids;
    },
    [](const Settings& s) {
      return Text(s.judging.byEvidence ? "evidence" : idOf(s.judging.metric));
    },
    [](Settings& s, std::string_view id) {
      const std::size_t position = positionIn(kMetric, id);
      s.judging.byEvidence = position == kMetrics.size();
      s.judging.metric = s.judging.byEvidence ? Metric::Error : kMetrics.at(position);
    }};

constinit const ChoiceField kMethods{
    {"method", "Methods", "The methods to train, separated by commas."},
    methodIds,
    getMethods,
    setMethods};

constinit const SwitchField kProbabilities{
    {"probabilities", "Probabilities",
     "Calibrate each model on held-out training rows, so that it gives each class a probability "
     "and predicts the likeliest."},
    [](const Settings& s) { return s.judging.probabilities; },
    [](Settings& s, bool on) { s.judging.probabilities = on; }};

constinit const SwitchField kLearnedScales{
    {"learned-scales", "Learned scales",
     "Says that the numbers given to input-scales were learned from these labels, so that "
     "validation learns them anew in each fold."},
    [](const Settings& s) { return s.data.inputScales.wereLearned; },
    [](Settings& s, bool on) {
      s.data.inputScales.wereLearned = on && !s.data.inputScales.factors.empty();
    }};

constinit const SwitchField kCalendar{{"calendar", "Calendar inputs",
                                       "Let each column of dates also give its place in the day, "
                                       "week, month and year, by the local clock."},
                                      [](const Settings& s) { return s.data.calendar; },
                                      [](Settings& s, bool on) { s.data.calendar = on; }};

constinit const SwitchField kTrainFeatures{
    {"train-features", "Train the features",
     "During gradient descent, move the frequencies or neurons too, as a neural network does."},
    [](const Settings& s) { return s.fitting.trainsFeatures; },
    [](Settings& s, bool on) { s.fitting.trainsFeatures = on; }};

const SwitchField* findSwitch(std::string_view key) {
  const auto found = std::ranges::find(kSwitches, key, &Field::key);
  return found != kSwitches.end() ? *found : nullptr;
}

const ChoiceField* findChoice(std::string_view key) {
  for (const ChoiceField* field : kChoices) {
    if (field->key == key) return field;
  }
  return nullptr;
}

}  // namespace bochner::fields
