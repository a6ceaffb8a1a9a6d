#pragma once

#include <cmath>

#include "core/linalg/matrix.h"

namespace bochner {

/// The evidence, or marginal likelihood, of ridge when it is read as a Gaussian process. With
/// A = K + λI, α = A⁻¹y, n rows, c columns of targets and s² = yᵀα/nc,
///
///     log evidence = −½nc·(log 2πs² + 1) − ½c·log|A|.
struct Evidence {
  double values = 0;          ///< nc.
  double misfit = 0;          ///< yᵀα, with y measured in `unit`.
  double logDeterminant = 0;  ///< c·log|A|.
  double unit = 1;            ///< The size of the targets, whose own squares might underflow.

  /// The evidence of the targets y, given α and log|A|.
  static Evidence of(const ConstMatrixRef& targets, const ConstMatrixRef& alpha,
                     double logDeterminant);

  /// The logarithm is the sum of a part for the fit and a part for the complexity.
  double fitPart() const;
  double complexityPart() const { return -logDeterminant / 2; }
  double logarithm() const { return fitPart() + complexityPart(); }

  /// The signal's standard deviation s. The noise's is s√λ.
  double signal() const { return unit * std::sqrt(misfit / values); }
};

/// The largest size among the targets, or 1 if all are 0.
double unitOf(const ConstMatrixRef& targets);

}  // namespace bochner
