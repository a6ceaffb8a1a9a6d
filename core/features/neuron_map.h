#pragma once

#include "core/features/dense_map.h"

namespace bochner {

/// A layer of ReLU units: column j is √(2/D)·max(0, x·directionⱼ + biasⱼ).
class NeuronMap final : public DenseMap {
 public:
  NeuronMap(Matrix directions, RowVector biases)
      : directions_(std::move(directions)), biases_(std::move(biases)) {}

  const Matrix& directions() const { return directions_; }
  const RowVector& biases() const { return biases_; }
  double amplitude() const { return std::sqrt(2 / static_cast<double>(columns())); }

  void accept(MapVisitor& visitor, const Matrix& weights) const override {
    visitor.visit(*this, weights);
  }

  Index columns() const override { return biases_.size(); }
  void features(const Rows& rows, Index firstColumn, MatrixRef out) const override;
  DesignCosts costs(const Rows& rows) const override;

  Rescorer rescorerOf(const Rows& rows, const Matrix& weights,
                      const Execution& execution) const override;
  Index rowsPerRescorer() const override { return rowsInCache(biases_.size()); }
  double rescoringCostShare(double changed) const override {
    return projectionCostShare(changed, directions_.rows());
  }

 private:
  Matrix directions_;  ///< A column for each unit.
  RowVector biases_;
};

}  // namespace bochner
