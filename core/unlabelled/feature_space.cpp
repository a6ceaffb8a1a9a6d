#include "core/unlabelled/feature_space.h"

#include "core/features/kernel_map.h"
#include "core/linalg/blas.h"
#include "core/linalg/symmetric.h"

namespace bochner {

FeatureSpace::FeatureSpace(const Kernel& kernel, const Rows& rows, const Execution& execution)
    : drawn_{std::make_shared<KernelMap>(kernel, rows), nullptr},
      kernel_(kernelMatrix(kernel, rows, execution)) {
  mirror(kernel_, execution);
}

void FeatureSpace::keepSmallKernelMatrix(const Execution& execution) {
  constexpr Index kMostRows = 2000;
  if (kernel_.size() > 0 || rows() > kMostRows) return;
  kernel_ = design()->innerProducts(execution.quiet());
  mirror(kernel_, execution);
}

Matrix FeatureSpace::innerProductsTimes(const Matrix& u, const Execution& execution) const {
  const Execution quiet = execution.quiet();
  if (kernel_.size() == 0 && !design()->costs().sparse)
    return design()->times(design()->transposeTimes(u, quiet), quiet);
  Matrix product(u.rows(), u.cols());
  if (kernel_.size() == 0) {
    for (Index j = 0; j < u.cols(); ++j)
      product.col(j) = design()->innerProductsTimes(u.col(j), quiet);
    return product;
  }
  quiet.forEachBlock({rows(), 256}, [&](Block block, int) {
    blas::multiply(blas::Product::AtB, columnsOf(kernel_, block), u, rowsOf(product, block));
  });
  return product;
}

Matrix FeatureSpace::weightsOf(const Matrix& u, const Execution& execution) const {
  return design() != nullptr ? design()->transposeTimes(u, execution.quiet()) : u;
}

}  // namespace bochner
