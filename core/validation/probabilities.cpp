#include "core/validation/probabilities.h"

#include "core/base/errors.h"
#include "core/validation/fold_scalings.h"

namespace bochner {
namespace {

struct OutOfFoldCache : StageCache<FitKey, const OutOfFold> {};
struct CalibrationCache : StageCache<FitKey, const Calibration> {};
struct CalibratedFitCache : StageCache<std::pair<FitKey, std::optional<double>>, const Fit> {};

/// Every fold is scored if one pass serves them all, which it cannot if each learns its own scales.
FoldPlan foldsToCalibrate(const FitKey& key, bool learnsScales) {
  const FoldPlan plan = planFoldsToCalibrate(*key.features.data);
  return PenaltyPath::takesOnePass(key) && !learnsScales ? plan
                                                         : plan.firstFolds(kEnoughHeldOutRows);
}

}  // namespace

std::shared_ptr<const OutOfFold> outOfFoldScores(const Setup& setup, const Method& method,
                                                 Stages& stages, const Execution& execution) {
  const auto score = [&](const FitKey& key, const Execution& now) {
    const Execution calibrating = now.during("Calibrating " + std::string(method.name));
    Validator validator = validatorOf(
        setup, foldsToCalibrate(key, setup.settings.data.learnsFromLabels()), stages, calibrating);
    return OutOfFold{validator.scores(key, calibrating), validator.targets()};
  };
  return stages.cache<OutOfFoldCache>(&method).get(setup.keyOf(method), score, execution);
}

std::shared_ptr<const Calibration> calibrationOf(const Setup& setup, const Method& method,
                                                 Stages& stages, const Execution& execution) {
  if (setup.keyOf(method).fitting.loss == Loss::Logistic)
    return std::make_shared<Calibration>(Calibration::ofLogOdds(setup.data->outcome().outputs()));
  const auto find = [&](const FitKey&, const Execution& now) {
    const auto heldOut = outOfFoldScores(setup, method, stages, now);
    return calibrate(heldOut->scores, heldOut->targets, now);
  };
  return stages.cache<CalibrationCache>(&method).get(setup.keyOf(method), find, execution,
                                                     Stages::fitsKept(method));
}

bool hasCalibration(const FitKey& key, Stages& stages) {
  return key.fitting.loss == Loss::Logistic ||
         stages.cache<CalibrationCache>(key.features.method).find(key) != nullptr ||
         stages.cache<OutOfFoldCache>(key.features.method).find(key) != nullptr;
}

std::shared_ptr<const Fit> judgedFit(const Setup& setup, const Method& method, Stages& stages,
                                     const Execution& execution) {
  const FitKey key = setup.keyOf(method);
  const Judging& judging = setup.settings.judging;
  if (!setup.calibrates()) return stages.fit(key, execution);
  const auto decide = [&](const auto&, const Execution& now) {
    const std::shared_ptr<const Fit> plain = stages.fit(key, now);
    if (setup.data->outcome().logShift) {
      const auto heldOut = outOfFoldScores(setup, method, stages, now);
      return multiplied(*plain,
                        meanFactor(heldOut->scores, heldOut->targets, setup.data->outcome()),
                        *setup.data, now);
    }
    return calibrated(*plain, judging.withItsThreshold(*calibrationOf(setup, method, stages, now)),
                      *setup.data);
  };
  return stages.cache<CalibratedFitCache>(&method).get({key, judging.threshold}, decide, execution);
}

double fitsToCalibrate(const FitKey& key) {
  // A fit to four fifths of the rows takes about 0.6 of the time.
  try {
    return PenaltyPath::takesOnePass(key) ? 2 : 0.6 * foldsToCalibrate(key, false).folds();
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
