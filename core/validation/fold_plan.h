#pragma once

#include <string>
#include <vector>

#include "core/data/prepared_data.h"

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
  Index heldOutRows() const { return rows - (*this)[0].begin; }

  /// "5-fold cross-validation".
  std::string describe() const;
};

/// The scores that the held-out rows get from the models that did not train on them, fold after
/// fold.
struct HeldOutScores {
  std::vector<Matrix> byPenalty;
  Vector targets;
};

}  // namespace bochner
