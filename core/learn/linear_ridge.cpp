#include "core/learn/linear_ridge.h"

#include "core/learn/model.h"
#include "core/linalg/blas.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/symmetric.h"

namespace bochner {

Matrix linearScores(const PreparedData& data, double lambda, double work,
                    const Execution& execution) {
  constexpr Index kFewestRows = 100;
  const Execution quiet = execution.quiet();
  const auto inputs = static_cast<double>(data.inputs());
  const auto affordable =
      static_cast<Index>(std::max(work / (inputs * inputs), std::sqrt(work / inputs)));
  const ConstMatrixRef rows = data.train.sample(std::max(kFewestRows, affordable));
  const CentredTargets targets =
      centredTargets(data.train.targets.head(rows.rows()), data.outcome());
  const RowVector centre = rows.colwise().mean();
  const Matrix x = rows.rowwise() - centre;
  const auto factorOf = [&](const Matrix& panel) {
    const auto gram = [&] {
      Matrix products = zeroSymmetric(panel.rows(), quiet);
      const Partition parts{panel.cols(), 1024};
      for (Index p = 0; p < parts.count(); ++p)
        addOuterProduct(products, columnsOf(panel, parts[p]), 1, quiet);
      return products;
    };
    return Cholesky(gram, lambda, quiet);
  };
  const auto times = [](blas::Product product, const Matrix& a, const Matrix& b) {
    Matrix result(product == blas::Product::AB ? a.rows() : a.cols(), b.cols());
    blas::multiply(product, a, b, result);
    return result;
  };
  const Matrix weights =
      x.rows() < x.cols()
          ? times(blas::Product::AtB, x, factorOf(x).solve(targets.values, quiet))
          : factorOf(x.transpose()).solve(times(blas::Product::AtB, x, targets.values), quiet);
  return times(blas::Product::AB, data.test.inputs.rowwise() - centre, weights).rowwise() +
         targets.means;
}

}  // namespace bochner
