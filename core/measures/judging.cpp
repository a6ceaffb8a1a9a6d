#include "core/measures/judging.h"

#include "core/base/errors.h"
#include "core/base/text.h"

namespace bochner {

Calibration Judging::withItsThreshold(Calibration calibration) const {
  calibration.threshold = threshold.value_or(Calibration().threshold);
  return calibration;
}

Calibration Judging::calibrationFor(const Matrix& scores, const Vector& targets,
                                    const Execution& execution) const {
  return withItsThreshold(scoresAreLogOdds ? Calibration::ofLogOdds(scores.cols())
                                           : calibrate(scores, targets, execution));
}

Judging Judging::suitedTo(const PreparedData& data) const {
  const Outcome& outcome = data.outcome();
  Judging suited = *this;
  if (!appliesTo(metric, outcome)) suited.metric = Metric::Error;
  if (outcome.classCount() != 2) suited.threshold.reset();
  if (suited.metric == Metric::BalancedError && !threshold && outcome.classCount() == 2) {
    const double share = classShares(data)(1);
    suited.threshold = share < 0.5 ? rounded(share, 2) : rounded(1 - rounded(1 - share, 2), 12);
  }
  suited.probabilities = suited.calibrates() && outcome.task == Task::Classification;
  return suited;
}

void Judging::requireSuits(const Outcome& outcome) const {
  const bool classes = outcome.task == Task::Classification;
  const std::string target =
      "the target " + inQuotes(outcome.name) +
      (classes ? " has " + formatCount(outcome.classCount()) + " classes" : " is a number");
  const Message singleOut =
      classes ? ". Tell one class from the rest" + pointingAt("positive") + "." : Message(".");
  if (threshold && outcome.classCount() != 2)
    throw SettingsError("threshold needs two classes, but " + target + singleOut);
  if (probabilities && !classes)
    throw SettingsError("probabilities need classes, but " + target + ".");
  if (appliesTo(metric, outcome)) return;
  std::vector<std::string> usable;
  for (const Metric other : kMetrics) {
    if (appliesTo(other, outcome)) usable.emplace_back(idOf(other));
  }
  throw SettingsError("by is " + std::string(idOf(metric)) + ", but " + target +
                      ". It can be measured by: " + join(usable, ", ") + ".");
}

Predictions Judging::predictHeldOut(const Matrix& scores, const Vector& targets,
                                    const Outcome& outcome, const Execution& execution) const {
  if (outcome.logShift) {
    const Matrix sums =
        outcome.fittedFrom(scores).array() + std::log(meanFactor(scores, targets, outcome));
    return {outcome.scoresFrom(sums), outcome};
  }
  if (!calibrates()) return {scores, outcome};
  return {scores, outcome, calibrationFor(scores, targets, execution)};
}

double Judging::lossOf(const Predictions& predicted, const Vector& targets,
                       const Outcome& outcome) const {
  const Measurement found = measurementOf(metric, predicted, targets, outcome);
  if (!found.value)
    throw DataError(nameOf(metric, outcome.task) + " is undefined, as " +
                    std::string(found.whyUndefined) + ".");
  return flipped(metric, *found.value);
}

}  // namespace bochner
