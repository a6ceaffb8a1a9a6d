#include "core/model/training_region.h"

#include <algorithm>

namespace bochner {
namespace {

constexpr Index kRowsPerRegionBlock = 480;

/// A column for each row, with its squared distance from each centre.
Matrix squaresFrom(const Matrix& centres, const Rows& rows) {
  Matrix squares = -2 * rows.times(centres.transpose()).transpose();
  squares.colwise() += Rows(centres).squaredNorms();
  return squares.rowwise() + rows.squaredNorms().transpose();
}

/// Each next seed is the row that is farthest from the seeds so far, and a centre is the mean of
/// the rows that are nearest to its seed. The radius is how far a row can be from a seed.
/// Centres of a few rows are left out, as a model's file would give those rows away.
std::pair<Matrix, double> coverOf(const ConstMatrixRef& rows, Index most,
                                  const Execution& execution) {
  Vector squares = Vector::Constant(rows.rows(), INFINITY);
  Eigen::ArrayXi owners = Eigen::ArrayXi::Zero(rows.rows());
  int count = 0;
  for (Index seed = 0; count < most && squares.maxCoeff(&seed) > 0; ++count) {
    execution.checkStop();
    Vector fromSeed = Vector::Zero(rows.rows());
    for (Index m = 0; m < rows.cols(); ++m)
      fromSeed.array() += (rows.col(m).array() - rows(seed, m)).square();
    owners = (fromSeed.array() < squares.array()).select(count, owners);
    squares = squares.cwiseMin(fromSeed);
  }
  Matrix sums = Matrix::Zero(count, rows.cols());
  Vector sizes = Vector::Zero(count);
  for (Index i = 0; i < rows.rows(); ++i) {
    sums.row(owners(i)) += rows.row(i);
    ++sizes(owners(i));
  }
  constexpr double kFewestRowsOfCentre = 5;
  std::vector<Index> kept;
  for (Index c = 0; c < count; ++c) {
    if (sizes(c) >= std::min(kFewestRowsOfCentre, sizes.maxCoeff())) kept.push_back(c);
  }
  return {sums(kept, Eigen::all).array().colwise() / sizes(kept).array(),
          std::sqrt(squares.maxCoeff())};
}

}  // namespace

TrainingRegion TrainingRegion::around(const Rows& rows, const Execution& execution) {
  constexpr Index kMostCentres = 100;
  constexpr Index kRowsPerCentre = 10;
  constexpr Index kSampledValues = 300'000;
  const DenseRows sample =
      rows.first(std::clamp<Index>(kSampledValues / rows.cols(), 100, 10'000)).dense();
  const std::pair<Matrix, double> cover = coverOf(
      sample, std::clamp<Index>(sample.rows() / kRowsPerCentre, 1, kMostCentres), execution);
  const Matrix& centres = cover.first;

  Matrix farthest = Matrix::Zero(centres.rows(), execution.threads());
  execution.quiet().forEachBlock({rows.rows(), kRowsPerRegionBlock}, [&](Block block, int worker) {
    const Matrix squares = squaresFrom(centres, rows.block(block));
    for (Index i = 0; i < block.size; ++i) {
      Index nearest = 0;
      const double square = squares.col(i).minCoeff(&nearest);
      farthest(nearest, worker) = std::max(farthest(nearest, worker), square);
    }
  });
  const double spread =
      (sample.rowwise() - sample.colwise().mean().eval()).norm() / std::sqrt(sample.rows());
  const double slack = std::max(cover.second, spread / 4);
  // An outlier does not stretch a ball over the empty space before it.
  return {centres, farthest.rowwise().maxCoeff().array().sqrt().min(8 * slack) + slack};
}

Eigen::ArrayX<bool> TrainingRegion::excludes(const Rows& rows, const Execution& execution) const {
  Eigen::ArrayX<bool> outside(rows.rows());
  const Vector limits = radii.cwiseAbs2();
  execution.quiet().forEachBlock({rows.rows(), kRowsPerRegionBlock}, [&](Block block, int) {
    const Matrix squares = squaresFrom(centres, rows.block(block));
    for (Index i = 0; i < block.size; ++i)
      outside(block.begin + i) = !(squares.col(i).array() <= limits.array()).any();
  });
  return outside;
}

}  // namespace bochner
