#pragma once

#include "core/features/dense_map.h"

namespace bochner {

/// Column j is k(x, centreⱼ): the form in which a kernel machine predicts.
class KernelMap final : public DenseMap {
 public:
  KernelMap(ScaledKernel kernel, Matrix centres);

  Index columns() const override { return centres_.rows(); }
  void features(const ConstMatrixRef& rows, Index firstColumn, MatrixRef out) const override;
  Matrix applyOnPlane(const Plane& plane, const Matrix& weights,
                      const Execution& execution) const override;

 private:
  ScaledKernel kernel_;
  Matrix centres_;
};

}  // namespace bochner
