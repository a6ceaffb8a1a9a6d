#pragma once

#include <cmath>

#include "core/base/execution.h"
#include "core/kernels/kernel.h"

namespace bochner {

/// What the evidence of ridge, read as a Gaussian process, takes from one group of rows. With
/// A = K + λI, α = A⁻¹y, c columns of targets and s² = yᵀα/nc,
///
///     log evidence = −½nc·(log 2πs² + 1) − ½c·log|A|.
///
/// Groups that are taken to be independent simply add up, and share s².
struct Evidence {
  double values = 0;          ///< nc.
  double misfit = 0;          ///< yᵀα.
  double logDeterminant = 0;  ///< c·log|A|.
  /// The slopes of those two: by the log of a factor on each input, and last by log λ.
  Vector misfitSlopes{};
  Vector logDeterminantSlopes{};

  Evidence& operator+=(const Evidence& other);
  /// The logarithm is the sum of these two.
  double fitPart() const;
  double complexityPart() const { return -logDeterminant / 2; }
  double logarithm() const { return fitPart() + complexityPart(); }

  /// s. The noise's standard deviation is s√λ.
  double signal() const { return std::sqrt(misfit / values); }
  Vector slopesOfLogarithm() const;
};

/// The term's recipe folds by a sum. The targets are centred.
Evidence evidenceOf(const KernelTerm& term, const Matrix& rows, const Matrix& targets,
                    double lambda, const Execution& execution);

/// The nominal flops of that.
double evidenceWork(Index rows, Index inputs, Index outputs);

}  // namespace bochner
