#include "core/linalg/eigenpairs.h"
#include "core/unlabelled/unsupervised.h"

namespace bochner {
namespace {

constexpr double kTolerance = 1e-9;

Matrix centred(const Matrix& columns) {
  return columns.rowwise() - columns.colwise().mean();
}

/// An eigenvalue this small is rounding.
Vector inverseRoots(const Vector& eigenvalues, Index rows) {
  const double least = std::max(1e-10 * eigenvalues(0), 1e-14 * static_cast<double>(rows));
  return (eigenvalues.array() > least).select(eigenvalues.array().rsqrt(), 0);
}

/// From the centred K. An eigenvector u gives the direction Σ uᵢφ(xᵢ)/√θ.
UnsupervisedModel fromInnerProducts(const FeatureSpace& space, Index count,
                                    const Execution& execution) {
  const Eigenpairs pairs = leadingEigenpairs(
      [&](const Matrix& u) { return centred(space.innerProductsTimes(centred(u), execution)); },
      space.rows(), count, kTolerance, execution);
  const Matrix u = centred(pairs.vectors) * inverseRoots(pairs.values, space.rows()).asDiagonal();
  return {
      space.weightsOf(u, execution), {}, space.innerProductsTimes(u, execution), pairs.converged};
}

/// From ZᵀZ − nμμᵀ, where μ is the mean of Z's rows. Large problems use the fused pass, in floats.
UnsupervisedModel fromColumns(const Design& design, Index count, const Execution& execution) {
  constexpr double kFloatTolerance = 1e-4;
  const Execution quiet = execution.quiet();
  const bool large = design.costs().making.flops > 2e8;
  const NormalProduct product =
      large ? design.normalProduct(quiet) : design.Design::normalProduct(quiet);
  const Matrix ones = Matrix::Ones(design.rows(), 1);
  const RowVector mean = product(Matrix::Zero(design.columns(), 1), ones, quiet).transpose() /
                         static_cast<double>(design.rows());
  const Eigenpairs pairs =
      leadingEigenpairs([&](const Matrix& v) { return product(v, ones * (-mean * v), quiet); },
                        design.columns(), count, large ? kFloatTolerance : kTolerance, execution);
  const Matrix weights =
      pairs.vectors * inverseRoots(pairs.values, design.rows()).cwiseSign().asDiagonal();
  return {weights, {}, design.times(weights, quiet), pairs.converged};
}

}  // namespace

UnsupervisedModel kernelPca(const FeatureSpace& space, Index count, const Execution& execution) {
  const Design* design = space.design();
  const Index rank = std::min({count, space.rows(), space.map()->columns()});
  UnsupervisedModel found = design != nullptr && !design->costs().sparse
                                ? fromColumns(*design, rank, execution)
                                : fromInnerProducts(space, rank, execution);
  found.offsets = -found.scores.colwise().mean();
  found.scores.rowwise() += found.offsets;

  Matrix signs = Matrix::Identity(rank, count);
  for (Index k = 0; k < rank; ++k)
    signs(k, k) = -found.scores.col(k).minCoeff() > found.scores.col(k).maxCoeff() ? -1 : 1;
  return {found.weights * signs, found.offsets * signs, found.scores * signs, found.converged};
}

}  // namespace bochner
