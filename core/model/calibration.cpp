#include "core/model/calibration.h"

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

/// Coefficients θ, and their cross-entropy summed over the rows.
struct LogisticFit {
  Vector theta;
  double loss = 0;
};

/// Newton's method for softmax(Σ θₖ·termₖ + biases), whose cross-entropy is convex. The biases are
/// the rest of θ.
LogisticFit leastCrossEntropy(const std::vector<Matrix>& terms, const Matrix& labels, Vector theta,
                              const Execution& execution) {
  constexpr int kMostSteps = 100;
  const Index classes = labels.cols();
  const Index count = std::ssize(terms);
  const double settled = 1e-12 * static_cast<double>(labels.rows());
  // The sum of each term, and of each class, under some weights.
  const auto momentsOf = [&](const Matrix& weights) {
    Vector moments(count + classes);
    for (Index k = 0; k < count; ++k) moments(k) = weights.cwiseProduct(terms[k]).sum();
    moments.tail(classes) = weights.colwise().sum();
    return moments;
  };
  const auto softmaxAt = [&](const Vector& at) {
    Matrix logits = at.tail(classes).transpose().replicate(labels.rows(), 1);
    for (Index k = 0; k < count; ++k) logits += at(k) * terms[k];
    return Softmax(logits);
  };
  const Vector observed = momentsOf(labels);

  Softmax now = softmaxAt(theta);
  double loss = now.logNormaliser - observed.dot(theta);
  for (int step = 0; step < kMostSteps; ++step) {
    const Matrix& p = now.probabilities;
    const Vector expected = momentsOf(p);
    const auto hessian = [&] {
      Matrix lower = expected.asDiagonal();
      for (Index k = 0; k < count; ++k) {
        const Vector means = p.cwiseProduct(terms[k]).rowwise().sum();
        lower.col(k) = momentsOf(p.cwiseProduct(terms[k].colwise() - means));
      }
      blas::square(blas::Product::AtB, p, lower.bottomRightCorner(classes, classes), -1.0, 1.0);
      return lower;
    };
    // The ridge only fixes the constant that may be added to every bias.
    Vector change =
        Cholesky(hessian, 100 * settled, execution).solve(observed - expected, execution);
    for (const double before = loss;; change /= 2) {
      if (!(change.dot(observed - expected) > settled)) return {theta, before};
      now = softmaxAt(theta + change);
      loss = now.logNormaliser - observed.dot(theta + change);
      if (loss < before) break;
    }
    theta += change;
  }
  return {theta, loss};
}

double knotOf(const Matrix& scores, const Matrix& labels) {
  const Eigen::ArrayXXd weights = labels.rightCols(scores.cols());
  return ((weights * scores.array()).sum() / weights.sum() +
          ((1 - weights) * scores.array()).sum() / (1 - weights).sum()) /
         2;
}

double logitOf(double probability) {
  return std::clamp(std::log(probability / (1 - probability)), -700.0, 700.0);
}

}  // namespace

Matrix Calibration::logits(const Matrix& scores) const {
  return (slope * scores.array() + bend * (scores.array() - knot).max(0)).rowwise() +
         biases.array();
}

Matrix Calibration::probabilities(const Matrix& scores) const {
  return Softmax(columnPerClass(logits(scores))).probabilities;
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
  return logits(scores).array() - (scores.cols() == 1 ? logitOf(threshold) : 0);
}

double Calibration::scoreAt(double probability) const {
  const double pastKnot = logitOf(probability) - biases(0) - slope * knot;
  return knot + pastKnot / (pastKnot > 0 ? slope + bend : slope);
}

Calibration calibrate(const Matrix& scores, const Vector& targets, const Execution& execution) {
  // Scores that say nothing still keep their order, and give each class its share.
  constexpr double kLeastSlope = 1e-6;
  constexpr double kLeastSpread = 1e-9;
  // By chance alone, a bend gains this much in about one fit of 200.
  constexpr double kLeastGainOfBend = 4;
  const Execution serial = execution.quiet().withThreads(1);
  const Matrix labels = smoothedLabels(targets, std::max<Index>(scores.cols(), 2));
  const RowVector centre = scores.colwise().mean();
  const Matrix centred = scores.rowwise() - centre;
  const double spread = std::max(centred.norm() / std::sqrt(centred.size()), kLeastSpread);
  const auto calibrationAt = [&](const Vector& theta) {
    const double first = theta(theta.size() - labels.cols());
    const RowVector biases = theta.tail(scores.cols()).array() - first;
    return Calibration{theta(0) / spread, biases - theta(0) / spread * centre};
  };

  Vector flat(labels.cols() + 1);
  flat << kLeastSlope, labels.colwise().mean().array().log().transpose();
  std::vector<Matrix> terms{columnPerClass(centred / spread)};
  const LogisticFit straight = leastCrossEntropy(terms, labels, flat, serial);
  if (straight.theta(0) < kLeastSlope) return calibrationAt(flat);

  const double knot = knotOf(scores, labels);
  terms.push_back(columnPerClass((scores.array() - knot).max(0) / spread));
  Vector start(labels.cols() + 2);
  start << straight.theta(0), 0, straight.theta.tail(labels.cols());
  const LogisticFit bent = leastCrossEntropy(terms, labels, start, serial);
  if (bent.loss > straight.loss - kLeastGainOfBend ||
      std::min(bent.theta(0), bent.theta(0) + bent.theta(1)) < kLeastSlope)
    return calibrationAt(straight.theta);
  Calibration calibration = calibrationAt(bent.theta);
  calibration.bend = bent.theta(1) / spread;
  calibration.knot = knot;
  return calibration;
}

}  // namespace bochner
