#pragma once

#include <Eigen/Cholesky>

#include "core/linalg/matrix.h"

namespace bochner {

/// Ridge regression, stated plainly. The gradient of ‖Zw − y‖² + λ‖w‖² is zero where
///
///   (ZᵀZ + λI) w = Zᵀy.
///
/// `z` has a row of features for each training point, and `y` a column for each output.
/// RidgeProblem finds the same weights without holding Z, and the tests hold it to this function.
inline Matrix ridgeWeights(const Matrix& z, const Matrix& y, double lambda) {
  const Matrix gram = z.transpose() * z + lambda * Matrix::Identity(z.cols(), z.cols());
  return gram.llt().solve(z.transpose() * y);
}

}  // namespace bochner
