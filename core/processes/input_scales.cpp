#include "core/processes/input_scales.h"

#include <numeric>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/kernels/kernel_table.h"
#include "core/kernels/length_scale.h"
#include "core/model/model.h"
#include "core/processes/descent.h"
#include "core/processes/evidence_gradient.h"

namespace bochner {
namespace {

using RowGroups = std::vector<std::vector<Index>>;

/// A kernel that folds by a product, or has no recipe, has no gradient here, so one of the same
/// roughness stands in. A sum goes by its first term.
KernelTerm termToLearnWith(const Kernel& kernel) {
  const KernelTerm& term = kernel.terms()[0];
  if (term.shape->recipe != nullptr && term.recipe().decay != Recipe::Decay::None)
    return {term.shape, term.parameters};
  return {kernel.hasPitches() ? &kLaplacian : &kGaussian};
}

/// The rows to learn from. Their columns of numbers are standardised, whatever the scaling, so that
/// equal factors are a fair place to start and to be drawn back to.
struct ScaleSample {
  explicit ScaleSample(const PreparedData& data)
      : encoder(data.schema->encoder), logSpreads(Vector::Zero(std::ssize(encoder.sources()))) {
    constexpr Index kMostValues = 20'000'000;
    const Index most = std::max(kRandomGroupRows, kMostValues / data.inputs());
    std::vector<Index> labelled;
    for (Index i = 0; i < data.train.rows() && std::ssize(labelled) < most; ++i) {
      if (!std::isnan(data.train.targets(i))) labelled.push_back(i);
    }
    if (labelled.empty()) throw SettingsError("input-scales cannot be learned without a target.");
    rows = picked(data.train.inputs, labelled).dense();
    targets = centredTargets(data.train.targets(labelled), data.outcome()).values;
    targets /= std::max(targets.cwiseAbs().maxCoeff(), 1e-300);
    for (Index j = 0; j < logSpreads.size(); ++j) {
      auto column = rows.col(encoder.sources()[j].inputs.begin).array();
      const double spread = std::sqrt((column - column.mean()).square().mean());
      if (encoder.sources()[j].muted || (column == 0 || column == 1).all() || !(spread > 1e-100))
        continue;
      column /= spread;
      logSpreads(j) = std::log(spread);
    }
  }

  Index columns() const { return logSpreads.size(); }

  /// A point has the log of each column's factor at ℓ = 1, and last log λ.
  RowVector factorsAt(const Vector& point) const {
    return encoder.byInput({point.data(), encoder.sources().size()}).array().exp();
  }

  Vector pointOf(const LearnedScales& scales) const {
    Vector point(columns() + 1);
    point << (Vector::Map(scales.factors.data(), columns()).array() / scales.lengthScale).log() +
                 logSpreads.array(),
        std::log(scales.lambda);
    return point;
  }

  LearnedScales scalesAt(const Vector& point) const {
    const Vector logs = point.head(columns()) - logSpreads;
    const double largest = logs.maxCoeff();
    LearnedScales scales{{}, std::exp(-largest), std::exp(point(columns()))};
    for (const double log : logs) scales.factors.push_back(rounded(std::exp(log - largest), 3));
    return scales;
  }

