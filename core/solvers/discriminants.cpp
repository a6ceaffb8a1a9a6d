#include "core/solvers/discriminants.h"

#include "core/linalg/blas.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/principal_components.h"

namespace bochner {

// With M the classes' means, each times the root of its share, and Σ the covariance, a discriminant
// is Σ⁻¹Mᵀe for an eigenvector e of MΣ⁻¹Mᵀ.
std::optional<Discriminants> discriminantsOf(const ConstMatrixRef& rows, const Vector& classes,
                                             Index classCount, const Execution& execution) {
  using blas::Product;
  using blas::productOf;
  constexpr double kNegligible = 1e-9;
  const auto count = static_cast<double>(rows.rows());
  const auto inputs = static_cast<double>(rows.cols());
  Discriminants found{rows.colwise().mean(), Matrix(rows.cols(), 2), {}};
  const Matrix x = (rows.rowwise() - found.mean) / std::sqrt(count);
  Matrix members = Matrix::Zero(rows.rows(), classCount);
  for (Index i = 0; i < rows.rows(); ++i) members(i, static_cast<Index>(classes(i))) = 1;
  for (Index c = 0; c < classCount; ++c) members.col(c).normalize();
  const Matrix means = productOf(Product::AtB, x, members);

  const double ridge = x.squaredNorm() / inputs * std::max(0.01, inputs / count);
  if (!(ridge > 0)) return std::nullopt;
  const Matrix solved = Cholesky([&] { return productOf(Product::AtB, x, x); }, ridge, execution)
                            .solve(means, execution);
  Matrix between = productOf(Product::AtB, means, solved);
  Vector separations;
  if (!blas::diagonalise(between, separations) || separations(classCount - 1) < kNegligible)
    return std::nullopt;
  for (const Index k : {0, 1}) {
    const Vector vector = between.col(classCount - 1 - k);
    found.projector.col(k) =
        productOf(Product::AB, solved, vector(0) > 0 ? Vector(-vector) : vector);
  }

  // Each axis has unit variance, and no correlation with the other.
  const auto standardise = [&](Index k) {
    const Vector along = productOf(Product::AB, x, found.projector.col(k));
    found.projector.col(k) /= along.norm();
    return Vector(productOf(Product::AtB, x, along.normalized()));
  };
  const Vector first = standardise(0);
  if (separations(classCount - 2) < kNegligible) {
    const Matrix rest =
        x - productOf(Product::AB, x, found.projector.col(0)).lazyProduct(first.transpose());
    if (rest.norm() < kNegligible * x.norm()) return std::nullopt;
    found.projector.col(1) = principalComponents(rest, 1, execution).directions;
  }
  found.projector.col(1) -= first.dot(found.projector.col(1)) * found.projector.col(0);
  found.directions.resize(2, rows.cols());
  found.directions << first.transpose(), standardise(1).transpose();
  return found.directions.allFinite() ? std::optional(found) : std::nullopt;
}

}  // namespace bochner
