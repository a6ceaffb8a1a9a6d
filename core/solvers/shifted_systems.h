#pragma once

#include <optional>
#include <vector>

#include "core/linalg/tridiagonal.h"

namespace bochner {

struct ShiftedSolutions {
  Matrix x;  ///< The solutions for each λ, side by side.
  std::vector<double> logDeterminants;
  std::vector<double> jitters;
};

/// The systems (A + λI)x = b for several values of λ, where A is a Gram matrix. If there are enough
/// values, they share one tridiagonal form. A must outlive this object.
class ShiftedSystems {
 public:
  /// Only a's lower triangle is read.
  ShiftedSystems(const Matrix& a, std::vector<double> lambdas, const Execution& execution);

  ShiftedSolutions solve(const Matrix& b, const Execution& execution) const;

  /// A least-squares problem on most of the rows that A was summed over.
  struct Subset {
    Matrix gram;  ///< The lower triangle.
    Matrix rightSide;
    RowVector squaredTargets;  ///< Their sum, for each output.
    double share = 1;          ///< The share of A's rows that it has.
  };

  /// Solves the subset's systems by conjugate gradients, until the fitted values are right to
  /// `tolerance`. Its Gram matrix is near share·A, so A's tridiagonal form preconditions them all.
  /// The result is absent if that would take longer than a tridiagonal form of the subset's own.
  std::optional<Matrix> iterateOn(Subset& subset, double tolerance,
                                  const Execution& execution) const;

 private:
  bool standsClear(double lambda) const { return lambda > leastShift_; }

  const Matrix& a_;
  std::vector<double> lambdas_;
  double leastShift_;
  std::optional<Tridiagonal> form_;
};

}  // namespace bochner
