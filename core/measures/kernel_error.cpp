#include "core/measures/kernel_error.h"

#include <cmath>

#include "core/features/kernel_map.h"

namespace bochner {
namespace {

template <class Term>
double meanOverPairs(Index rows, Term term) {
  double sum = 0;
  for (Index j = 0; j < rows; ++j) {
    for (Index i = j + 1; i < rows; ++i) sum += term(i, j);
  }
  return 2 * sum / static_cast<double>(wideProduct(rows, rows - 1));
}

}  // namespace

KernelSample::KernelSample(const Kernel& kernel, const Rows& rows, const Execution& execution)
    : rows_(rows.first(kRows)),
      kernel_(kernelMatrix(kernel, rows_, execution)),
      variance_(kernel, rows_, rows_, execution) {}

double KernelSample::error(const FeatureMap& map, const Execution& execution) const {
  const Matrix estimate = map.innerProducts(rows_, execution);
  return std::sqrt(meanOverPairs(rows_.rows(), [&](Index i, Index j) {
    const double difference = estimate(i, j) - kernel_(i, j);
    return difference * difference;
  }));
}

std::optional<double> KernelSample::expectedError(const Family& family, Index draws) const {
  if (family.variance == nullptr) return std::nullopt;
  const Matrix variances = variance_.of(family, draws);
  return std::sqrt(meanOverPairs(rows_.rows(), [&](Index i, Index j) { return variances(i, j); }));
}

}  // namespace bochner
