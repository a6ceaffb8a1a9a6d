#include "core/learn/calibration.h"

#include <algorithm>
#include <cmath>

#include "core/linalg/blas.h"
#include "core/linalg/cholesky.h"

namespace bochner {
namespace {

/// Gives the first of two classes a column of zeros.
Matrix columnPerClass(const Matrix& values) {
  if (values.cols() > 1) return values;
  Matrix both = Matrix::Zero(values.rows(), 2);
  both.col(1) = values;
  return both;
}

struct Softmax {
  explicit Softmax(const Matrix& logits) {
    const Vector largest = logits.rowwise().maxCoeff();
    // Subnormal numbers are slow.
    probabilities = (logits.colwise() - largest).array().max(-300).exp();
    const Vector sums = probabilities.rowwise().sum();
    probabilities.array().colwise() /= sums.array();
    logNormaliser = largest.sum() + sums.array().log().sum();
  }

  Matrix probabilities;
  double logNormaliser = 0;  ///< Summed over the rows.
};

Matrix smoothedLabels(const Vector& targets, Index classes) {
  Vector counts = Vector::Zero(classes);
  for (const double target : targets) ++counts(static_cast<Index>(target));
  return Matrix::NullaryExpr(targets.size(), classes, [&](Index i, Index c) {
    const auto own = static_cast<Index>(targets(i));
    const double doubt = 1 / (counts(own) + 2);
    return c == own ? 1 - doubt : doubt / static_cast<double>(classes - 1);
  });
}

/// Newton's method on the cross-entropy of softmax(θ₀·x + θ₁…), which is convex in θ.
Vector leastCrossEntropy(const Matrix& x, const Matrix& labels, Vector theta,
                         const Execution& execution) {
  constexpr int kMostSteps = 100;
  const Index classes = x.cols();
  const double settled = 1e-12 * static_cast<double>(x.rows());
  Vector observed(classes + 1);
  observed << labels.cwiseProduct(x).sum(), labels.colwise().sum().transpose();
  const auto softmaxAt = [&](const Vector& at) {
    return Softmax((at(0) * x).rowwise() + at.tail(classes).transpose());
  };

  Softmax now = softmaxAt(theta);
  for (int step = 0; step < kMostSteps; ++step) {
    const Matrix& p = now.probabilities;
    const Vector meanX = p.cwiseProduct(x).rowwise().sum();
    Vector expected(classes + 1);
    expected << meanX.sum(), p.colwise().sum().transpose();
    const auto hessian = [&] {
      const Matrix weighted = p.cwiseProduct(x.colwise() - meanX);
      Matrix lower = expected.asDiagonal();
      lower.col(0) << weighted.cwiseProduct(x).sum(), weighted.colwise().sum().transpose();
      blas::square(blas::Product::AtB, p, lower.bottomRightCorner(classes, classes), -1.0, 1.0);
      return lower;
    };
    // The ridge only fixes the constant that may be added to every bias.
    Vector change =
        Cholesky(hessian, 100 * settled, execution).solve(observed - expected, execution);
    const double loss = now.logNormaliser - observed.dot(theta);
    for (;; change /= 2) {
      if (!(change.dot(observed - expected) > settled)) return theta;
      Softmax next = softmaxAt(theta + change);
      if (!(next.logNormaliser - observed.dot(theta + change) < loss)) continue;
      now = std::move(next);
      break;
    }
    theta += change;
  }
  return theta;
}

}  // namespace

Matrix Calibration::probabilities(const Matrix& scores) const {
  return Softmax(columnPerClass((slope * scores).rowwise() + biases)).probabilities;
}

Vector Calibration::decide(const Matrix& probabilities) const {
  if (probabilities.cols() == 2) return (probabilities.col(1).array() >= threshold).cast<double>();
  return Vector::NullaryExpr(probabilities.rows(), [&](Index i) {
    Index likeliest = 0;
    probabilities.row(i).maxCoeff(&likeliest);
    return static_cast<double>(likeliest);
  });
}

Matrix Calibration::shifted(const Matrix& scores) const {
  if (scores.cols() == 1) return scores.array() - scoreAt(threshold);
  return scores.rowwise() + biases / slope;
}

double Calibration::scoreAt(double probability) const {
  return (std::clamp(std::log(probability / (1 - probability)), -700.0, 700.0) - biases(0)) / slope;
}

Calibration calibrate(const Matrix& scores, const Vector& targets, const Execution& execution) {
  // Scores that say nothing still keep their order, and give each class its share.
  constexpr double kLeastSlope = 1e-6;
  constexpr double kLeastSpread = 1e-9;
  const RowVector centre = scores.colwise().mean();
  const Matrix centred = scores.rowwise() - centre;
  const double spread = std::max(centred.norm() / std::sqrt(centred.size()), kLeastSpread);
  const Matrix x = columnPerClass(centred / spread);
  const Matrix labels = smoothedLabels(targets, x.cols());

  Vector flat(x.cols() + 1);
  flat << kLeastSlope, labels.colwise().mean().array().log().transpose();
  Vector theta = leastCrossEntropy(x, labels, flat, execution.quiet().withThreads(1));
  if (theta(0) < kLeastSlope) theta = flat;
  const double slope = theta(0) / spread;
  const RowVector biases = theta.tail(scores.cols()).array() - theta(1);
  return {slope, biases - slope * centre};
}

}  // namespace bochner
