#include "core/processes/uncertainty.h"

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

Deviations exactDeviations(const std::shared_ptr<const Posterior>& posterior, const Kernel& kernel,
                           const Execution& execution) {
  const DualPosterior dual([&] { return kernelMatrix(kernel, posterior->rows, execution); },
                           posterior->targets, posterior->lambda, execution);
  return [=](const Rows& points, const Execution& now) {
    return dual.deviations(kernelValues(kernel, points, posterior->rows, now),
                           kernel.diagonal(points), now);
  };
}

Deviations dualDeviations(const std::shared_ptr<const Posterior>& posterior,
                          const std::shared_ptr<const FeatureMap>& map,
                          const Execution& execution) {
  const DualPosterior dual([&] { return map->innerProducts(posterior->rows, execution); },
                           posterior->targets, posterior->lambda, execution);

  return [=](const Rows& points, const Execution& now) {
    const Rows& rows = posterior->rows;
    const Matrix products = map->innerProducts(stacked(rows, points), now);
    const Vector own =
        products.diagonal().tail(points.rows()) + map->unmappedSquaredNorms(points, now);
    return dual.deviations(products.bottomLeftCorner(points.rows(), rows.rows()), own, now);
  };
}

Vector primalDeviations(const Posterior& posterior, const FeatureMap& map, const Rows& points,
                        const Execution& execution) {
  Vector spread = map.apply(points, posterior.whitening, execution).rowwise().squaredNorm();
  spread += map.unmappedSquaredNorms(points, execution) / posterior.lambda;
  return (posterior.noise * (spread.array() + 1)).sqrt();
}

}  // namespace

Posterior featurePosterior(const DrawnFeatures& drawn, const Rows& rows, const Vector& targets,
                           double lambda, const Execution& execution) {
  constexpr Index kRoomForPoints = 1600;
  const Index n = rows.rows();
  const Index size = drawn.map->columns();
  const auto side = static_cast<double>(std::min(n + kRoomForPoints, size));
  if (std::min(n, size) > kMostUncertaintySide ||
      memoryShortage({}, 3 * sizeof(double) * side * side))
    return {};
  if (n < size) return {lambda, OwnedRows(rows), targets};

  const NormalEquations equations =
      drawn.design->normalEquations(targets, Precision::Double, execution);
  const double ridge = std::max(lambda, kLeastRidge);
  const Cholesky factor([&] { return copySymmetric(equations.gram, execution); }, ridge, execution);
  const double explained =
      equations.rightSide.col(0).dot(factor.solve(equations.rightSide, execution).col(0));
  Posterior posterior{
      .lambda = ridge + factor.jitter(),
      .noise = std::max(targets.squaredNorm() - explained, 0.0) / static_cast<double>(n)};
  posterior.whitening = factor.whiten(Matrix::Identity(size, size), execution);
  return posterior;
}

Deviations deviationsOf(const std::shared_ptr<const Posterior>& posterior,
                        const std::shared_ptr<const FeatureMap>& map, const Execution& execution) {
  if (!posterior->isDual())
    return [=](const Rows& points, const Execution& now) {
      return posterior->isTooLarge() ? Vector() : primalDeviations(*posterior, *map, points, now);
    };
  const auto* exact = dynamic_cast<const KernelMap*>(map.get());
  return exact != nullptr ? exactDeviations(posterior, exact->kernel(), execution)
                          : dualDeviations(posterior, map, execution);
}

}  // namespace bochner
