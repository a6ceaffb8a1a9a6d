#pragma once

#include <span>

#include "core/validation/penalty_path.h"

namespace bochner {

/// For each penalty, in place of the key's own. Test rows are never read.
///
/// A model that is nearly flat predicts whichever class is commonest, so the balance of classes
/// must not tip when a fold is taken out. Ridge therefore keeps the offsets of the whole fit, and a
/// margin machine leaves out a row where that keeps the classes in their order of size.
HeldOutScores heldOutScores(const FitKey& whole, std::span<const double> penalties, Folds folds,
                            const Execution& execution);

constexpr Index kMostScores = 16'000'000;

/// Hands each penalty's scores to `use`, on several threads, and holds about kMostScores at once.
using HeldOutUse = std::function<void(Index penalty, const Matrix& scores, const Vector& targets)>;
void forEachHeldOut(const FitKey& whole, std::span<const double> penalties, Folds folds,
                    const Execution& execution, const HeldOutUse& use);

/// The loss of each of those. Throws DataError if it is undefined.
std::vector<double> validationErrors(const FitKey& whole, std::span<const double> penalties,
                                     Folds folds, const Execution& execution,
                                     const Judging& judging = {});

/// For the key's fit to classes. If that left many training rows aside, its own scores of those are
/// used; otherwise, out-of-fold scores.
Calibration calibrationOf(const FitKey& key, const Fit& fit, const Execution& execution);

/// About how many fits' time that takes.
double refitsToCalibrate(const FitKey& key);

}  // namespace bochner
