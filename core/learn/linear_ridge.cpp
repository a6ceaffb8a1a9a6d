#include "core/learn/linear_ridge.h"

#include <algorithm>
#include <cmath>

#include "core/learn/model.h"
#include "core/linalg/blas.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/gram.h"
#include "core/linalg/symmetric.h"

namespace bochner {

LinearRidge::LinearRidge(const PreparedData& data, Index rows, double lambda,
                         const Execution& execution)
    : weights_(data.inputs(), data.outcome().outputs()) {
  const Execution quiet = execution.quiet();
  const ConstMatrixRef given = data.train.sample(rows);
  const CentredTargets targets = centredTargets(data.train.targets.head(rows), data.outcome());
  const RowVector centre = given.colwise().mean();
  if (rows < data.inputs()) {
    const Matrix x = given.rowwise() - centre;
    const auto products = [&] {
      Matrix sum = zeroSymmetric(rows, quiet);
      const Partition parts{x.cols(), 1024};
      for (Index p = 0; p < parts.count(); ++p)
        addOuterProduct(sum, columnsOf(x, parts[p]), 1, quiet);
      return sum;
    };
    blas::multiply(blas::Product::AtB, x,
                   Cholesky(products, lambda, quiet).solve(targets.values, quiet), weights_);
  } else {
    const auto centred = [&](Block block, MatrixRef out) {
      out = rowsOf(given, block).rowwise() - centre;
    };
    const NormalEquations equations =
        accumulateNormalEquations<double>(centred, data.inputs(), targets.values, quiet);
    weights_ = Cholesky([&] { return copySymmetric(equations.gram, quiet); }, lambda, quiet)
                   .solve(equations.rightSide, quiet);
  }
  offsets_ = targets.means - centre.lazyProduct(weights_);
}

Index LinearRidge::rowsWithin(double work, const PreparedData& data) {
  constexpr double kFewestRows = 100;
  const auto inputs = static_cast<double>(data.inputs());
  return std::min(data.labelledRows(),
                  static_cast<Index>(
                      std::max({kFewestRows, work / (inputs * inputs), std::sqrt(work / inputs)})));
}

Matrix LinearRidge::scores(const ConstMatrixRef& rows) const {
  Matrix sums = offsets_.replicate(rows.rows(), 1);
  blas::multiply(blas::Product::AB, rows, weights_, sums, 1.0, 1.0);
  return sums;
}

}  // namespace bochner
