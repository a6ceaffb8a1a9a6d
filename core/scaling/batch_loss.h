#pragma once

#include "core/base/execution.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// How well ridge on one batch of rows predicts rows that it has not seen.
struct BatchLoss {
  double value = 0;  ///< A mean square per row, summed over the outputs.
  Matrix byKernel;   ///< The gradient by K, which is symmetric and held whole.
  double byLambda = 0;
};

/// Each row is predicted from all the others. With H = (K + λI)⁻¹ and α = Hy, row i misses by
/// αᵢ/Hᵢᵢ, so one inverse serves every row.
BatchLoss leaveOneOutLoss(const Matrix& kernel, const Matrix& targets, double lambda,
                          const Execution& execution);

/// The last `heldOut` rows are predicted from the others.
BatchLoss holdOutLoss(const Matrix& kernel, const Matrix& targets, Index heldOut, double lambda,
                      const Execution& execution);

/// The loss (yᵀα/n)·|K + λI|^(1/n) for n rows, whose logarithm is minus the log evidence, up to a
/// factor and a constant. It is the geometric mean of the variances with which each row is
/// predicted from those before it. It is less easily fitted to noise than the loss of leaving one
/// out.
BatchLoss evidenceLoss(const Matrix& kernel, const Matrix& targets, double lambda,
                       const Execution& execution);

}  // namespace bochner
