#pragma once

#include "core/base/geometry.h"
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
  /// An axis may instead run through the categories of a column. These are then the column's
  /// one-hot inputs, the axis's direction is zero, and its coordinates are positions among those
  /// inputs.
  Block acrossCategories{};
  Block upCategories{};
  /// The value that a one-hot input takes when its category is present: x for the `across` axis,
  /// and y for the `up` axis.
  Point categoryMarks{1, 1};

  /// If it is not empty, its row i is added to the points at uᵢ. It holds the inputs that follow
  /// the `across` axis along no straight line, as the calendar follows a date.
  Matrix followers{};

  Index size() const { return u.size() * v.size(); }

  /// acrossParts() has the rows origin + uᵢ·across, and upParts() the rows vⱼ·up. Each point of the
  /// lattice is the sum of one row of each.

  Matrix acrossParts() const;
  Matrix upParts() const;

  Matrix points() const;
  bool hasCategories() const { return acrossCategories.size + upCategories.size > 0; }

  /// Whether the two axes use separate inputs, so that no input changes along both.
  bool alongInputs() const;
};

}  // namespace bochner
