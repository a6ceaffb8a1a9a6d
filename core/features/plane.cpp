#include "core/features/plane.h"

namespace bochner {

Matrix Plane::acrossParts() const {
  return (u * across).rowwise() + origin;
}

Matrix Plane::upParts() const {
  return v * up;
}

Matrix Plane::points() const {
  const Matrix first = acrossParts();
  Matrix all(size(), origin.size());
  for (Index j = 0; j < v.size(); ++j)
    all.middleRows(j * u.size(), u.size()) = first.rowwise() + v(j) * up;
  return all;
}

bool Plane::alongInputs() const {
  return (across.array() == 0 || up.array() == 0).all();
}

}  // namespace bochner
