#pragma once

#include <functional>
#include <span>

#include "core/base/execution.h"
#include "core/base/work.h"
#include "core/linalg/conjugate_gradients.h"
#include "core/linalg/gram.h"

namespace bochner {

/// What working with a design matrix costs. Sizes are doubles, so that estimates cannot overflow.
struct DesignCosts {
  double rows = 0;
  double columns = 0;
  Work making{};            ///< Making all of Z once, in double precision.
  Work gram{};              ///< Multiplying out the smaller of ZᵀZ and ZZᵀ.
  Work product{};           ///< Computing Zᵀ(Zv) for one output (one column of v).
  Work furtherOutput{};     ///< What each further output adds to `product`.
  double productBytes = 0;  ///< The extra memory that computing that product needs.
  bool sparse = false;
  /// Whether ZᵀZ is worth forming from rounded features. It is not if making the features, in
  /// double, costs as much as multiplying them out, or if they need double's digits.
  bool roundable = true;

  /// For a sparse Z, a rough estimate of the largest eigenvalue of ZZᵀ: its mean row sum. With
  /// `singletonCellShare`, it predicts the number of steps of conjugate gradients.
  double meanKernelRowSum = 0;
  /// For a sparse Z, a rough estimate of the smallest eigenvalue of ZZᵀ: the share of a row's
  /// non-zero columns that no other row has.
  double singletonCellShare = 0;
};

/// A function that computes Zᵀ(Zv + offsets), possibly in single precision. An empty `offsets`
/// means zeros.
using NormalProduct =
    std::function<Matrix(const Matrix& v, const Matrix& offsets, const Execution&)>;

/// Ridge's dual system, for conjugate gradients. Its rows may be in an order of the design's
/// choosing.
struct DualSystem : LinearSystem {
  /// Row i of the system is row order[i] of Z. It is empty if the order is Z's own.
  std::span<const std::int32_t> order{};
};

/// The design matrix Z, the features of the training rows, as the operations that solvers need.
class Design {
 public:
  Design() = default;
  Design(const Design&) = delete;
  Design& operator=(const Design&) = delete;
  virtual ~Design() = default;

  virtual Index rows() const = 0;
  virtual Index columns() const = 0;

  /// Zw.
  virtual Matrix times(const Matrix& w, const Execution& execution) const = 0;

  /// Zᵀu.
  virtual Matrix transposeTimes(const Matrix& u, const Execution& execution) const = 0;

  /// ZZᵀu.
  virtual Vector innerProductsTimes(const Vector& u, const Execution& execution) const {
    return times(transposeTimes(u, execution), execution);
  }

  /// The system (ZZᵀ + λI)α = y. It is valid only while this design lives.
  virtual DualSystem dualSystem(const Matrix& targets, double lambda,
                                const Execution& execution) const {
    const auto times = [this, lambda, execution](const Matrix& v) -> Matrix {
      return lambda * v + this->times(transposeTimes(v, execution), execution);
    };
    return {{times, targets}};
  }

  /// Returns a function that computes Zᵀ(Zv + offsets). It may be costly to make, so it is meant to
  /// be called many times. It is valid only while this design lives.
  virtual NormalProduct normalProduct(const Execution& /*execution*/) const {
    return [this](const Matrix& v, const Matrix& offsets, const Execution& execution) {
      Matrix u = times(v, execution);
      if (offsets.size() > 0) u += offsets;
      return transposeTimes(u, execution);
    };
  }

  /// ZᵀZ and Zᵀy, where y is `targets`, in at least the given precision. If y has fewer rows than
  /// Z, only that many of Z's first rows are used.
  virtual NormalEquations normalEquations(const Matrix& targets, Precision precision,
                                          const Execution& execution) const = 0;

  /// As normalEquations(), but ZᵀZ may be replaced by an estimate from a sketch that has one row
  /// for every `groupRows` rows of Z (see countSketch). Zᵀy is not sketched.
  virtual NormalEquations sketchedEquations(const Matrix& targets, Index /*groupRows*/,
                                            const Execution& execution) const {
    return normalEquations(targets, Precision::Single, execution);
  }

  /// The lower triangle of ZZᵀ.
  virtual Matrix innerProducts(const Execution& execution) const = 0;

  virtual DesignCosts costs() const = 0;
};

}  // namespace bochner
