#include "core/kernels/length_scale.h"

#include <cmath>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/kernels/kernel_table.h"

namespace bochner {
namespace {

/// The differences x − y of some pairs of unequal rows.
Matrix sampleDifferences(const ConstMatrixRef& rows, const Execution& execution) {
  constexpr Index kMostValues = 1'000'000;
  const Index wanted = std::clamp<Index>(kMostValues / rows.cols(), 101, 2001);
  std::vector<std::pair<Index, Index>> pairs;
  const auto consider = [&](Index i, Index j) {
    execution.checkStop();
    if (rows.row(i) != rows.row(j)) pairs.emplace_back(i, j);
  };

  RandomStream random(Purpose::LengthScale, 0);
  for (Index attempt = 0; attempt < 20 * wanted && std::ssize(pairs) < wanted; ++attempt) {
    const Index first = random.below(rows.rows());
    consider(first, random.below(rows.rows()));
  }
  // When nearly all rows are the same, random pairs miss the rest.
  if (pairs.empty()) {
    for (Index i = 1; i < rows.rows() && std::ssize(pairs) < wanted; ++i) consider(i, 0);
  }

  Matrix differences(pairs.size(), rows.cols());
  for (Index p = 0; p < differences.rows(); ++p) {
    differences.row(p) = rows.row(pairs[p].first) - rows.row(pairs[p].second);
  }
  return differences;
}

}  // namespace

Kernel forAutomaticLength(const Kernel& kernel) {
  std::vector<KernelTerm> terms = kernel.terms();
  for (KernelTerm& term : terms) term.ownLength |= kernel.isSum() && term.shape == &kPeriodic;
  return Kernel(terms);
}

double automaticLengthScale(const Kernel& whole, const ConstMatrixRef& rows,
                            const Execution& execution) {
  const auto open = std::find_if(
      whole.terms().begin(), whole.terms().end(),
      [](const KernelTerm& term) { return !term.ownLength && term.shape != &kPeriodic; });
  if (open == whole.terms().end()) return 1;
  const Kernel kernel = open->shape->recipe != nullptr
                            ? Kernel({{open->shape, open->parameters, open->lengthScale}})
                            : Kernel(kGaussian);
  const Matrix differences = sampleDifferences(rows, execution);
  if (differences.rows() == 0) return 1;

  // Every kernel value grows with ℓ, and so does their median: bisect on log ℓ.
  const Matrix origin = Matrix::Zero(1, rows.cols());
  const Vector sizes = differences.cwiseAbs().rowwise().sum();
  double low = std::log(sizes.minCoeff() / static_cast<double>(100 * rows.cols()));
  double high = std::log(100 * sizes.maxCoeff());
  const auto tooWide = [&](double logLength) {
    execution.checkStop();
    const Matrix values = kernel.stretched(std::exp(logLength))(differences, origin);
    return 2 * (values.array() > std::exp(-1.0)).count() > values.size();
  };
  // A heavy-tailed kernel is still above 1/e a hundred length scales away.
  while (low > std::log(1e-25) && tooWide(low)) low -= 5;
  while (high - low > 1e-12) {
    const double middle = (low + high) / 2;
    (tooWide(middle) ? high : low) = middle;
  }
  return std::exp(high);
}

}  // namespace bochner
