#include "core/base/random.h"
#include "core/features/family_table.h"
#include "core/features/kernel_map.h"
#include "core/linalg/blas.h"
#include "core/linalg/cholesky.h"

namespace bochner {
namespace {

DesignCosts costsOf(const Kernel& kernel, const Rows& rows, double landmarks) {
  // L⁻ᵀ is triangular, which halves the work of multiplying by it, but each panel of columns
  // computes its kernel values again.
  DesignCosts costs = denseCosts(rows.rows(), landmarks,
                                 landmarks + (1 + landmarks / 512) * kernel.flopsPerValue(rows));
  costs.roundable = false;
  return costs;
}

/// Nyström features z(x) = k(x, landmarks)·L⁻ᵀ, where the landmarks are random training rows and
/// LLᵀ = K is their kernel matrix. These have the same inner products as the usual k(x,
/// landmarks)·K^(−1/2), and column j depends only on the first j landmarks.
class NystroemMap final : public DenseMap {
 public:
  NystroemMap(const Kernel& kernel, const Rows& landmarks, const Execution& execution)
      : kernelMap_(kernel, landmarks) {
    // Added to K's diagonal, to damp the directions whose eigenvalues are lost in rounding.
    constexpr double kJitter = 1e-10;
    const Index count = landmarks.rows();
    const Cholesky factor([&] { return kernelMatrix(kernel, landmarks, execution); }, kJitter,
                          execution);
    whitening_ = factor.whiten(Matrix::Identity(count, count), execution);
  }

  Index columns() const override { return kernelMap_.columns(); }

  void accept(MapVisitor& visitor, const Matrix& weights) const override {
    visitor.visit(kernelMap_, onLandmarks(weights));
  }

  void features(const Rows& rows, Index firstColumn, MatrixRef out) const override {
    Matrix values(rows.rows(), firstColumn + out.cols());
    kernelMap_.features(rows, 0, values);
    // The whitening is upper triangular, so a panel needs no landmark after its own.
    const Partition panels{out.cols(), 256};
    for (Index p = 0; p < panels.count(); ++p) {
      const Block columns{firstColumn + panels[p].begin, panels[p].size};
      blas::multiply(blas::Product::AB, values.leftCols(columns.end()),
                     tileOf(whitening_, {0, columns.end()}, columns), columnsOf(out, panels[p]));
    }
  }

  Matrix apply(const Rows& rows, const Matrix& weights, const Execution& execution) const override {
    return kernelMap_.apply(rows, onLandmarks(weights), execution);
  }

  Matrix applyOnPlane(const Plane& plane, const Matrix& weights,
                      const Execution& execution) const override {
    return kernelMap_.applyOnPlane(plane, onLandmarks(weights), execution);
  }

  DesignCosts costs(const Rows& rows) const override {
    return costsOf(kernelMap_.kernel(), rows, static_cast<double>(columns()));
  }

  Rescorer rescorerOf(const Rows& rows, const Matrix& weights,
                      const Execution& execution) const override {
    return kernelMap_.rescorerOf(rows, onLandmarks(weights), execution);
  }
  Index rowsPerRescorer() const override { return kernelMap_.rowsPerRescorer(); }
  double rescoringCostShare(double changed) const override {
    return kernelMap_.rescoringCostShare(changed);
  }

 private:
  /// Turns weights w on the features into the weights L⁻ᵀw on the landmarks' kernel values.
  Matrix onLandmarks(const Matrix& weights) const {
    Matrix product(weights.rows(), weights.cols());
    blas::multiply(blas::Product::AB, whitening_, weights, product);
    return product;
  }

  KernelMap kernelMap_;
  Matrix whitening_;
};

DrawnFeatures drawLandmarks(const DrawSettings& settings, const Rows& rows,
                            const Execution& execution) {
  std::vector<Index> chosen = shuffledIndices(rows.rows(), {Purpose::Landmark, settings.seed});
  chosen.resize(std::min(settings.draws, rows.rows()));
  return withDesign(
      std::make_shared<NystroemMap>(settings.kernel, picked(rows, chosen), execution.quiet()),
      rows);
}

Forecast forecastLandmarks(const DrawSettings& settings, const Rows& rows) {
  const auto m = static_cast<double>(std::min(settings.draws, rows.rows()));
  return {costsOf(settings.kernel, rows, m),
          {1.5 * m * m * m},
          {m * settings.kernel.flopsPerValue(rows)},
          sizeof(double) * m * (2 * m + rows.valuesPerRow())};
}

}  // namespace

constinit const Family kNystroem{
    .id = "nystroem",
    .name = "Nyström",
    .help =
        "The kernel's values at D random training rows, whitened. It adapts to the data, so it "
        "often needs fewer features.",
    .drawName = "landmark",
    .drawsName = "landmarks",
    .requirement = "values",
    .takes = [](const KernelShape&) { return true; },
    .drawMap = drawLandmarks,
    .forecastMap = forecastLandmarks,
    .adaptive = true,
};

}  // namespace bochner
