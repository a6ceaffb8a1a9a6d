#pragma once

#include <vector>

#include "core/data/transform.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// An increasing function of one input, made of straight pieces whose steepness can be learned. Its
/// parameters are the logarithms of the factors by which the pieces are stretched.
class Warp {
 public:
  /// The straight line with this slope, which has no parameters.
  explicit Warp(double slope = 1) : slope_(slope) {}

  /// The warp that learning starts from. It has about a dozen pieces with equal shares of the
  /// values, and lies between their ranks and the values themselves. Its results have a variance
  /// of 1. It is straight if there are no more than two different values.
  static Warp startingFrom(std::vector<double> values);

  /// The straight line that gives the values a variance of 1, or puts two different values 2 apart.
  static Warp straightFor(const std::vector<double>& values);

  Index parameters() const { return rises_.size(); }

  /// The warp with these parameters, multiplied by `factor`.
  Transform at(const Eigen::Ref<const Vector>& logStretches, double factor) const;

  /// The gradient of a loss by the parameters, given its gradient by the warp's result for each of
  /// the `values`.
  Vector gradient(const Eigen::Ref<const Vector>& logStretches,
                  const Eigen::Ref<const Vector>& values,
                  const Eigen::Ref<const Vector>& byResults) const;

 private:
  double slope_;
  std::vector<double> knots_;
  Vector rises_;  ///< How far the warp rises over each piece, before the piece is stretched.
};

}  // namespace bochner
