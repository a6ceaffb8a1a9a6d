#pragma once

#include <functional>

#include "core/base/execution.h"
#include "core/linalg/matrix.h"

namespace bochner {

enum class Precision { Single, Double };

/// The two sides of ZᵀZ·w = Zᵀy.
struct NormalEquations {
  Matrix gram;       ///< ZᵀZ, lower triangle.
  Matrix rightSide;  ///< Zᵀy.
  /// The size of the error E that single precision left in `gram`, as a typical ‖Ev‖ for a unit
  /// vector v. It is 0 in double precision.
  double rounding = 0;
};

/// Writes the given rows of Z into `out`. Called from several threads at once.
template <class Real>
using RowMaker = std::function<void(Block rows, RefOf<Real> out)>;

/// Computes ZᵀZ and Zᵀy, where y is `targets`, without holding all of Z. Each thread makes one
/// block of Z's rows at a time and multiplies it out in `Real`, and the blocks' products are summed
/// in double. The blocks do not depend on the thread count, so neither does their rounding.
template <class Real>
NormalEquations accumulateNormalEquations(const RowMaker<Real>& makeRows, Index columns,
                                          const ConstMatrixRef& targets,
                                          const Execution& execution);

/// Computes ZᵀZ and Zᵀy for a single-precision Z that is held in memory. An estimate of each
/// column's mean is subtracted first, and its contribution is added back in double. That leaves far
/// less rounding error when the columns vary little, as they do for a long length scale.
NormalEquations accumulateAboutMeans(const MatrixOf<float>& z, const ConstMatrixRef& targets,
                                     const Execution& execution);

/// The most rows of Z in one block of accumulateNormalEquations().
constexpr Index kGramBlockRows = 2240;

}  // namespace bochner
