#pragma once

#include "core/features/dense_map.h"

namespace bochner {

/// The lower triangle of the rows' kernel matrix.
Matrix kernelMatrix(const Kernel& kernel, const Rows& rows, const Execution& execution);

/// k(xᵢ, yⱼ) for every pair, on all threads.
Matrix kernelValues(const Kernel& kernel, const Rows& x, const Rows& y, const Execution& execution);

/// Column j is k(x, centreⱼ): the form in which a kernel machine predicts.
class KernelMap final : public DenseMap {
 public:
  KernelMap(Kernel kernel, const Rows& centres);

  const Kernel& kernel() const { return kernel_; }
  const Rows& centres() const { return centres_; }
  void accept(MapVisitor& visitor, const Matrix& weights) const override {
    visitor.visit(*this, weights);
  }

  Index columns() const override { return centres_.rows(); }
  void features(const Rows& rows, Index firstColumn, MatrixRef out) const override;
  Matrix applyOnPlane(const Plane& plane, const Matrix& weights,
                      const Execution& execution) const override;

  Rescorer rescorerOf(const Rows& rows, const Matrix& weights,
                      const Execution& execution) const override;
  Index rowsPerRescorer() const override;
  double rescoringCostShare(double changed) const override;
  DesignCosts costs(const Rows& rows) const override;
  bool prefersWideTiles() const override { return centres_.isSparse(); }

 private:
  bool rescoresByParts() const;

  Kernel kernel_;
  OwnedRows centres_;
};

}  // namespace bochner
