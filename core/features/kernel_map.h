#pragma once

#include "core/features/dense_map.h"

namespace bochner {

/// The lower triangle of the rows' kernel matrix.
Matrix kernelMatrix(const Kernel& kernel, const ConstMatrixRef& rows, const Execution& execution);

/// Column j is k(x, centreⱼ): the form in which a kernel machine predicts.
class KernelMap final : public DenseMap {
 public:
  KernelMap(Kernel kernel, Matrix centres);

  const Kernel& kernel() const { return kernel_; }
  const Matrix& centres() const { return centres_; }
  void accept(MapVisitor& visitor, const Matrix& weights) const override {
    visitor.visit(*this, weights);
  }

  Index columns() const override { return centres_.rows(); }
  void features(const ConstMatrixRef& rows, Index firstColumn, MatrixRef out) const override;
  Matrix applyOnPlane(const Plane& plane, const Matrix& weights,
                      const Execution& execution) const override;

  DesignCosts costs(const ConstMatrixRef& rows) const override;

  /// For one value of a kernel.
  static double flopsPerEntry(Index inputs) { return 4 * static_cast<double>(inputs) + 80; }

 private:
  Kernel kernel_;
  Matrix centres_;
};

}  // namespace bochner
