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
  /// An edge may instead run through a column's categories, which are these inputs. Its direction
  /// is then zero, and its coordinates are positions among them.
  Block acrossCategories{};
  Block upCategories{};
  /// The value of the input that marks a category, along each of those edges.
  Point categoryMarks{1, 1};

  Index size() const { return u.size() * v.size(); }

  /// origin + uᵢ·across, and vⱼ·up: each point is the sum of one row of each.

  Matrix acrossParts() const;
  Matrix upParts() const;

  Matrix points() const;
  bool hasCategories() const { return acrossCategories.size + upCategories.size > 0; }

  /// Whether no input changes along both edges.
  bool alongInputs() const;
};

}  // namespace bochner
