#pragma once

#include "core/training/stages.h"

namespace bochner {

/// A model's scores of training rows that it did not train on, and those rows' targets.
struct OutOfFold {
  Matrix scores;
  Vector targets;
};

/// Enough out-of-fold scores to calibrate the method by. The stages keep them. Throws DataError if
/// there are too few rows to hold any out.
std::shared_ptr<const OutOfFold> outOfFoldScores(const Setup& setup, const Method& method,
                                                 Stages& stages, const Execution& execution);

/// The calibration that turns a method's scores into probabilities. It is fitted to out-of-fold
/// scores, and the stages keep it. Throws DataError if there are too few rows to hold any out.
std::shared_ptr<const Calibration> calibrationOf(const Setup& setup, const Method& method,
                                                 Stages& stages, const Execution& execution);
bool hasCalibration(const FitKey& key, Stages& stages);

/// The method's fit, calibrated if the run's settings ask for probabilities. A logarithmic fit is
/// always calibrated, so that it predicts the mean.
std::shared_ptr<const Fit> judgedFit(const Setup& setup, const Method& method, Stages& stages,
                                     const Execution& execution);

/// About how long a calibration takes, as a multiple of the time of the fit itself. The time to
/// learn input scales in its folds is not counted.
double fitsToCalibrate(const FitKey& key);

/// The predicted cost of a calibration, and of the fit if that is still to be made. It is absent if
/// they take under `seconds`.
std::optional<Cost> calibrationCostIfOver(double seconds, const FitKey& key, Stages& stages,
                                          const Execution& execution);

}  // namespace bochner
