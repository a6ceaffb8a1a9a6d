#include "core/solvers/losses.h"

#include <cmath>

namespace bochner {

double lossAt(Loss loss, double margin) {
  if (loss == Loss::Squared) return (1 - margin) * (1 - margin) / 2;
  if (loss == Loss::Hinge) return std::max(1 - margin, 0.0);
  return std::max(-margin, 0.0) + std::log1p(std::exp(-std::abs(margin)));
}

Matrix lossDerivatives(Loss loss, const Matrix& scores, const Matrix& targets) {
  const auto y = targets.array();
  if (loss == Loss::Squared) return scores - targets;
  if (loss == Loss::Hinge) return (y * scores.array() < 1).select(-y, 0);
  if (scores.cols() == 1) return -y / (1 + (y * scores.array()).min(700).exp());
  const Vector highest = scores.rowwise().maxCoeff();
  const Eigen::ArrayXXd odds = (scores.colwise() - highest).array().max(-700).exp();
  return odds.colwise() / odds.rowwise().sum().eval() - (y + 1) / 2;
}

Matrix LossProblem::penaltyGradient(const Matrix& weights) const {
  Matrix gradient = lambda * weights;
  if (loss != Loss::Hinge) gradient.bottomRows(1).setZero();
  return gradient;
}

}  // namespace bochner
