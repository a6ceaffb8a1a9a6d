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

  Matrix acrossParts() const;
  Matrix upParts() const;

  Matrix points() const;

  /// Whether no input changes along both edges.
  bool alongInputs() const;
};

}  // namespace bochner
