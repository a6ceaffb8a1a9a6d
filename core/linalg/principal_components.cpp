#include "core/linalg/principal_components.h"

#include <utility>

#include "core/base/random.h"

namespace bochner {

PrincipalComponents principalComponents(const ConstMatrixRef& rows, Index count,
                                        const Execution& execution) {
  constexpr int kMostSteps = 200;
  constexpr double kSettled = 1e-8;

  PrincipalComponents result{rows.colwise().mean(), Matrix::Zero(rows.cols(), count),
                             Vector::Zero(count)};
  Matrix centred = rows.rowwise() - result.mean;
  centred.normalize();
  RandomStream random(Purpose::Probe, 0);
  for (Index k = 0; k < count; ++k) {
    const auto orthogonalPart = [&](const Vector& v) -> Vector {
      return v - result.directions * (result.directions.transpose() * v);
    };
    const Vector start = Vector::NullaryExpr(rows.cols(), [&] { return random.uniform() - 0.5; });
    Vector direction = orthogonalPart(start).normalized();
    for (int step = 0; step < kMostSteps; ++step) {
      execution.checkStop();
      const Vector image = orthogonalPart(centred.transpose() * (centred * direction));
      if (image.norm() < kSettled) break;  // No variance is left: any direction will do.
      const Vector previous = std::exchange(direction, image.normalized());
      if ((direction - previous).norm() < kSettled) break;
    }
    const bool pointsDown = -direction.minCoeff() > direction.maxCoeff();
    result.directions.col(k) = pointsDown ? Vector(-direction) : direction;
    result.varianceShare(k) = (centred * direction).squaredNorm();
  }
  return result;
}

}  // namespace bochner
