#include "core/kernels/length_scale.h"

#include <cmath>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/kernels/kernel_table.h"
#include "core/linalg/row_pairs.h"

namespace bochner {
namespace {

/// The differences x − y of some pairs of unequal rows. No kernel minds the order of the inputs, so
/// those that are not 0 come first, and the zeros that all pairs then end in are left off.
Matrix sampleDifferences(const Rows& rows, const Execution& execution) {
  constexpr Index kMostValues = 1'000'000;
  const Index wanted = std::clamp<Index>(kMostValues / rows.cols(), 101, 2001);
  std::vector<RowVector> pairs;
  Index width = 0;
  const auto consider = [&](Index i, Index j) {
    execution.checkStop();
    RowVector difference = rows.row(i) - rows.row(j);
    const Index size = std::remove(difference.begin(), difference.end(), 0.0) - difference.begin();
    if (size > 0) pairs.emplace_back(difference.head(size));
    width = std::max(width, size);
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

  Matrix differences = Matrix::Zero(std::ssize(pairs), width);
  for (Index p = 0; p < differences.rows(); ++p)
    differences.row(p).head(pairs[p].size()) = pairs[p];
  return differences;
}

}  // namespace

Kernel forAutomaticLength(const Kernel& kernel) {
  std::vector<KernelTerm> terms = kernel.terms();
  for (KernelTerm& term : terms) term.ownLength |= kernel.isSum() && !term.shape->lengthHasUnits;
  return Kernel(terms);
}

double automaticLengthScale(const Kernel& whole, const Rows& rows, const Execution& execution) {
  const auto open = std::find_if(
      whole.terms().begin(), whole.terms().end(),
      [](const KernelTerm& term) { return !term.ownLength && term.shape->lengthHasUnits; });
  if (open == whole.terms().end()) return 1;
  const Kernel kernel = open->shape->recipe != nullptr
                            ? Kernel({{open->shape, open->parameters, open->lengthScale}})
                            : Kernel(kGaussian);
  Matrix differences = sampleDifferences(rows, execution);
  if (differences.rows() == 0) return 1;

  // Every kernel value grows with ℓ, and so does their median: bisect on log ℓ.
  const Matrix origin = Matrix::Zero(1, differences.cols());
  Matrix sizes(differences.rows(), 1);
  foldPairs(simd::Fold::SumOfMagnitudes, differences, origin, 1, sizes);
  // A sum need only be taken once: its root, as a single input, gives the same value at every ℓ.
  const simd::Fold fold = kernel.terms()[0].recipe().fold;
  if (fold == simd::Fold::SumOfMagnitudes) differences = sizes;
  if (fold == simd::Fold::SumOfSquares) differences = Rows(differences).squaredNorms().cwiseSqrt();
  double low = std::log(sizes.minCoeff() / static_cast<double>(100 * rows.cols()));
  double high = std::log(100 * sizes.maxCoeff());
  const auto tooWide = [&](double logLength) {
    execution.checkStop();
    const Matrix values =
        kernel.stretched(std::exp(logLength))(differences, origin.leftCols(differences.cols()));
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
