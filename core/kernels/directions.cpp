#include "core/kernels/directions.h"

#include <numeric>

namespace bochner {

OwnedRows Directions::project(const Rows& rows) const {
  if (!isDiagonal()) return rows.times(matrix);
  std::vector<Index> all(rows.rows());
  std::iota(all.begin(), all.end(), 0);
  return picked(rows, all, matrix);
}

Vector Directions::frequencyOnInputs(const Vector& frequency) const {
  if (isDiagonal()) return frequency.cwiseProduct(matrix.transpose());
  return matrix * frequency;
}

}  // namespace bochner
