#include "core/solvers/linear_ridge.h"

#include <algorithm>
#include <cmath>

#include "core/linalg/cholesky.h"
#include "core/linalg/gram.h"
#include "core/linalg/row_pairs.h"
#include "core/linalg/symmetric.h"
#include "core/model/model.h"

namespace bochner {

LinearRidge::LinearRidge(const PreparedData& data, Index rows, double lambda,
                         const Execution& execution)
    : weights_(data.inputs(), data.outcome().outputs()) {
  const Execution quiet = execution.quiet();
  const Rows given = data.train.sample(rows);
  // As a baseline, it is the same whatever scale the run gives its target.
  Outcome plain = data.outcome();
  plain.logShift.reset();
  const CentredTargets targets = centredTargets(data.train.targets.head(rows), plain);
  const RowVector centre = given.mean();
  if (rows < data.inputs()) {
    const Matrix dual = Cholesky([&] { return centredProducts(given, quiet); }, lambda, quiet)
                            .solve(targets.values, quiet);
    weights_ = given.transposeTimes(dual.rowwise() - dual.colwise().mean());
  } else {
    const auto centred = [&](Block block, MatrixRef out) {
      out = given.block(block).dense().rowwise() - centre;
    };
    const NormalEquations equations =
        accumulateNormalEquations(centred, data.inputs(), targets.values, quiet);
    weights_ = Cholesky([&] { return copySymmetric(equations.gram, quiet); }, lambda, quiet)
                   .solve(equations.rightSide, quiet);
  }
  offsets_ = targets.means - centre.lazyProduct(weights_);
}

Index LinearRidge::rowsWithin(double work, const PreparedData& data) {
  constexpr double kFewestRows = 100;
  const auto inputs = static_cast<double>(data.inputs());
  const double inDual =
      std::min(std::sqrt(work / (1 + data.train.inputs.valuesPerRow())), std::cbrt(3 * work));
  return std::min(data.labelledRows(),
                  static_cast<Index>(std::max({kFewestRows, work / (inputs * inputs), inDual})));
}

Matrix LinearRidge::scores(const Rows& rows) const {
  Matrix sums = offsets_.replicate(rows.rows(), 1);
  rows.multiply(weights_, sums, 1.0, 1.0);
  return sums;
}

}  // namespace bochner
