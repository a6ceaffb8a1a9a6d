#pragma once

#include <span>

#include "core/training/fit.h"

namespace bochner {

/// Parts of the training rows that are held out in turn. The rows are already shuffled.
struct Folds {
  Index rows = 0;
  int count = 1;  ///< With 1, the last rows are held out once.

  /// Five, or one for large data. Throws DataError for too few rows.
  static Folds of(Index rows, Index mostForFive = 40'000);

  Block operator[](int fold) const;

  /// "5-fold cross-validation".
  std::string describe() const;
};

/// For each penalty, in place of the key's own: the error on the held-out rows, pooled over the
/// folds. Test rows are never read.
std::vector<double> validationErrors(const FitKey& key, std::span<const double> penalties,
                                     Folds folds, const Execution& execution);

/// Whether all penalties and folds come from one Gram matrix per fold, made in one pass.
bool sharesOnePass(const FitKey& key);

}  // namespace bochner
