#pragma once

#include "core/linalg/gram.h"

namespace bochner {

/// About how far an entry of Z is moved by accumulateRounded(), as a share of its column's standard
/// deviation.
constexpr double kGramRounding = 1.5e-4;

/// Writes each of the given rows of Z to a column of `out`. It is called from several threads at
/// once.
using TransposedRowMaker = std::function<void(Block rows, RefOf<float> out)>;

/// As accumulateNormalEquations(), but about four times as fast, because Z is made in single
/// precision and ZᵀZ is multiplied out in 16-bit integers. Z is rounded in the same way whatever
/// the number of threads.
///
/// `makeRows` is asked for a few hundred rows at a time, which then stay in the cache, or for about
/// `leastRows` if that is more.
NormalEquations accumulateRounded(const TransposedRowMaker& makeRows, Index columns,
                                  const ConstMatrixRef& targets, const Execution& execution,
                                  Index leastRows = 1);

}  // namespace bochner
