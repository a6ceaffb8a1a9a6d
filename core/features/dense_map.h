#pragma once

#include <algorithm>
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

/// Like a Rescorer, but it returns the rows' projections x·directions + biases. It keeps those of
/// the unchanged rows, and adds the change's share. `directions` must outlive it.
FeatureMap::Rescorer projectionsOf(const Rows& rows, const ConstMatrixRef& directions,
                                   const RowVector& biases);

/// The rescoringCostShare() of a map that is rescored from such projections.
inline double projectionCostShare(double changed, Index inputs) {
  constexpr double kInputsWorthOfOtherWork = 30;
  return (changed + kInputsWorthOfOtherWork) /
         (static_cast<double>(inputs) + kInputsWorthOfOtherWork);
}

/// How many rows to give a Rescorer that keeps this many values for each, so that they stay in the
/// cache.
inline Index rowsInCache(Index valuesPerRow) {
  return std::clamp<Index>(32'768 / valuesPerRow, 16, 240);
}

/// The nominal flops of drawing one random number from a distribution such as the normal.
constexpr double kFlopsPerQuantile = 500;
/// The nominal flops of the dot product of one of these rows with one dense vector.
double flopsPerProjection(const Rows& rows);

/// The costs of the design matrix of a dense map that has no wavePass(), where making one entry
/// of Z takes `flopsPerEntry`.
DesignCosts denseCosts(Index rows, double columns, double flopsPerEntry);

}  // namespace bochner
