#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/features/family.h"

namespace bochner {

/// Some rows as points φ(xᵢ) in a feature space: that of a drawn map, or that of the exact kernel,
/// which is known only through the kernel matrix. Below, K is the matrix of the inner products
/// φ(xᵢ)·φ(xⱼ).
class FeatureSpace {
 public:
  /// The first constructor is for a drawn map, and the second for the exact kernel. In both cases
  /// the rows must outlive the space.
  explicit FeatureSpace(DrawnFeatures drawn) : drawn_(std::move(drawn)) {}
  FeatureSpace(const Kernel& kernel, const Rows& rows, const Execution& execution);

  Index rows() const { return design() != nullptr ? design()->rows() : kernel_.rows(); }
  const std::shared_ptr<const FeatureMap>& map() const { return drawn_.map; }
  const std::vector<std::string>& warnings() const { return drawn_.warnings; }
  /// The design matrix of the drawn map, or null for the exact kernel.
  const Design* design() const { return drawn_.design.get(); }

  /// Forms and keeps K if there are few rows, to speed up work that takes many products with it.
  void keepSmallKernelMatrix(const Execution& execution);
  /// K·u.
  Matrix innerProductsTimes(const Matrix& u, const Execution& execution) const;
  /// The weights w for which map() gives the scores z(x)·w = φ(x)·Σᵢ uᵢφ(xᵢ).
  Matrix weightsOf(const Matrix& u, const Execution& execution) const;

 private:
  DrawnFeatures drawn_;
  Matrix kernel_;  ///< The whole of K, or empty.
};

}  // namespace bochner
