#pragma once

#include <memory>

#include "core/features/family.h"

namespace bochner {

/// A map whose features are all stored. It need only make a block of them; the rest follows.
class DenseMap : public FeatureMap {
 public:
  /// Writes columns of Z, from `firstColumn`, into `out`. Ranges begin at multiples of 64.
  virtual void features(const Rows& rows, Index firstColumn, MatrixRef out) const = 0;

  /// The same in single precision. By default, the doubles rounded.
  virtual void narrowFeatures(const Rows& rows, Index firstColumn, RefOf<float> out) const;

  /// False if making the features, in double, costs as much as their Gram matrix.
  virtual bool gainsFromSinglePrecision() const { return true; }

  /// True if each call of features() has much to do that more columns would share.
  virtual bool prefersWideTiles() const { return false; }

  Matrix apply(const Rows& rows, const Matrix& weights, const Execution& execution) const override;
  Matrix innerProducts(const Rows& rows, const Execution& execution) const override;

  /// Zᵀu for each group of so many rows alone, side by side, and perhaps in single precision.
  virtual Matrix groupSums(const Rows& rows, Index groupRows, const ConstMatrixRef& u) const;

  virtual DesignCosts costs(const Rows& rows) const = 0;

  /// Computes Zᵀ(Zv) in one pass. It is empty if the map cannot.
  virtual NormalProduct fusedProduct(const Rows& /*rows*/, const Execution& /*execution*/) const {
    return {};
  }
};

/// A dense map with its design matrix on `trainingRows`.
DrawnFeatures withDesign(const std::shared_ptr<const DenseMap>& map, const Rows& trainingRows);

/// The nominal work of drawing one random number, and of one row's product with one direction.
constexpr double kFlopsPerQuantile = 500;
double flopsPerProjection(const Rows& rows);

/// For a dense map with no fused product.
DesignCosts denseCosts(Index rows, double columns, double flopsPerEntry);

}  // namespace bochner
