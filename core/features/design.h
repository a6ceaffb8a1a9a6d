#pragma once

#include <functional>

#include "core/base/execution.h"
#include "core/base/work.h"
#include "core/linalg/gram.h"

namespace bochner {

/// What working with a design matrix costs. Sizes are doubles, so that estimates cannot overflow.
struct DesignCosts {
  double rows = 0;
  double columns = 0;
  Work making{};         ///< Making all of Z once, in double precision.
  Work gram{};           ///< Multiplying out the smaller of ZᵀZ and ZZᵀ.
  Work product{};        ///< Zᵀ(Zv), for one output…
  Work furtherOutput{};  ///< …and for each one more.
  double productBytes = 0;
  bool sparse = false;

  /// Rough ends of the spectrum of a sparse ZZᵀ, to foresee the number of iterations: its mean row
  /// sum, and the share of a row's columns that no other row has.
  double crowding = 0;
  double loneShare = 0;
};

/// Zᵀ(Zv + offsets), perhaps in single precision. Empty offsets are zeros.
using NormalProduct =
    std::function<Matrix(const Matrix& v, const Matrix& offsets, const Execution&)>;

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

  /// To be used many times, while this design lives.
  virtual NormalProduct normalProduct(const Execution& /*execution*/) const {
    return [this](const Matrix& v, const Matrix& offsets, const Execution& execution) {
      Matrix u = times(v, execution);
      if (offsets.size() > 0) u += offsets;
      return transposeTimes(u, execution);
    };
  }

  /// ZᵀZ and Zᵀy over as many of the first rows as y has, in at least the given precision.
  virtual NormalEquations normalEquations(const Matrix& targets, Precision precision,
                                          const Execution& execution) const = 0;

  /// The same, but ZᵀZ may be only estimated, for the work of one row in every `groupRows`.
  virtual NormalEquations sketchedEquations(const Matrix& targets, Index /*groupRows*/,
                                            Precision precision, const Execution& execution) const {
    return normalEquations(targets, precision, execution);
  }

  /// The lower triangle of ZZᵀ.
  virtual Matrix innerProducts(const Execution& execution) const = 0;

  virtual DesignCosts costs() const = 0;
};

}  // namespace bochner
