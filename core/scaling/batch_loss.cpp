#include "core/scaling/batch_loss.h"

#include "core/linalg/blas.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/symmetric.h"

namespace bochner {

// With misses r, h = diag H and β = H(r/h), the gradient of Σr² is 2H·diag(r²/h)·H − βαᵀ − αβᵀ.
BatchLoss leaveOneOutLoss(const Matrix& kernel, const Matrix& targets, double lambda,
                          const Execution& execution) {
  const auto rows = static_cast<double>(kernel.rows());
  Matrix inverse = Cholesky([&] { return kernel; }, lambda, execution).inverse(execution);
  mirror(inverse, execution);
  const Eigen::ArrayXd diagonal = inverse.diagonal();
  const Matrix alpha = blas::productOf(blas::Product::AB, inverse, targets);
  const Matrix misses = alpha.array().colwise() / diagonal;
  const Matrix beta =
      blas::productOf(blas::Product::AB, inverse, (misses.array().colwise() / diagonal).matrix());

  BatchLoss loss{misses.squaredNorm() / rows, Matrix(kernel.rows(), kernel.rows())};
  inverse *= (misses.rowwise().squaredNorm().array() / diagonal).sqrt().matrix().asDiagonal();
  blas::square(blas::Product::ABt, inverse, loss.byKernel, 2 / rows);
  mirror(loss.byKernel, execution);
  blas::multiply(blas::Product::ABt, beta, alpha, loss.byKernel, -1 / rows, 1.0);
  blas::multiply(blas::Product::ABt, alpha, beta, loss.byKernel, -1 / rows, 1.0);
  loss.byLambda = loss.byKernel.trace();
  return loss;
}

// Let A = K + λI among the training rows, and C be K between the held-out rows and those. The
// misses are r = y − Cα. The gradient of Σr² is −2rαᵀ by C, and 2βαᵀ by A, where β = A⁻¹Cᵀr.
BatchLoss holdOutLoss(const Matrix& kernel, const Matrix& targets, Index heldOut, double lambda,
                      const Execution& execution) {
  const Block training{0, kernel.rows() - heldOut};
  const Block held{training.size, heldOut};
  const Cholesky factor([&]() -> Matrix { return tileOf(kernel, training, training); }, lambda,
                        execution);
  const Matrix alpha = factor.solve(rowsOf(targets, training), execution);
  const Matrix misses = rowsOf(targets, held) -
                        blas::productOf(blas::Product::AB, tileOf(kernel, held, training), alpha);
  Matrix left(kernel.rows(), targets.cols());
  left << factor.solve(blas::productOf(blas::Product::AtB, tileOf(kernel, held, training), misses),
                       execution),
      -misses;

  const auto rows = static_cast<double>(heldOut);
  Matrix half = Matrix::Zero(kernel.rows(), kernel.rows());
  blas::multiply(blas::Product::ABt, left, alpha, columnsOf(half, training), 1 / rows);
  return {misses.squaredNorm() / rows, half + half.transpose(), 2 * half.trace()};
}

// The gradient of its logarithm is H/n − ααᵀ/yᵀα.
BatchLoss evidenceLoss(const Matrix& kernel, const Matrix& targets, double lambda,
                       const Execution& execution) {
  const auto rows = static_cast<double>(kernel.rows());
  const Cholesky factor([&] { return kernel; }, lambda, execution);
  const Matrix alpha = factor.solve(targets, execution);
  const double volume = std::exp(factor.logDeterminant() / rows);
  BatchLoss loss{volume * alpha.cwiseProduct(targets).sum() / rows, factor.inverse(execution)};
  mirror(loss.byKernel, execution);
  blas::multiply(blas::Product::ABt, alpha, alpha, loss.byKernel, -volume / rows,
                 loss.value / rows);
  loss.byLambda = loss.byKernel.trace();
  return loss;
}

}  // namespace bochner
