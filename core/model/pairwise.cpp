#include "core/model/pairwise.h"

#include <vector>

#include "core/linalg/blas.h"

namespace bochner::pairwise {

RowVector absentClassDecisions(const Vector& targets, Index classes) {
  RowVector decisions = RowVector::Zero(columns(classes));
  if (classes == 0) return decisions;
  Vector present = Vector::Zero(classes);
  for (const double target : targets) present(static_cast<Index>(target)) = 1;
  for (Index a = 0; a < classes; ++a) {
    for (Index b = a + 1; b < classes; ++b)
      decisions(column(a, b, classes)) = present(b) - present(a);
  }
  return decisions;
}

Matrix weightsByPair(const Matrix& weights, const std::vector<Index>& ownClasses) {
  const Index classes = weights.cols();
  Matrix byPair = Matrix::Zero(weights.rows(), columns(classes));
  for (Index s = 0; const Index own : ownClasses) {
    for (Index other = 0; other < classes; ++other) {
      if (other != own) byPair(s, columnBetween(own, other, classes)) = weights(s, other);
    }
    ++s;
  }
  return byPair;
}

Matrix decisions(const Matrix& kernel, const Matrix& weights,
                 const std::vector<Index>& ownClasses) {
  const Index classes = weights.cols();
  std::vector<std::vector<Index>> vectorsOf(classes);
  for (Index s = 0; const Index own : ownClasses) vectorsOf[own].push_back(s++);
  Matrix sums = Matrix::Zero(kernel.rows(), columns(classes));
  Matrix againstEach(kernel.rows(), classes);
  for (Index own = 0; own < classes; ++own) {
    if (vectorsOf[own].empty()) continue;
    blas::multiply(blas::Product::AB, Matrix(kernel(Eigen::all, vectorsOf[own])),
                   Matrix(weights(vectorsOf[own], Eigen::all)), againstEach);
    for (Index other = 0; other < classes; ++other) {
      if (other != own) sums.col(columnBetween(own, other, classes)) += againstEach.col(other);
    }
  }
  return sums;
}

Matrix classScores(const Matrix& decisions, Index classes) {
  Matrix scores =
      Matrix::Constant(decisions.rows(), classes, std::numeric_limits<double>::infinity());
  MatrixOf<int> votes = MatrixOf<int>::Zero(decisions.rows(), classes);
  for (Index a = 0; a < classes; ++a) {
    for (Index b = a + 1; b < classes; ++b) {
      const auto forB = decisions.col(column(a, b, classes));
      scores.col(a) = scores.col(a).cwiseMin(-forB);
      scores.col(b) = scores.col(b).cwiseMin(forB);
      votes.col(a).array() += (forB.array() < 0).cast<int>();
      votes.col(b).array() += (forB.array() >= 0).cast<int>();
    }
  }
  for (Index i = 0; i < scores.rows(); ++i) {
    Index winner = 0;
    votes.row(i).maxCoeff(&winner);
    scores(i, winner) = std::max(scores(i, winner), kJustAhead);
  }
  return scores;
}

}  // namespace bochner::pairwise
