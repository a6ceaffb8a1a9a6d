#include "core/features/plane.h"

namespace bochner {

Matrix Plane::acrossParts() const {
  return (u * across).rowwise() + origin;
}

Matrix Plane::upParts() const {
  return v * up;
}

Matrix Plane::points() const {
  const Matrix first = followers.size() > 0 ? Matrix(acrossParts() + followers) : acrossParts();
  Matrix all(size(), origin.size());
  for (Index j = 0; j < v.size(); ++j) {
    auto line = all.middleRows(j * u.size(), u.size());
    line = first.rowwise() + v(j) * up;
    if (upCategories.size > 0)
      line.col(upCategories.begin + nearestWhole(v(j))).setConstant(categoryMarks.y);
    for (Index i = 0; i < u.size() && acrossCategories.size > 0; ++i)
      line(i, acrossCategories.begin + nearestWhole(u(i))) = categoryMarks.x;
  }
  return all;
}

bool Plane::alongInputs() const {
  return (across.array() == 0 || up.array() == 0).all();
}

}  // namespace bochner
