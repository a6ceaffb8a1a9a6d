#include "core/linalg/principal_components.h"

#include <utility>

#include "core/base/random.h"
#include "core/linalg/row_pairs.h"

namespace bochner {
namespace {

constexpr double kSettledDirection = 1e-8;

Vector apartFrom(const Matrix& directions, const Vector& v) {
  return v - directions * (directions.transpose() * v);
}

Vector randomDirection(const Matrix& apart, RandomStream& random) {
  return apartFrom(apart, Vector::NullaryExpr(apart.rows(), [&] { return random.uniform() - 0.5; }))
      .normalized();
}

/// The leading eigenvectors of a matrix whose trace is 1 or 0.
Matrix leadingDirections(const Rows& symmetric, Index count, const Execution& execution) {
  constexpr int kMostSteps = 200;
  Matrix directions = Matrix::Zero(symmetric.rows(), count);
  RandomStream random(Purpose::Probe, 0);
  for (Index k = 0; k < count; ++k) {
    Vector direction = randomDirection(directions, random);
    for (int step = 0; step < kMostSteps; ++step) {
      execution.checkStop();
      const Vector image = apartFrom(directions, symmetric.times(direction));
      if (image.norm() < kSettledDirection) break;  // No variance is left: any direction will do.
      const Vector previous = std::exchange(direction, image.normalized());
      if ((direction - previous).norm() < kSettledDirection) break;
    }
    directions.col(k) = direction;
  }
  return directions;
}

/// Wide rows have fewer inner products than covariances, and these lead to the same directions.
PrincipalComponents ofWideRows(const Rows& rows, Index count, const Execution& execution) {
  Matrix products = centredProducts(rows, execution);
  if (const double total = products.trace(); total > 0) products /= total;
  const Matrix ofRows = leadingDirections(products, count, execution);
  const Matrix ofInputs = rows.transposeTimes(ofRows.rowwise() - ofRows.colwise().mean());
  PrincipalComponents result{rows.mean(), Matrix::Zero(rows.cols(), count),
                             Rows(products).times(ofRows).colwise().norm()};
  RandomStream random(Purpose::Probe, 0);
  for (Index k = 0; k < count; ++k) {
    result.directions.col(k) = result.varianceShare(k) < kSettledDirection
                                   ? randomDirection(result.directions, random)
                                   : apartFrom(result.directions, ofInputs.col(k)).normalized();
  }
  return result;
}

PrincipalComponents ofNarrowRows(const Rows& rows, Index count, const Execution& execution) {
  const RowVector mean = rows.mean();
  Matrix centred = rows.dense().rowwise() - mean;
  centred.normalize();
  const Matrix covariances = Rows(centred).transposeTimes(centred);
  const Matrix directions = leadingDirections(covariances, count, execution);
  return {mean, directions, Rows(centred).times(directions).colwise().squaredNorm()};
}

}  // namespace

PrincipalComponents principalComponents(const Rows& rows, Index count, const Execution& execution) {
  constexpr Index kMostNarrowInputs = 500;
  constexpr Index kMostWideRows = 400;
  PrincipalComponents result = rows.cols() > kMostNarrowInputs
                                   ? ofWideRows(rows.first(kMostWideRows), count, execution.quiet())
                                   : ofNarrowRows(rows, count, execution);
  for (auto direction : result.directions.colwise()) {
    if (-direction.minCoeff() > direction.maxCoeff()) direction *= -1;
  }
  return result;
}

}  // namespace bochner
