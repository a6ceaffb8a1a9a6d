#pragma once

#include "core/linalg/matrix.h"

namespace bochner {

/// The typical size of a model's miss, as a function of its prediction.
struct SpreadCurve {
  /// Sorts the rows by prediction into up to ten bins of at least fifty rows, and joins the bins'
  /// root mean square misses by straight lines. Above the last bin, a rising curve goes on rising.
  static SpreadCurve fit(const Vector& predicted, const Vector& misses);
  /// The number of bins that fit() gives so many rows.
  static Index binsFor(Index rows);

  Vector at(const Vector& predicted) const;

  /// A row (prediction, size) for each corner, in rising order. The curve is flat beyond its ends.
  Matrix knots;
};

}  // namespace bochner
