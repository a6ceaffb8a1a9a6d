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
class ProductMap;
class WaveMap;
struct SumParts;

/// Receives a map as its concrete type, with the weights to apply to it. Every map's scores
/// z(x)·weights take one of these few forms, in which models are saved and exported.
class MapVisitor {
 public:
  virtual void visit(const WaveMap& map, const Matrix& weights) = 0;
  virtual void visit(const GridMap& map, const Matrix& weights) = 0;
  virtual void visit(const KernelMap& map, const Matrix& weights) = 0;
  virtual void visit(const NeuronMap& map, const Matrix& weights) = 0;
  virtual void visit(const ProductMap& map, const Matrix& weights) = 0;
  virtual void visit(const SumParts& sum, const Matrix& weights) = 0;

 protected:
  ~MapVisitor() = default;
};

/// A shuffle, which gives row i the value of row order[i].
using RowOrder = std::vector<Index>;

/// Describes shuffled versions of `rows`, for permutation importance. There is one version for each
/// pair of an order and a block of `inputs`, in which only that block is shuffled, by that order.
/// Version number o·inputs.size() + b has order o and block b.
struct ShuffledRows {
  Rows rows;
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

  /// The scores Z·weights of the rows.
  virtual Matrix apply(const Rows& rows, const Matrix& weights,
                       const Execution& execution) const = 0;

  /// The scores Z·weights of each shuffled version of the rows.
  std::vector<Matrix> applyShuffled(const ShuffledRows& mixed, const Matrix& weights,
                                    const Execution& execution) const;
  /// The work of scoring one version in applyShuffled(), as a share of the work of apply(), if the
  /// shuffled block has `changed` inputs.
  virtual double rescoringCostShare(double /*changed*/) const { return 1; }
  /// The scores Z·weights of every point of `plane`, whose axes may run through categories.
  Matrix applyOnLattice(const Plane& plane, const Matrix& weights,
                        const Execution& execution) const;
  /// The scores Z·weights of every point of a `plane` that has no axis of categories. A map
  /// overrides this if the points' regular layout lets it do less work.
  virtual Matrix applyOnPlane(const Plane& plane, const Matrix& weights,
                              const Execution& execution) const;

  /// The lower triangle of ZZᵀ: the map's estimate of the kernel matrix.
  virtual Matrix innerProducts(const Rows& rows, const Execution& execution) const = 0;

  /// For each row, the part of ‖z‖² that is in none of the map's columns. It is 0 except in
  /// binning, where a row may fall in cells that have no column because no training row occupies
  /// them.
  virtual Vector unmappedSquaredNorms(const Rows& rows, const Execution& /*execution*/) const {
    return Vector::Zero(rows.rows());
  }

  /// A change to some `inputs` of the `chosen` rows. Each matrix has a row for each chosen row.
  struct Change {
    std::vector<Index> chosen;
    Block inputs;
    Matrix before;
    Matrix after;
  };
  /// A function that returns the scores Z·weights that the chosen rows have after a change.
  using Rescorer = std::function<Matrix(const Change& change)>;
  /// Makes a Rescorer for `rows`, which runs on one thread. By default it scores a changed copy of
  /// the rows. A map overrides this if it can reuse its work on the unchanged inputs, without which
  /// the time of shuffling every input grows as the square of their number.
  virtual Rescorer rescorerOf(const Rows& rows, const Matrix& weights,
                              const Execution& execution) const;
  /// How many rows applyShuffled() gives to one Rescorer.
  virtual Index rowsPerRescorer() const { return 240; }
};

}  // namespace bochner
