#pragma once

#include "core/features/feature_map.h"
#include "core/features/random_grid.h"

namespace bochner {

/// The feature map of random binning, with D grids. For each grid, z(x) has √(1/D) in the column of
/// x's cell. Only cells that a training row occupies have columns.
class GridMap final : public FeatureMap {
 public:
  static constexpr Index kBlockRows = 1600;

  explicit GridMap(std::vector<RandomGrid> grids);

  const std::vector<RandomGrid>& grids() const { return grids_; }
  const std::vector<Block>& gridColumns() const { return gridColumns_; }

  Index columns() const override { return gridColumns_.back().end(); }
  void accept(MapVisitor& visitor, const Matrix& weights) const override {
    visitor.visit(*this, weights);
  }
  Matrix apply(const Rows& rows, const Matrix& weights, const Execution& execution) const override;
  Matrix applyOnPlane(const Plane& plane, const Matrix& weights,
                      const Execution& execution) const override;
  Matrix innerProducts(const Rows& rows, const Execution& execution) const override;
  Rescorer rescorerOf(const Rows& rows, const Matrix& weights,
                      const Execution& execution) const override;
  Index rowsPerRescorer() const override { return kBlockRows; }
  double rescoringCostShare(double changed) const override;

  Vector unmappedSquaredNorms(const Rows& rows, const Execution& execution) const override {
    // Each occupied cell adds √(1/D) to z, and so 1/D to ‖z‖².
    const Vector occupied =
        apply(rows, Vector::Ones(columns()), execution) / std::sqrt(grids_.size());
    return (1 - occupied.array()).max(0);
  }

 private:
  std::vector<RandomGrid> grids_;
  std::vector<Block> gridColumns_;
};

}  // namespace bochner
