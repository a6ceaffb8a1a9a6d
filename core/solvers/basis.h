#pragma once

#include "core/features/family.h"
#include "core/linalg/cholesky.h"

namespace bochner {

/// A map with weights and offsets, whose scores are z(x)·weights + offsets.
struct WeightedMap {
  std::shared_ptr<const FeatureMap> map;
  Matrix weights;
  RowVector offsets;
};

/// The features Z of the training rows and then a column of ones, for solvers that make many passes
/// over them. Z is held in single precision if it fits in memory.
///
/// A fit depends on Z only through K = ZZᵀ. So the exact kernel, and a map with more columns than
/// rows, use the Cholesky factor of K = LLᵀ as their Z.
class Basis {
 public:
  /// The rows must outlive the basis.
  Basis(DrawnFeatures drawn, const Rows& rows, const Execution& execution);
  Basis(const Kernel& kernel, const Rows& rows, const Execution& execution);

  /// How a basis of a design with these costs is kept.
  enum class Form { Factor, Held, Remade };
  static Form formOf(const DesignCosts& costs);

  Index rows() const { return rows_; }
  /// The columns, with the column of ones.
  Index columns() const { return 1 + (isHeld() ? held_.cols() : design_->columns()); }
  bool isHeld() const { return held_.size() > 0; }

  Matrix times(const Matrix& weights, const Execution& execution) const;
  Matrix transposeTimes(const Matrix& u, const Execution& execution) const;

  /// The lower triangle of Σ dᵢzᵢzᵢᵀ for the `rowWeights` d. If more than `mostRows` rows have
  /// weight, it is estimated from that many, drawn in proportion to d. If the basis is not held,
  /// every row takes the mean weight.
  Matrix gram(const Vector& rowWeights, Index mostRows, Precision precision,
              const Execution& execution) const;

  /// The model that these weights on the basis stand for.
  WeightedMap modelOf(const Matrix& weights, const Execution& execution) const;

 private:
  void holdFactor(const std::function<Matrix()>& innerProducts, double size,
                  const Execution& execution);

  Index rows_;
  std::shared_ptr<const FeatureMap> map_;
  std::unique_ptr<const Design> design_;  ///< It is null for the exact kernel.
  std::optional<Cholesky> factor_;
  MatrixOf<float> held_;
};

}  // namespace bochner
