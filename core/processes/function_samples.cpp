#include "core/processes/function_samples.h"

#include <functional>

#include "core/base/random.h"
#include "core/features/grid_map.h"
#include "core/features/kernel_map.h"
#include "core/features/sum_map.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/symmetric.h"
#include "core/solvers/ridge.h"

namespace bochner {
namespace {

/// Row i of standard normal numbers depends on `nameOf(i)` alone.
Matrix namedNormals(Index rows, Index count, std::uint64_t seed,
                    const std::function<std::int64_t(Index)>& nameOf = std::identity()) {
  Matrix normals(rows, count);
  for (Index i = 0; i < rows; ++i) {
    RandomStream random(Purpose::Sample, seed, nameOf(i));
    for (double& value : normals.row(i)) value = quantile::normal(random.uniform());
  }
  return normals;
}

/// A cell's column moves as the grid does, so its weight goes by its key.
class ColumnNamer final : public MapVisitor {
 public:
  void visit(const WaveMap& /*map*/, const Matrix& /*weights*/) override {}
  void visit(const KernelMap& /*map*/, const Matrix& /*weights*/) override {}
  void visit(const NeuronMap& /*map*/, const Matrix& /*weights*/) override {}
  void visit(const ProductMap& /*map*/, const Matrix& /*weights*/) override {}

  void visit(const GridMap& map, const Matrix& /*weights*/) override {
    for (const RandomGrid& grid : map.grids()) {
      for (const std::uint64_t key : grid.keys())
        names.push_back(static_cast<std::int64_t>(key + grid.lattice().multipliers[0] / 2));
    }
  }

  void visit(const SumParts& sum, const Matrix& weights) override {
    if (sum.drawn) sum.drawn->accept(*this, weights);
  }

  std::vector<std::int64_t> names;
};

/// z·g. Grids are drawn on the points themselves, so that none falls in a cell without a column.
Matrix featureSamples(const Process& process, const Matrix& points, Index count,
                      const Execution& execution) {
  const std::shared_ptr<const FeatureMap> map =
      process.family
          ->draw(process.draw, process.family->adaptive ? process.rows : Rows(points), execution)
          .map;
  ColumnNamer namer;
  map->accept(namer, Matrix::Zero(map->columns(), 1));
  const auto nameOf = [&](Index column) {
    return namer.names.empty() ? column : namer.names[column];
  };
  return map->apply(points, namedNormals(map->columns(), count, process.draw.seed, nameOf),
                    execution);
}

/// L·g for the covariance that `of` gives the points. In a shuffled order, the first few numbers of
/// g set the broad shape, so that it does not jump when the covariance changes a little.
Matrix exactSamples(const Process& process, const Matrix& points, Index count,
                    const std::function<Matrix(const Matrix&)>& of, const Execution& execution) {
  constexpr double kJitterShare = 1e-9;
  const std::vector<Index> order = shuffledIndices(points.rows(), {Purpose::Sample, 0});
  const Matrix shuffled = points(order, Eigen::all);
  const double largest =
      process.draw.kernel.diagonal(shuffled.topRows(std::min<Index>(points.rows(), 8))).maxCoeff();
  const Cholesky factor([&] { return of(shuffled); }, kJitterShare * largest, execution);
  Matrix samples(points.rows(), count);
  samples(order, Eigen::all) = factor.colour(namedNormals(points.rows(), count, process.draw.seed));
  return samples;
}

}  // namespace

Matrix priorSamples(const Process& process, const Matrix& points, Index count,
                    const Execution& execution) {
  if (process.family != nullptr) return featureSamples(process, points, count, execution);
  const auto covariance = [&](const Matrix& at) {
    return kernelMatrix(process.draw.kernel, at, execution);
  };
  return exactSamples(process, points, count, covariance, execution);
}

Matrix posteriorSamples(const Process& process, const Matrix& points, Index count,
                        const Execution& execution) {
  const Kernel& kernel = process.draw.kernel;
  const Rows& rows = process.rows;
  if (process.family == nullptr) {
    const Cholesky factor([&] { return kernelMatrix(kernel, rows, execution); }, process.lambda,
                          execution);
    const auto covariance = [&](const Matrix& at) {
      const Matrix explained = factor.whiten(kernel(at, rows), execution);
      Matrix left = kernelMatrix(kernel, at, execution);
      addOuterProduct(left, explained, -1, execution);
      return left;
    };
    return exactSamples(process, points, count, covariance, execution);
  }
  // A prior sample, less the fit to its own noisy values at the rows (Wilson et al. 2020).
  Matrix both(points.rows() + rows.rows(), rows.cols());
  both << points, rows.dense();
  const Matrix prior = featureSamples(process, both, count, execution);
  const Matrix noise =
      namedNormals(rows.rows(), count, process.draw.seed, [](Index row) { return -1 - row; });
  DrawnFeatures drawn = process.family->draw(process.draw, rows, execution);
  RidgeProblem ridge(std::move(drawn.design),
                     prior.bottomRows(rows.rows()) + std::sqrt(process.lambda) * noise);
  return prior.topRows(points.rows()) -
         drawn.map->apply(points, ridge.solve(process.lambda, execution, Solver::Auto).weights,
                          execution);
}

}  // namespace bochner
