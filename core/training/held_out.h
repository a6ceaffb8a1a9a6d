#pragma once

#include <span>

#include "core/training/fit.h"

namespace bochner {

/// Parts of the training rows that are held out in turn. They are blocks of the rows in `order`.
struct Folds {
  Index rows = 0;
  int count = 1;         ///< With 1, the last rows are held out once.
  bool forward = false;  ///< Whether those are the latest rows of a series.

  /// Five, or one for large data. Throws DataError for too few rows.
  static Folds of(Index rows, Index mostForFive = 40'000);

  /// These, or for a series the one that looks forward.
  Folds suitedTo(bool series) const { return series ? Folds{rows, 1, true} : *this; }

  /// The rows are already shuffled, but classes are also dealt out evenly: a fold with too many of
  /// a class would leave too few of it to train on.
  std::vector<Index> order(const PreparedData& data) const;

  Block operator[](int fold) const;

  /// "5-fold cross-validation".
  std::string describe() const;
};

/// The scores that the held-out rows get from the models that did not train on them, fold after
/// fold.
struct HeldOutScores {
  std::vector<Matrix> byPenalty;
  Vector targets;
};

/// For each penalty, in place of the key's own. Test rows are never read.
///
/// A model that is nearly flat predicts whichever class is commonest, so the balance of classes
/// must not tip when a fold is taken out. Ridge therefore keeps the offsets of the whole fit, and a
/// margin machine leaves out a row where that keeps the classes in their order of size.
HeldOutScores heldOutScores(const FitKey& whole, std::span<const double> penalties, Folds folds,
                            const Execution& execution);

/// Hands each penalty's scores to `use`, on several threads, and holds only a bounded number at
/// once.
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

/// Whether all penalties and folds come from one Gram matrix per fold, made in one pass.
bool sharesOnePass(const FitKey& key);

}  // namespace bochner
