#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/features/family.h"

namespace bochner {

/// Some rows as points φ(xᵢ): their random features, or exactly, through the kernel matrix.
/// Below, K holds their inner products.
class FeatureSpace {
 public:
  /// Both refer to the rows, which must outlive them.
  explicit FeatureSpace(DrawnFeatures drawn) : drawn_(std::move(drawn)) {}
  FeatureSpace(const Kernel& kernel, const Rows& rows, const Execution& execution);

  Index rows() const { return design() != nullptr ? design()->rows() : kernel_.rows(); }
  const std::shared_ptr<const FeatureMap>& map() const { return drawn_.map; }
  const std::vector<std::string>& warnings() const { return drawn_.warnings; }
  /// Null for the exact space.
  const Design* design() const { return drawn_.design.get(); }

  /// Forms K if that is small, for work that takes many products with it.
  void keepSmallKernelMatrix(const Execution& execution);
  /// K·u.
  Matrix innerProductsTimes(const Matrix& u, const Execution& execution) const;
  /// The weights with which map() gives φ(x)·Σᵢ uᵢφ(xᵢ).
  Matrix weightsOf(const Matrix& u, const Execution& execution) const;

 private:
  DrawnFeatures drawn_;
  Matrix kernel_;  ///< The whole of K, or empty.
};

}  // namespace bochner
