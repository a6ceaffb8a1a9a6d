#pragma once

#include "core/features/dense_map.h"

namespace bochner {

/// Random features of the polynomial kernel (Kar and Karnick 2012). With u = (x/ℓ, 1), column j is
/// √(1/D) times the product of p projections s·u, each on its own vector s of random signs. Since
/// E (s·u)(s·v) = u·v, the product of two rows' features has the mean (u·v)ᵖ.
class ProductMap final : public DenseMap {
 public:
  /// Factor f of column j is x·directions.col(f·D + j) + biases(f·D + j).
  ProductMap(Matrix directions, RowVector biases, Index degree)
      : directions_(std::move(directions)), biases_(std::move(biases)), degree_(degree) {}

  const Matrix& directions() const { return directions_; }
  const RowVector& biases() const { return biases_; }
  Index degree() const { return degree_; }
  double amplitude() const { return std::sqrt(1 / static_cast<double>(columns())); }

  void accept(MapVisitor& visitor, const Matrix& weights) const override {
    visitor.visit(*this, weights);
  }
  Index columns() const override { return biases_.size() / degree_; }
  void features(const Rows& rows, Index firstColumn, MatrixRef out) const override;
  DesignCosts costs(const Rows& rows) const override;

  Rescorer rescorerOf(const Rows& rows, const Matrix& weights,
                      const Execution& execution) const override;
  Index rowsPerRescorer() const override { return rowsInCache(biases_.size()); }
  double rescoringCostShare(double changed) const override {
    return projectionCostShare(changed, directions_.rows());
  }

 private:
  Matrix directions_;
  RowVector biases_;
  Index degree_;
};

}  // namespace bochner
