#pragma once

#include <vector>

#include "core/base/execution.h"
#include "core/linalg/matrix.h"

namespace bochner {

struct Edge {
  Index from = 0;
  Index to = 0;
  double weight = 0;
};

constexpr Index kNeighbours = 10;

/// The nearest-neighbour graph of the rows. Two rows are joined by one edge if either is among the
/// other's kNeighbours nearest. An edge of length d weighs exp(−d²/m²), where m is the median of
/// the lengths above 0.
std::vector<Edge> neighbourGraph(const ConstMatrixRef& rows, const Execution& execution);

}  // namespace bochner
