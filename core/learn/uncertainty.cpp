#include "core/learn/uncertainty.h"

#include "core/base/memory_shortage.h"
#include "core/features/kernel_map.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/symmetric.h"

namespace bochner {
namespace {

constexpr double kLeastRidge = 1e-12;

/// `cross` has the points' inner products with the rows, and `own` with themselves.
Vector fromDual(const std::function<Matrix()>& kernelMatrixOfRows, const Matrix& cross,
                const Vector& own, const Vector& targets, double lambda,
                const Execution& execution) {
  const Cholesky factor(kernelMatrixOfRows, lambda, execution);
  const double scale =
      targets.dot(factor.solve(targets, execution).col(0)) / static_cast<double>(targets.size());
  const Vector unexplained =
      (own - factor.whiten(cross, execution).rowwise().squaredNorm()).cwiseMax(0);
  return (scale * (unexplained.array() + lambda + factor.jitter())).sqrt();
}

}  // namespace

Vector exactDeviations(const Kernel& kernel, const ConstMatrixRef& rows, const Vector& targets,
                       double lambda, const Matrix& points, const Execution& execution) {
  Matrix cross(points.rows(), rows.rows());
  execution.forEachBlock({rows.rows(), 64}, [&](Block block, int) {
    columnsOf(cross, block) = kernel(points, rowsOf(rows, block));
  });
  return fromDual([&] { return kernelMatrix(kernel, rows, execution); }, cross,
                  kernel.diagonal(points), targets, lambda, execution);
}

Vector featureDeviations(const DrawnFeatures& drawn, const ConstMatrixRef& rows,
                         const Vector& targets, double lambda, const Matrix& points,
                         const Execution& execution) {
  const Index n = rows.rows();
  const Index size = drawn.map->columns();
  const bool sparse = drawn.design->costs().sparse;
  const auto side = static_cast<double>(std::min(n + points.rows(), size));
  if (std::min(n, size) > kMostUncertaintySide ||
      memoryShortage({}, 3 * sizeof(double) * side * side))
    return {};
  if (n < size) {
    Matrix both(n + points.rows(), rows.cols());
    both << rows, points;
    const Matrix products = drawn.map->innerProducts(both, execution);
    const Vector own =
        sparse ? Vector::Ones(points.rows()) : Vector(products.diagonal().tail(points.rows()));
    return fromDual([&] { return copySymmetric(products.topLeftCorner(n, n), execution); },
                    products.bottomLeftCorner(points.rows(), n), own, targets, lambda, execution);
  }

  const NormalEquations equations =
      drawn.design->normalEquations(targets, Precision::Double, execution);
  const Cholesky factor([&] { return copySymmetric(equations.gram, execution); },
                        std::max(lambda, kLeastRidge), execution);
  const double ridge = std::max(lambda, kLeastRidge) + factor.jitter();
  const double explained =
      equations.rightSide.col(0).dot(factor.solve(equations.rightSide, execution).col(0));
  const double noise =
      std::max(targets.squaredNorm() - explained, 0.0) / static_cast<double>(n);  // s²λ.
  const Matrix z = drawn.map->apply(points, Matrix::Identity(size, size), execution);
  Vector spread = factor.whiten(z, execution).rowwise().squaredNorm();
  if (sparse) spread.array() += (1 - z.rowwise().squaredNorm().array()).max(0) / ridge;
  return (noise * (spread.array() + 1)).sqrt();
}

}  // namespace bochner