  const Encoder& encoder;
  Vector logSpreads;
  Matrix rows;
  Matrix targets;
};

/// So many groups of so many rows, within `work`: fewer groups first, and then smaller ones.
std::pair<Index, Index> affordableGroups(double work, Index size, const ScaleSample& sample) {
  constexpr Index kFewestRows = 100;
  const auto workOf = [&](Index rows) {
    return evidenceWork(rows, sample.rows.cols(), sample.targets.cols());
  };
  while (size > kFewestRows && workOf(size) > work) size -= size / 10;
  const Index count = std::max<Index>(1, static_cast<Index>(work / workOf(size)));
  const Index needed = (sample.rows.rows() + size - 1) / size;
  return needed <= count ? std::pair(needed, sample.rows.rows() / needed) : std::pair(count, size);
}

/// The rows are in random order.
void addRandomGroups(RowGroups& groups, double work, const ScaleSample& sample) {
  const auto [count, size] = affordableGroups(work, kRandomGroupRows, sample);
  for (Index g = 0; g < count; ++g) {
    std::vector<Index>& group = groups.emplace_back(size);
    std::iota(group.begin(), group.end(), g * size);
  }
}

/// Each group is the first row that is still free, and the free rows nearest to it.
void addNeighbourGroups(RowGroups& groups, double work, const ScaleSample& sample,
                        const Vector& point, simd::Fold fold, const Execution& execution) {
  const auto [count, size] = affordableGroups(work, kRandomGroupRows / 2, sample);
  const Matrix rows = sample.rows.array().rowwise() * sample.factorsAt(point).array();
  std::vector<Index> free(rows.rows());
  std::iota(free.begin(), free.end(), 0);
  Vector distances(rows.rows());
  for (Index g = 0; g < count; ++g) {
    execution.checkStop();
    const Index first = *std::min_element(free.begin(), free.end());
    simd::foldPairs(fold, simd::viewOf(rows), simd::viewOf(rows.middleRows(first, 1)), 1,
                    simd::viewOf(distances));
    std::partial_sort(free.begin(), free.begin() + size, free.end(), [&](Index a, Index b) {
      return std::pair(distances(a), a) < std::pair(distances(b), b);
    });
    groups.emplace_back(free.begin(), free.begin() + size);
    free.erase(free.begin(), free.begin() + size);
  }
}

/// ⅛‖log factors − their mean‖² less the log evidence, per value of the targets.
double penalisedLoss(const KernelTerm& term, const ScaleSample& sample, const RowGroups& groups,
                     const Vector& point, Vector& gradient, const Execution& execution) {
  const Index columns = sample.columns();
  const RowVector factors = sample.factorsAt(point);
  std::vector<EvidenceGradient> parts(groups.size());
  const auto measure = [&](Index g, const Execution& within) {
    parts[g] = evidenceByInputs(
        term, sample.rows(groups[g], Eigen::all).array().rowwise() * factors.array(),
        sample.targets(groups[g], Eigen::all), std::exp(point(columns)), within);
  };
  if (groups.size() == 1) {
    measure(0, execution);
  } else {
    execution.forEach(std::ssize(groups),
                      [&](Index g, int) { measure(g, execution.withThreads(1)); });
  }
  EvidenceGradient sum;
  for (const EvidenceGradient& part : parts) sum += part;
  const Evidence& evidence = sum.evidence;

  const Vector byInput = sum.ofLogarithm();
  const Vector apart = point.head(columns).array() - point.head(columns).mean();
  for (Index j = 0; j < columns; ++j)
    gradient(j) = apart(j) / 4 - rowsOf(byInput, sample.encoder.sources()[j].inputs).sum();
  gradient(columns) = -byInput(sample.rows.cols());
  gradient /= evidence.values;
  return (apart.squaredNorm() / 8 - evidence.logarithm()) / evidence.values;
}

}  // namespace

LearnedScales learnInputScales(const Kernel& kernel, const PreparedData& data,
                               const ScaleSearch& search, const Execution& execution) {
  const Execution quiet = execution.quiet();
  const KernelTerm term = termToLearnWith(kernel);
  const ScaleSample sample(data);
  const auto pointWith = [&](double logFactor, double lambda) {
    Vector point = Vector::Constant(sample.columns() + 1, logFactor);
    point(sample.columns()) = std::log(lambda);
    return point;
  };
  const double usual = -std::log(automaticLengthScale(Kernel({term}), sample.rows, quiet));
  const Vector low = pointWith(usual - 10, 1e-6);
  const Vector high = pointWith(usual + 7, 100);
  const Vector start = (search.start ? sample.pointOf(*search.start) : pointWith(usual, 0.1))
                           .cwiseMax(low)
                           .cwiseMin(high);

  RowGroups groups;
  const double work = search.work / search.steps;
  if (search.neighbourShare < 1)
    addRandomGroups(groups, (1 - search.neighbourShare) * work, sample);
  if (search.neighbourShare > 0)
    addNeighbourGroups(groups, search.neighbourShare * work, sample, start, term.recipe().fold,
                       quiet);
  const auto loss = [&](const Vector& point, Vector& gradient) {
    return penalisedLoss(term, sample, groups, point, gradient, quiet);
  };
  return sample.scalesAt(descend(loss, start, low, high, search.steps, execution));
}

LearnedScales learnInputScales(const Kernel& kernel, const PreparedData& data,
                               const Execution& execution) {
  constexpr double kWork = 8e10;
  const Execution learning = execution.during("Learning the input scales");
  if (data.labelledRows() <= kRandomGroupRows)
    return learnInputScales(kernel, data, {0, 2 * kWork, 40}, learning);
  const auto half = [&](int which) {
    return learning.asPart([which](double share) { return (which + share) / 2; });
  };
  return learnInputScales(kernel, data,
                          {0.5, kWork, 15, learnInputScales(kernel, data, {0, kWork, 25}, half(0))},
                          half(1));
}

}  // namespace bochner
