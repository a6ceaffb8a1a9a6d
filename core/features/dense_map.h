#pragma once

#include <memory>

#include "core/features/family.h"

namespace bochner {

class WavePass;

/// A feature map whose Z is dense. A subclass computes any block of Z in features(), and the
/// products with Z are built on that.
class DenseMap : public FeatureMap {
 public:
  /// Writes the features of `rows` into `out`: out.cols() columns of Z, starting at `firstColumn`,
  /// which must be a multiple of 64.
  virtual void features(const Rows& rows, Index firstColumn, MatrixRef out) const = 0;

  /// As features(), but in single precision. By default it computes doubles and rounds them.
  virtual void floatFeatures(const Rows& rows, Index firstColumn, RefOf<float> out) const;

  /// Whether ZᵀZ is worth forming in single precision. It is not if making the features, in double,
  /// costs as much as multiplying them out, or if they need double's digits.
  virtual bool gainsFromSinglePrecision() const { return true; }

  /// Whether each call of features() has a large fixed cost, so that it is best asked for many
  /// columns at once.
  virtual bool prefersWideTiles() const { return false; }

  Matrix apply(const Rows& rows, const Matrix& weights, const Execution& execution) const override;
  Matrix innerProducts(const Rows& rows, const Execution& execution) const override;

  virtual DesignCosts costs(const Rows& rows) const = 0;

  /// The quick way of passing over these rows that Fourier features have. It is null for other
  /// maps, and for rows that do not suit it.
  virtual std::shared_ptr<const WavePass> wavePass(const Rows& /*rows*/,
                                                   const Execution& /*execution*/) const {
    return nullptr;
  }
};

/// A dense map with its design matrix on `trainingRows`.
DrawnFeatures withDesign(const std::shared_ptr<const DenseMap>& map, const Rows& trainingRows);

/// The nominal flops of drawing one random number from a distribution such as the normal.
constexpr double kFlopsPerQuantile = 500;
/// The nominal flops of the dot product of one of these rows with one dense vector.
double flopsPerProjection(const Rows& rows);

/// The costs of the design matrix of a dense map that has no wavePass(), where making one entry
/// of Z takes `flopsPerEntry`.
DesignCosts denseCosts(Index rows, double columns, double flopsPerEntry);

}  // namespace bochner
