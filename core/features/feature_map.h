#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/base/execution.h"
#include "core/features/plane.h"
#include "core/linalg/rows.h"

namespace bochner {

class GridMap;
class KernelMap;
class NeuronMap;
class WaveMap;
struct SumParts;

/// Any map's scores z(x)·weights take one of a few forms, in which models are saved and exported.
class MapVisitor {
 public:
  virtual void visit(const WaveMap& map, const Matrix& weights) = 0;
  virtual void visit(const GridMap& map, const Matrix& weights) = 0;
  virtual void visit(const KernelMap& map, const Matrix& weights) = 0;
  virtual void visit(const NeuronMap& map, const Matrix& weights) = 0;
  virtual void visit(const SumParts& sum, const Matrix& weights) = 0;

 protected:
  ~MapVisitor() = default;
};

/// A shuffle, which gives row i the value of row order[i].
using RowOrder = std::vector<Index>;

/// Several versions of the same rows: for each order in turn, one with each block of inputs
/// shuffled.
struct MixedRows {
  ConstMatrixRef rows;
  std::span<const RowOrder> orders;
  std::span<const Block> inputs;
};

/// A drawn map x ↦ z(x). Below, Z has a row z(x) for each given row x; it is never held whole.
class FeatureMap {
 public:
  FeatureMap() = default;
  FeatureMap(const FeatureMap&) = delete;
  FeatureMap& operator=(const FeatureMap&) = delete;
  virtual ~FeatureMap() = default;

  virtual Index columns() const = 0;

  virtual void accept(MapVisitor& visitor, const Matrix& weights) const = 0;

  /// Z·weights.
  virtual Matrix apply(const Rows& rows, const Matrix& weights,
                       const Execution& execution) const = 0;

  /// The same for each version of the rows.
  std::vector<Matrix> applyMixed(const MixedRows& mixed, const Matrix& weights,
                                 const Execution& execution) const;
  /// The work of one version, where its block has `changed` inputs, as a share of apply()'s.
  virtual double mixingShare(double /*changed*/) const { return 1; }
  /// Z·weights on any plane's points.
  Matrix applyOnLattice(const Plane& plane, const Matrix& weights,
                        const Execution& execution) const;
  /// The same for a plane without categories. A map overrides this where the lattice lets it do
  /// less work.
  virtual Matrix applyOnPlane(const Plane& plane, const Matrix& weights,
                              const Execution& execution) const;

  /// The lower triangle of ZZᵀ: the map's estimate of the kernel matrix.
  virtual Matrix innerProducts(const Rows& rows, const Execution& execution) const = 0;

  /// For each row, the part of ‖z‖² that no column holds: binning has cells that no training row
  /// occupies.
  virtual Vector missingSquares(const Rows& rows, const Execution& /*execution*/) const {
    return Vector::Zero(rows.rows());
  }

 protected:
  /// Z·weights for the `chosen` rows, once they have those `values` in those `inputs`.
  using Rescorer =
      std::function<Matrix(const std::vector<Index>& chosen, Block inputs, const Matrix& values)>;
  /// One that changes the rows, and applies `map` to them.
  static Rescorer rescorerThrough(const FeatureMap& map, const Matrix& rows, Matrix weights,
                                  const Execution& execution);
  /// How many rows a rescorer takes at once.
  virtual Index mixingRows() const { return 240; }
  /// It runs on one thread. A map overrides this where it can reuse work on the rows.
  virtual Rescorer rescorerOf(const Matrix& rows, const Matrix& weights,
                              const Execution& execution) const {
    return rescorerThrough(*this, rows, weights, execution);
  }
};

}  // namespace bochner
