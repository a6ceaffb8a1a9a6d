#pragma once

#include "core/linalg/matrix.h"

/// One against one: a column of decisions for each pair of classes a < b, positive for b, in the
/// order (0, 1), (0, 2), …, (1, 2), ….
namespace bochner::pairwise {

/// 1 for regression, which has no classes.
inline Index columns(Index classes) {
  return std::max<Index>(classes * (classes - 1) / 2, 1);
}

inline Index column(Index a, Index b, Index classes) {
  return a * (2 * classes - a - 3) / 2 + b - 1;
}

/// Constant decisions, by which a class with no rows among `targets` loses to one that has some.
RowVector walkovers(const Vector& targets, Index classes);

/// A score per class, largest for the one that wins most pairs, and on a tie for the first of them.
/// It is the class's worst decision, so it is continuous wherever one class beats all the others.
Matrix classScores(const Matrix& decisions, Index classes);
constexpr double kJustAhead = 1e-9;  ///< The least score of a winner.

}  // namespace bochner::pairwise
