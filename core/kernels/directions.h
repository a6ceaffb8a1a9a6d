#pragma once

#include "core/linalg/rows.h"

namespace bochner {

/// A linear map x ↦ xA of the inputs, which a kernel applies before it measures Euclidean distance.
/// Each column of A is a direction, and the longer it is, the more a difference along it counts.
struct Directions {
  /// A is square. A single row stands for the diagonal matrix that has those entries.
  Matrix matrix;

  bool isDiagonal() const { return matrix.rows() == 1; }

  /// xA for each of the rows. Sparse rows stay sparse if A is diagonal.
  OwnedRows project(const Rows& rows) const;

  /// The frequency Aω, whose wave on x is that of ω on xA.
  Vector frequencyOnInputs(const Vector& frequency) const;
};

}  // namespace bochner
