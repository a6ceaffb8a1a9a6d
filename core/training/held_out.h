#pragma once

#include <span>

#include "core/training/fit.h"

namespace bochner {

/// Parts of the training rows that are held out in turn. They are blocks of the rows in `order`.
struct Folds {
  Index rows = 0;
  int count = 1;  ///< With 1, the last rows are held out once.

  /// Five, or one for large data. Throws DataError for too few rows.
  static Folds of(Index rows, Index mostForFive = 40'000);

  /// The rows are already shuffled, but classes are also dealt out evenly: a fold with too many of
  /// a class would leave too few of it to train on.
  std::vector<Index> order(const PreparedData& data) const;

  Block operator[](int fold) const;

  /// "5-fold cross-validation".
  std::string describe() const;
};

/// For each penalty, in place of the key's own: the error on the held-out rows, pooled over the
/// folds. Test rows are never read.
///
/// A model that is nearly flat predicts whichever class is commonest, so the balance of classes
/// must not tip when a fold is taken out. Ridge therefore keeps the offsets of the whole fit, and a
/// margin machine leaves out a row where that keeps the classes in their order of size.
std::vector<double> validationErrors(const FitKey& whole, std::span<const double> penalties,
                                     Folds folds, const Execution& execution);

/// Whether all penalties and folds come from one Gram matrix per fold, made in one pass.
bool sharesOnePass(const FitKey& key);

}  // namespace bochner
