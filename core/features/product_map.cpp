#include "core/features/product_map.h"

#include "core/base/random.h"
#include "core/features/family_table.h"
#include "core/kernels/kernel_table.h"

namespace bochner {
namespace {

double flopsPerProductOf(Index degree, const Rows& rows) {
  return static_cast<double>(degree) * (flopsPerProjection(rows) + 20);
}

Index degreeOf(const KernelTerm& term) {
  return nearestWhole(term.parameters.at(0));
}

Index highestDegree(const Kernel& kernel) {
  return degreeOf(std::ranges::max(kernel.terms(), {}, degreeOf));
}

// In a sum, a term of lower degree has 1 for its remaining factors.
DrawnFeatures drawProducts(const DrawSettings& settings, const Rows& rows,
                           const Execution& execution) {
  const Index degree = highestDegree(settings.kernel);
  Matrix directions = Matrix::Zero(rows.cols(), degree * settings.draws);
  RowVector biases = RowVector::Ones(directions.cols());
  for (Index j = 0; j < settings.draws; ++j) {
    execution.checkStop();
    RandomStream random(Purpose::Signs, settings.seed, j);
    const auto sign = [&] { return random.uniform() < 0.5 ? -1.0 : 1.0; };
    const KernelTerm& term = settings.kernel.terms()[settings.termOf(j)];
    for (Index factor = 0; factor < degreeOf(term); ++factor) {
      biases(factor * settings.draws + j) = sign();
      for (double& weight : directions.col(factor * settings.draws + j))
        weight = sign() / term.lengthScale;
    }
  }
  return withDesign(std::make_shared<ProductMap>(std::move(directions), std::move(biases), degree),
                    rows);
}

Forecast forecastProducts(const DrawSettings& settings, const Rows& rows) {
  constexpr double kFlopsPerSign = 100;
  const Index degree = highestDegree(settings.kernel);
  const auto count = static_cast<double>(settings.draws);
  const double values = count * static_cast<double>(degree * (rows.cols() + 1));
  return {denseCosts(rows.rows(), count, flopsPerProductOf(degree, rows)),
          {kFlopsPerSign * values},
          {count * flopsPerProductOf(degree, rows)},
          sizeof(double) * values};
}

}  // namespace

void ProductMap::features(const Rows& rows, Index firstColumn, MatrixRef out) const {
  out.setConstant(amplitude());
  Matrix factor(out.rows(), out.cols());
  for (Index first = firstColumn; first < biases_.size(); first += columns()) {
    factor.rowwise() = biases_.segment(first, out.cols());
    rows.multiply(directions_.middleCols(first, out.cols()), factor, 1, 1);
    out.array() *= factor.array();
  }
}

DesignCosts ProductMap::costs(const Rows& rows) const {
  return denseCosts(rows.rows(), static_cast<double>(columns()), flopsPerProductOf(degree_, rows));
}

FeatureMap::Rescorer ProductMap::rescorerOf(const Rows& rows, const Matrix& weights,
                                            const Execution& /*execution*/) const {
  return [this, project = projectionsOf(rows, directions_, biases_),
          scaled = Matrix(amplitude() * weights)](const Change& change) {
    const Matrix factors = project(change);
    Matrix products = factors.leftCols(columns());
    for (Index f = 1; f < degree_; ++f)
      products.array() *= factors.middleCols(f * columns(), columns()).array();
    return Rows(products).times(scaled);
  };
}

constinit const Family kSketch{
    .id = "sketch",
    .name = "Sketch",
    .help = "Products of projections on random signs. It is for the polynomial kernel.",
    .drawName = "product",
    .drawsName = "products",
    .requirement = "expansion in a few powers of x·y",
    .takes = [](const KernelShape& shape) { return &shape == &kPolynomial; },
    .drawMap = drawProducts,
    .forecastMap = forecastProducts,
};

}  // namespace bochner
