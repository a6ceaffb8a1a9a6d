#include "core/learn/kernel_error.h"

#include <cmath>

namespace bochner {
namespace {

template <class Term>
double meanOverPairs(Index rows, Term term) {
  double sum = 0;
  for (Index j = 0; j < rows; ++j) {
    for (Index i = j + 1; i < rows; ++i) sum += term(i, j);
  }
  return 2 * sum / static_cast<double>(rows * (rows - 1));
}

}  // namespace

KernelSample::KernelSample(const Kernel& kernel, const ConstMatrixRef& rows)
    : rows_(rows.topRows(std::min(kRows, rows.rows()))),
      kernel_(kernel(rows_, rows_)),
      kernelAtDouble_(kernel.stretched(0.5)(rows_, rows_)) {}

double KernelSample::error(const FeatureMap& map, const Execution& execution) const {
  const Matrix estimate = map.innerProducts(rows_, execution);
  return std::sqrt(meanOverPairs(rows_.rows(), [&](Index i, Index j) {
    const double difference = estimate(i, j) - kernel_(i, j);
    return difference * difference;
  }));
}

std::optional<double> KernelSample::expectedError(const Family& family, Index draws) const {
  if (family.variance == nullptr) return std::nullopt;
  const double variance = meanOverPairs(rows_.rows(), [&](Index i, Index j) {
    return family.variance(kernel_(i, j), kernelAtDouble_(i, j));
  });
  return std::sqrt(std::max(variance, 0.0) / static_cast<double>(draws));
}

}  // namespace bochner
