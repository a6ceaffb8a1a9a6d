#include "core/validation/probabilities.h"

#include <set>

#include "core/base/errors.h"
#include "core/validation/fold_scales.h"

namespace bochner {
namespace {

struct CalibrationCache : StageCache<FitKey, const Calibration> {};
struct CalibratedFitCache : StageCache<std::pair<FitKey, std::optional<double>>, const Fit> {};

std::set<double> classesAt(const std::vector<Index>& rows, const PreparedData& data) {
  const Vector classes = data.train.targets(rows);
  return {classes.begin(), classes.end()};
}

FoldPlan foldsToCalibrate(const FitKey& key) {
  const PreparedData& data = *key.features.data;
  FoldPlan plan = planFolds(data);
  // A class that is missing from either side of a series' cut would get no probability at all.
  if (plan.forward &&
      classesAt(plan.heldOut[0], data) != classesAt(plan.trainingRows(0, plan.rows), data))
    plan = randomFolds(data);
  return PenaltyPath::takesOnePass(key) ? plan : plan.firstFolds(kEnoughHeldOutRows);
}

}  // namespace

std::shared_ptr<const Calibration> calibrationOf(const Setup& setup, const Method& method,
                                                 Stages& stages, const Execution& execution) {
  const auto find = [&](const FitKey& key, const Execution& now) {
    const Execution calibrating = now.during("Calibrating " + std::string(method.name));
    Validator validator = validatorOf(setup, foldsToCalibrate(key), stages, calibrating);
    return calibrate(validator.scores(key, calibrating), validator.targets(), calibrating);
  };
  return stages.cache<CalibrationCache>(&method).get(setup.keyOf(method), find, execution,
                                                     Stages::fitsKept(method));
}

bool hasCalibration(const FitKey& key, Stages& stages) {
  return stages.cache<CalibrationCache>(key.features.method).find(key) != nullptr;
}

std::shared_ptr<const Fit> judgedFit(const Setup& setup, const Method& method, Stages& stages,
                                     const Execution& execution) {
  const FitKey key = setup.keyOf(method);
  const Judging& judging = setup.settings.judging;
  if (!judging.calibrates()) return stages.fit(key, execution);
  const auto decide = [&](const auto&, const Execution& now) {
    const std::shared_ptr<const Fit> plain = stages.fit(key, now);
    return calibrated(*plain, judging.withItsThreshold(*calibrationOf(setup, method, stages, now)),
                      *setup.data);
  };
  return stages.cache<CalibratedFitCache>(&method).get({key, judging.threshold}, decide, execution);
}

double fitsToCalibrate(const FitKey& key) {
  // A fit to four fifths of the rows takes about 0.6 of the time.
  try {
    return PenaltyPath::takesOnePass(key) ? 2 : 0.6 * foldsToCalibrate(key).folds();
  } catch (const DataError&) {
    return 0;  // There are too few rows, so the calibration will fail at once.
  }
}

std::optional<Cost> calibrationCostIfOver(double seconds, const FitKey& key, Stages& stages,
                                          const Execution& execution) {
  if (hasCalibration(key, stages)) return std::nullopt;
  const double fits = fitsToCalibrate(key) + (stages.hasFit(key) ? 0 : 1);
  std::optional<Cost> cost = fits > 0 ? costIfOver(seconds / fits, key, execution) : std::nullopt;
  if (cost) cost->trainSeconds *= fits;
  return cost;
}

}  // namespace bochner
