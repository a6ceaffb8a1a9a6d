#pragma once

#include <vector>

#include "core/linalg/matrix.h"

/// One against one: a column of decisions for each pair of classes a < b, positive for b, in the
/// order (0, 1), (0, 2), …, (1, 2), ….
namespace bochner::pairwise {

/// The number of pairs of classes, or 1 for a regression, which has no classes.
inline Index columns(Index classes) {
  return std::max<Index>(classes * (classes - 1) / 2, 1);
}

/// The column of the pair a < b.
inline Index column(Index a, Index b, Index classes) {
  return a * (2 * classes - a - 3) / 2 + b - 1;
}

/// The column of the pair of two different classes, in either order.
inline Index columnBetween(Index one, Index other, Index classes) {
  return column(std::min(one, other), std::max(one, other), classes);
}

/// A constant decision for each pair, by which a class that has no rows among `targets` loses to
/// one that has some. It is 0 if both classes have rows, or neither does.
RowVector absentClassDecisions(const Vector& targets, Index classes);

/// A machine's weights have a row for each support vector, and a column for each class: the
/// vector's weight in the decision between its own class and that one. This spreads them out to a
/// column for each pair, most of which are 0.
Matrix weightsByPair(const Matrix& weights, const std::vector<Index>& ownClasses);

/// The decisions for some rows, less their offsets. `kernel` has the rows' values at the support
/// vectors.
Matrix decisions(const Matrix& kernel, const Matrix& weights, const std::vector<Index>& ownClasses);

/// Turns pairwise decisions into a score for each class. The score is largest for the class that
/// wins the most pairs, and on a tie for the first such class. A class's score is its worst
/// decision, raised to kJustAhead for the winner, so it is continuous wherever one class beats all
/// the others.
Matrix classScores(const Matrix& decisions, Index classes);
constexpr double kJustAhead = 1e-9;  ///< The least score of a winner.

}  // namespace bochner::pairwise
