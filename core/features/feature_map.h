#pragma once

#include "core/base/execution.h"
#include "core/features/plane.h"
#include "core/linalg/matrix.h"

namespace bochner {

class GridMap;
class KernelMap;
class WaveMap;

/// Any map's scores z(x)·weights take one of three forms, in which models are saved and exported.
class MapVisitor {
 public:
  virtual void visit(const WaveMap& map, const Matrix& weights) = 0;
  virtual void visit(const GridMap& map, const Matrix& weights) = 0;
  virtual void visit(const KernelMap& map, const Matrix& weights) = 0;

 protected:
  ~MapVisitor() = default;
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
  virtual Matrix apply(const ConstMatrixRef& rows, const Matrix& weights,
                       const Execution& execution) const = 0;

  /// The same on any plane's points.
  Matrix applyOnLattice(const Plane& plane, const Matrix& weights,
                        const Execution& execution) const;
  /// The same for a plane without categories. A map overrides this where the lattice lets it do
  /// less work.
  virtual Matrix applyOnPlane(const Plane& plane, const Matrix& weights,
                              const Execution& execution) const;

  /// The lower triangle of ZZᵀ: the map's estimate of the kernel matrix.
  virtual Matrix innerProducts(const ConstMatrixRef& rows, const Execution& execution) const = 0;
};

}  // namespace bochner
