#include "core/learn/uncertainty.h"

#include "core/base/memory_shortage.h"
#include "core/features/kernel_map.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/symmetric.h"

namespace bochner {
namespace {

constexpr double kLeastRidge = 1e-12;

class DualPosterior {
 public:
  DualPosterior(const std::function<Matrix()>& kernelMatrixOfRows, const Vector& targets,
                double lambda, const Execution& execution)
      : factor_(std::make_shared<Cholesky>(kernelMatrixOfRows, lambda, execution)),
        scale_(targets.dot(factor_->solve(targets, execution).col(0)) /
               static_cast<double>(targets.size())),
        ridge_(lambda + factor_->jitter()) {}

  /// `cross` has the points' inner products with the rows, and `own` with themselves.
  Vector deviations(const Matrix& cross, const Vector& own, const Execution& execution) const {
    const Vector unexplained =
        (own - factor_->whiten(cross, execution).rowwise().squaredNorm()).cwiseMax(0);
    return (scale_ * (unexplained.array() + ridge_)).sqrt();
  }

 private:
  std::shared_ptr<const Cholesky> factor_;
  double scale_;
  double ridge_;
};

}  // namespace

Deviations exactDeviations(const Kernel& kernel, const ConstMatrixRef& rows, const Vector& targets,
                           double lambda, const Execution& execution) {
  const DualPosterior posterior([&] { return kernelMatrix(kernel, rows, execution); }, targets,
                                lambda, execution);
  return [=](const Matrix& points, const Execution& now) {
    Matrix cross(points.rows(), rows.rows());
    now.forEachBlock({rows.rows(), 64}, [&](Block block, int) {
      columnsOf(cross, block) = kernel(points, rowsOf(rows, block));
    });
    return posterior.deviations(cross, kernel.diagonal(points), now);
  };
}

Deviations featureDeviations(const DrawnFeatures& drawn, const ConstMatrixRef& rows,
                             const Vector& targets, double lambda, const Execution& execution) {
  constexpr Index kRoomForPoints = 1600;
  const std::shared_ptr<const FeatureMap> map = drawn.map;
  const Index n = rows.rows();
  const Index size = map->columns();
  const bool sparse = drawn.design->costs().sparse;
  const auto side = static_cast<double>(std::min(n + kRoomForPoints, size));
  if (std::min(n, size) > kMostUncertaintySide ||
      memoryShortage({}, 3 * sizeof(double) * side * side))
    return [](const Matrix&, const Execution&) { return Vector(); };

  if (n < size) {
    const DualPosterior posterior([&] { return map->innerProducts(rows, execution); }, targets,
                                  lambda, execution);
    return [=](const Matrix& points, const Execution& now) {
      Matrix both(n + points.rows(), rows.cols());
      both << rows, points;
      const Matrix products = map->innerProducts(both, now);
      const Vector own =
          sparse ? Vector::Ones(points.rows()) : Vector(products.diagonal().tail(points.rows()));
      return posterior.deviations(products.bottomLeftCorner(points.rows(), n), own, now);
    };
  }

  const NormalEquations equations =
      drawn.design->normalEquations(targets, Precision::Double, execution);
  const auto factor =
      std::make_shared<const Cholesky>([&] { return copySymmetric(equations.gram, execution); },
                                       std::max(lambda, kLeastRidge), execution);
  const double ridge = std::max(lambda, kLeastRidge) + factor->jitter();
  const double explained =
      equations.rightSide.col(0).dot(factor->solve(equations.rightSide, execution).col(0));
  const double noise =
      std::max(targets.squaredNorm() - explained, 0.0) / static_cast<double>(n);  // s²λ.
  return [=](const Matrix& points, const Execution& now) -> Vector {
    const Matrix z = map->apply(points, Matrix::Identity(size, size), now);
    Vector spread = factor->whiten(z, now).rowwise().squaredNorm();
    if (sparse) spread.array() += (1 - z.rowwise().squaredNorm().array()).max(0) / ridge;
    return (noise * (spread.array() + 1)).sqrt();
  };
}

}  // namespace bochner
