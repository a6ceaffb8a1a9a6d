#pragma once

#include "core/linalg/matrix.h"

namespace bochner {

/// A lattice of points origin + uᵢ·across + vⱼ·up among the scaled inputs. Point (i, j) has the
/// number i + j·u.size().
struct Plane {
  RowVector origin;
  RowVector across;
  RowVector up;
  Vector u;
  Vector v;

  Index size() const { return u.size() * v.size(); }

  /// origin + uᵢ·across, and vⱼ·up: each point is the sum of one row of each.
  Matrix acrossParts() const { return (u * across).rowwise() + origin; }
  Matrix upParts() const { return v * up; }

  Matrix points() const {
    const Matrix first = acrossParts();
    Matrix all(size(), origin.size());
    for (Index j = 0; j < v.size(); ++j)
      all.middleRows(j * u.size(), u.size()) = first.rowwise() + v(j) * up;
    return all;
  }

  /// Whether no input changes along both edges.
  bool alongInputs() const { return (across.array() == 0 || up.array() == 0).all(); }
};

}  // namespace bochner
