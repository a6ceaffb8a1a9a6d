#include "core/figures/captions.h"

#include "core/base/text.h"
#include "core/settings/kernel_text.h"

namespace bochner {

namespace {

std::string captionValue(const NumberField& field, const Settings& settings) {
  const std::optional<double> value = field.get(settings);
  if (!value) return "auto";
  return field.kind == NumberField::Kind::Whole ? formatExact(*value) : formatNumber(*value, 4);
}

std::string captionName(const Kernel& kernel) {
  return kernel.isPlain() ? kernel.name() + " kernel" : kernelText(kernel);
}

/// One of a measurement's numbers, down to the second digit of half its interval's width.
std::string formatWithin(const Interval& interval, Metric metric, double number, Task task) {
  const double unit = isShare(metric, task) ? 100 : 1;
  const double half = unit * interval.length() / 2;
  if (!(half > 0) || !std::isfinite(half)) return formatMeasure(metric, number, task);
  const int decimals = 1 - static_cast<int>(std::floor(std::log10(half)));
  if (isShare(metric, task))
    return decimals > 0 ? formatPercent(number) : formatFixed(unit * number, 0) + "%";
  if (higherIsBetter(metric) && number >= -10)
    return decimals > 2 ? formatMeasure(metric, number, task)
                        : formatFixed(number, std::max(decimals, 1));
  const int digits =
      number == 0 ? 1 : decimals + 1 + static_cast<int>(std::floor(std::log10(std::abs(number))));
  return formatNumber(number, std::clamp(digits, 2, 3));
}

void addDataSettings(std::vector<std::string>& parts, const DataSettings& data,
                     const std::function<bool(const Field&)>& fixed) {
  if (data.positive) parts.push_back("class " + *data.positive + " against the rest");
  if (data.split == SplitKind::Last) parts.emplace_back("last rows held out");
  if (data.split == SplitKind::Groups) parts.emplace_back("whole groups held out");
  if (fixed(fields::kTargetScale) && data.targetScale == TargetScale::Log)
    parts.emplace_back("target on a log scale");
  if (fixed(fields::kScaling)) parts.push_back("scaling " + std::string(data.scaling->id));
  if (data.calendar) parts.emplace_back("calendar inputs");
  if (fixed(fields::kInputScales) && !data.inputScales.areEqual())
    parts.emplace_back("a scale per input");
}

}  // namespace

Ink inkOf(const Method& method) {
  return &method == &exactMethod() ? Ink{} : Ink{Ink::Role::Method, method.position};
}

double markerSize(Index points) {
  return points > 1500 ? 4.5 : points > 300 ? 6 : 7.5;
}

std::string nameOf(const Method& method, const Settings& settings) {
  if (&method != &exactMethod() || settings.fitting.isRidge()) return std::string(method.name);
  return settings.fitting.loss == Loss::Logistic ? "Exact logistic" : "Exact kernel";
}

std::string titleOf(const Method& method, const Settings& settings) {
  const Fitting& fitting = settings.fitting;
  std::string title = nameOf(method, settings);
  if (method.drawsFeatures() && fitting.trainsFeatures) title += ", trained";
  if (method.drawsFeatures()) title += ", D = " + formatCount(settings.draws);
  if (method.takesLambda() && fitting.steps) title += ", t = " + formatCount(*fitting.steps);
  return title;
}

std::string formatError(double error, Task task) {
  return task == Task::Classification ? formatPercent(error) : formatNumber(error);
}

bool isShare(Metric metric, Task task) {
  return task == Task::Classification &&
         (metric == Metric::Error || metric == Metric::BalancedError);
}

std::string formatMeasure(Metric metric, double value, Task task) {
  if (isShare(metric, task)) return formatPercent(value);
  if (metric == Metric::LogLoss && value >= 0.1) return formatFixed(value, 3);
  if (!higherIsBetter(metric) || value < -10) return formatNumber(value);
  return formatFixed(std::abs(value) < 5e-4 ? 0 : value, value > 0.99 && value < 1 ? 4 : 3);
}

std::string formatRounded(Metric metric, const Measurement& measured, Task task) {
  return formatWithin(measured.interval.value_or(Interval()), metric, measured.value.value(), task);
}

std::string formatMeasurement(Metric metric, const Measurement& measured, Task task) {
  const auto formatEnd = [&](double end) {
    std::string text = formatWithin(measured.interval.value(), metric, end, task);
    if (text.ends_with('%')) text.pop_back();
    return text;
  };
  return formatRounded(metric, measured, task) +
         (measured.interval ? " (" + formatEnd(measured.interval->low) + " to " +
                                  formatEnd(measured.interval->high) + ")"
                            : "");
}

double errorFactor(Task task) {
  return task == Task::Classification ? 100 : 1;
}

std::string errorLabel(Task task) {
  return task == Task::Classification ? "% misclassified" : "RMSE";
}

std::string shortName(const Method& machine) {
  return std::string(machine.takesLambda() ? machine.id : machine.name);
}

std::string describeEvidence(const Evidence& evidence, double lambda) {
  return "log evidence " + formatFixed(evidence.logarithm(), 1) + ", signal SD " +
         formatNumber(evidence.signal()) + ", noise SD " +
         formatNumber(evidence.signal() * std::sqrt(lambda));
}

std::string describeChoice(const Settings& settings) {
  const NumberField& penalty = *settings.methods[0]->learner->penalty;
  return "scaling " + std::string(settings.data.scaling->id) +
         ", ℓ = " + formatNumber(settings.lengthScale.value(), 4) + ", " +
         std::string(penalty.symbol()) + " = " + formatExact(penalty.get(settings).value()) +
         (settings.judging.threshold ? ", threshold " + formatExact(*settings.judging.threshold)
                                     : "");
}

std::string describeSettings(const DataSource& source, const Settings& settings,
                             std::span<const SweepAxis> varied) {
  const auto fixed = [&](const Field& field) {
    return std::none_of(varied.begin(), varied.end(),
                        [&](const SweepAxis& axis) { return &axis.field() == &field; });
  };
  const auto read = [&](const Field& field) {
    return !fixed(fields::kMethods) || settings.reads(field);
  };
  std::vector<std::string> parts;
  const auto add = [&](const NumberField& field, const std::string& name) {
    if (fixed(field)) parts.push_back(name + captionValue(field, settings));
  };
  if (source.generator() != nullptr) add(fields::kPoints, "n = ");
  if (source.generator() != nullptr && settings.generated.noise) add(fields::kNoise, "noise ");
  addDataSettings(parts, settings.data, fixed);
  if (fixed(fields::kKernel)) parts.push_back(captionName(settings.kernel));
  for (const NumberField& parameter : fields::kernelParameters()) {
    if (fixed(fields::kKernel) && settings.kernel.isPlain() &&
        parameter.key != KernelTerm::kAmplitudeKey && parameter.get(settings))
      add(parameter, std::string(parameter.symbol()) + " = ");
  }
  if (settings.kernel.hasOpenLength() || settings.lengthScale.value_or(1) != 1)
    add(fields::kLengthScale, "ℓ = ");
  if (read(fields::kLambda)) add(fields::kLambda, "λ = ");
  if (fixed(fields::kLoss) && settings.fitting.loss != Loss::Squared && read(fields::kLoss))
    parts.push_back(std::string(idOf(settings.fitting.loss)) + " loss");
  if (settings.fitting.steps && read(fields::kSteps)) {
    add(fields::kSteps, "t = ");
    add(fields::kStepSize, "step size ");
  }
  if (settings.trainsFeatures()) parts.emplace_back("features trained");
  if (read(fields::kCost)) add(fields::kCost, "C = ");
  if (read(fields::kDraws)) {
    add(fields::kDraws, "D = ");
    add(fields::kSeed, "seed ");
  }
  if (settings.judging.threshold) add(fields::kThreshold, "threshold ");
  return nameOf(source) + ": " + join(parts, ", ") + ".";
}

std::string describeSettings(const Setup& setup) {
  std::string text = describeSettings(setup.source, setup.settings);
  if (setup.rowUse != RowUse::PartlyLabelled) return text;
  return text + " " + counted(setup.data->labelledRows(), "label") +
         ", γ = " + formatNumber(setup.settings.unlabelled.smoothness, 4) + ".";
}

std::string describeBaselines(const Baselines& baselines, const Setup& setup) {
  const Metric wanted = setup.settings.judging.metric;
  const Metric metric = baselines.linear[wanted].value ? wanted : Metric::Error;
  if (!baselines.constant[metric].value || !baselines.linear[metric].value) return {};
  const Task task = setup.data->outcome().task;
  return "the test " + nameOf(metric, task) + " is " +
         formatRounded(metric, baselines.constant[metric], task) + " for a constant guess, and " +
         formatRounded(metric, baselines.linear[metric], task) + " for a linear model" +
         (baselines.linearRows < setup.data->labelledRows()
              ? " trained on " + counted(baselines.linearRows, "row")
              : "") +
         (baselines.lastSeason
              ? ". Repeating the " + baselines.lastSeason->name + " gives " +
                    formatRounded(metric, baselines.lastSeason->measures[metric], task)
              : "");
}

std::string describeAccuracy(const MethodFit& result, const Setup& setup) {
  if (!result.fit->testError) return "no test rows";
  const Task task = setup.data->outcome().task;
  const bool classes = task == Task::Classification;
  const Measures& measures = result.fit->measures;
  const Measurement& error = measures[Metric::Error];
  const Metric metric = setup.settings.judging.metric;
  if (measures[metric].value && metric != Metric::Error)
    return "test " + nameOf(metric, task) + " " +
           formatMeasurement(metric, measures[metric], task) + " · " + nameOf(Metric::Error, task) +
           " " + formatRounded(Metric::Error, error, task);
  std::string text =
      "test " + nameOf(Metric::Error, task) + " " + formatMeasurement(Metric::Error, error, task);
  if (const auto difference = result.differenceFromExact) {
    text += classes ? " · agrees with exact on " + formatPercent(1 - *difference)
                    : " · " + formatNumber(*difference) + " from exact";
  }
  return text;
}

std::string describeData(const PreparedData& data) {
  const Outcome& outcome = data.outcome();
  const std::string inputs = counted(data.inputs(), "input");
  if (outcome.name.empty())
    return counted(data.train.rows(), "row") + ", with " + inputs + " and no target";
  return formatCount(data.train.rows()) + " training and " + counted(data.test.rows(), "test row") +
         ", with " + inputs + " and " +
         (outcome.task == Task::Regression ? "a numeric target"
                                           : counted(outcome.classCount(), "class", "classes"));
}

std::string describeFeatures(const MethodFit& result, const Settings& settings) {
  const Family& family = *result.method->family;
  return counted(settings.draws, family.drawName, family.drawsName) + " (" +
         counted(result.fit->model.map->columns(), "column") + ")";
}

}  // namespace bochner
