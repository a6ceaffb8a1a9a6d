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
  /// `gram` may have been made from Z + E, where E is rounding error. This is then the typical
  /// ‖Eᵀu‖ for a unit vector u, and otherwise 0.
  double rounding = 0;
};

/// Writes the given rows of Z into `out`. Called from several threads at once.
using RowMaker = std::function<void(Block rows, MatrixRef out)>;

/// Computes ZᵀZ and Zᵀy, where y is `targets`, without holding all of Z. Each thread makes one
/// block of Z's rows at a time and multiplies it out.
NormalEquations accumulateNormalEquations(const RowMaker& makeRows, Index columns,
                                          const ConstMatrixRef& targets,
                                          const Execution& execution);

/// The most rows of Z in one block of accumulateNormalEquations().
constexpr Index kGramBlockRows = 2240;

}  // namespace bochner
