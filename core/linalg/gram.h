#pragma once

#include <functional>

#include "core/base/execution.h"
#include "core/linalg/matrix.h"

namespace bochner {

enum class Precision { Single, Double };

/// The two sides of ZᵀZ·w = Zᵀy.
struct NormalEquations {
  Matrix gram;          ///< ZᵀZ, lower triangle.
  Matrix rightSide;     ///< Zᵀy.
  double rounding = 0;  ///< The error in `gram` from single precision: a typical ‖Ev‖ for unit v.
};

/// Writes the given rows of Z into `out`. Called from several threads at once.
template <class Real>
using RowMaker = std::function<void(Block rows, RefOf<Real> out)>;

/// Each thread makes one block of Z's rows at a time and multiplies it out in `Real`; blocks are
/// summed in double. They do not depend on the thread count, so neither does their rounding.
template <class Real>
NormalEquations accumulateNormalEquations(const RowMaker<Real>& makeRows, Index columns,
                                          const ConstMatrixRef& targets,
                                          const Execution& execution);

/// The same for a Z that is at hand, but with about the columns' means taken out first and put back
/// in double. That leaves far less rounding when the columns vary little, as those of a wide kernel
/// do.
NormalEquations accumulateAboutMeans(const MatrixOf<float>& z, const ConstMatrixRef& targets,
                                     const Execution& execution);

/// The most rows in such a block.
constexpr Index kGramBlockRows = 2240;

}  // namespace bochner
