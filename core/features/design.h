#pragma once

#include <optional>

#include "core/base/execution.h"
#include "core/linalg/gram.h"

namespace bochner {

/// Costs in floating-point operations at BLAS's rate, or their equal in time.
struct SparseCosts {
  double gram = 0;     ///< Forming the smaller of ZᵀZ and ZZᵀ.
  double product = 0;  ///< One product with Z and one with Zᵀ.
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

  /// ZᵀZ and Zᵀy, in at least the given precision.
  virtual NormalEquations normalEquations(const Matrix& targets, Precision precision,
                                          const Execution& execution) const = 0;

  /// The lower triangle of ZZᵀ.
  virtual Matrix innerProducts(const Execution& execution) const = 0;

  /// Present if products are cheap enough for a solver to iterate.
  virtual std::optional<SparseCosts> sparseCosts() const { return std::nullopt; }
};

}  // namespace bochner
