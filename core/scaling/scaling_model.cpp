#include "core/scaling/scaling_model.h"

#include "core/base/median.h"
#include "core/kernels/kernel_table.h"
#include "core/linalg/row_pairs.h"
#include "core/model/model.h"

namespace bochner {
namespace {

/// Beyond this many inputs, the directions would have too many parameters, and stay along the
/// inputs.
constexpr Index kMostInputsToMix = 128;

/// A term that folds by a product, or has no recipe, has no gradient here. One of the same
/// roughness stands in for it.
KernelTerm learnable(KernelTerm term) {
  term.directions = nullptr;
  if (term.shape->recipe != nullptr && term.recipe().decay != Recipe::Decay::None) return term;
  return {term.shape->pitch != nullptr ? &kLaplacian : &kGaussian, {}, 1, term.amplitude};
}

/// The inputs that are not the same in all of a batch's rows, and their values.
std::pair<std::vector<Index>, Matrix> varyingInputs(const Rows& rows,
                                                    const std::vector<Index>& factorOf) {
  std::vector<Index> columnOf(rows.cols(), -1);
  std::vector<Index> inputs;
  const RowVector usual = rows.isSparse() ? rows.background() : rows.row(0);
  rows.forEachValue([&](Index, Index m, double value) {
    if (value == usual(m) || factorOf[m] < 0 || columnOf[m] >= 0) return;
    columnOf[m] = std::ssize(inputs);
    inputs.push_back(m);
  });
  Matrix values = usual(inputs).replicate(rows.rows(), 1);
  rows.forEachValue([&](Index i, Index m, double value) {
    if (columnOf[m] >= 0) values(i, columnOf[m]) = value;
  });
  return {std::move(inputs), std::move(values)};
}

/// Adds the terms' values on `rows` to `kernel`. Returns their derivative by the rows' distance,
/// which is the squared Euclidean one for isotropic terms, and otherwise the L1.
Matrix addTerms(const std::vector<KernelTerm>& terms, const Matrix& rows, Matrix& kernel) {
  // A forward difference serves every decay, and is good to about kStep.
  constexpr double kStep = 1e-6;
  Matrix distances(rows.rows(), rows.rows());
  const simd::Fold fold = terms[0].recipe().fold;
  foldPairs(fold, rows, rows, 1, distances);
  Matrix slopes = Matrix::Zero(rows.rows(), rows.rows());
  for (const KernelTerm& term : terms) {
    const Recipe recipe = term.recipe();
    const double scale =
        std::pow(recipe.scale / term.lengthScale, fold == simd::Fold::SumOfSquares ? 2 : 1);
    const double variance = term.amplitude * term.amplitude;
    Matrix values = scale * distances;
    Matrix further = values.array() + kStep;
    recipe.applyDecay(simd::viewOf(values));
    recipe.applyDecay(simd::viewOf(further));
    kernel += variance * values;
    slopes += variance * scale / kStep * (further - values);
  }
  return slopes;
}

/// The terms that go by one kind of distance, on one batch.
struct TermsOnBatch {
  Distance kind;
  RowVector factors;
  Matrix scaled{};  ///< The warped rows, times the factors.
  Matrix seen{};    ///< The scaled rows, after any mixing.
  Matrix slopes{};  ///< The terms' derivative by each pair's distance.

  /// With W the gradient by the distances, row i has the gradient Σⱼ Wᵢⱼ·sign(xᵢ − xⱼ) for the L1
  /// distance, and Σⱼ 2Wᵢⱼ·(xᵢ − xⱼ) for the squared Euclidean one. Each pair is in K twice.
  Matrix bySeenRows(const Matrix& byKernel) const {
    const Matrix weights = 2 * byKernel.cwiseProduct(slopes);
    if (kind == kEuclidean)
      return 2 * (weights.rowwise().sum().asDiagonal() * seen - Rows(weights).times(seen));
    Matrix sums(seen.rows(), seen.cols());
    simd::sumSignedWeights(simd::viewOf(seen), simd::viewOf(weights), simd::viewOf(sums));
    return sums;
  }
};

}  // namespace

ScalingModel::ScalingModel(const Kernel& kernel, Freedom freedom, const Examples& examples,
                           const Schema& schema, const Execution& execution)
    : freedom_(freedom),
      examples_(examples),
      outcome_(schema.outcome),
      inputs_(freedom, examples, schema.encoder) {
  for (const KernelTerm& given : kernel.terms()) {
    if (given.shape->isLinear && freedom == Freedom::Warps &&
        std::ranges::any_of(kernel.terms(),
                            [](const KernelTerm& term) { return !term.shape->isLinear; })) {
      linearVariance_ += std::pow(given.amplitude / given.lengthScale, 2);
      constantVariance_ += given.amplitude * given.amplitude;
      continue;
    }
    KernelTerm term = learnable(given);
    if (freedom == Freedom::Factors) term = {term.shape, term.parameters};
    terms_[term.shape->isotropic ? kEuclidean : kL1].push_back(term);
    if (freedom == Freedom::Factors) break;
  }
  const CentredTargets targets =
      centredTargets(examples.targets.head(std::min<Index>(examples.rows(), 5000)), outcome_);
  meanTargets_ = targets.means;
  targetUnit_ = std::max(targets.values.cwiseAbs().maxCoeff(), 1e-300);
  chooseStart(execution);
}

void ScalingModel::chooseStart(const Execution& execution) {
  const Index inputs = examples_.inputs.cols();
  const bool mixes = freedom_ == Freedom::Warps && !terms_[kEuclidean].empty() &&
                     std::ranges::count(inputs_.factorOf, -1) + 1 < inputs &&
                     inputs <= kMostInputsToMix;
  double variance = 0;
  for (const std::vector<KernelTerm>& terms : terms_) {
    for (const KernelTerm& term : terms) variance += term.amplitude * term.amplitude;
  }
  start_ = {Matrix::Zero(inputs_.factors, 2), Matrix::Zero(inputs_.stretchesOf.back().end(), 1),
            Matrix::Zero(mixes ? inputs : 0, mixes ? inputs : 0),
            Matrix::Constant(1, 1, std::log(0.05 * variance))};
  const OwnedRows sample = scalingAt(start_).applyTo(examples_.sample(100));
  for (const Distance kind : {kL1, kEuclidean}) {
    execution.checkStop();
    if (terms_[kind].empty()) continue;
    const Recipe recipe = terms_[kind][0].recipe();
    std::vector<double> distances(sample.rows() * sample.rows());
    foldPairs(recipe.fold, sample, sample, recipe.scale / terms_[kind][0].lengthScale,
              Matrix::Map(distances.data(), sample.rows(), sample.rows()));
    std::erase_if(distances, [](double distance) { return distance < 1e-12; });
    if (!distances.empty())
      start_.logFactors.col(kind).setConstant(-std::log(medianOf(distances)) /
                                              (kind == kEuclidean ? 2 : 1));
  }
}

RowVector ScalingModel::factorsAt(const ScalingParameters& at, Distance wanted) const {
  const Distance kind = terms_[kL1].empty() ? kEuclidean : wanted;
  return RowVector::NullaryExpr(std::ssize(inputs_.factorOf), [&](Index m) {
    return inputs_.factorOf[m] < 0 ? 1 : std::exp(at.logFactors(inputs_.factorOf[m], kind));
  });
}

Transform ScalingModel::warpAt(const ScalingParameters& at, Index input, double factor) const {
  return inputs_.warps[input].at(rowsOf(at.logStretches, inputs_.stretchesOf[input]).col(0),
                                 factor);
}

// The transforms take the factors of the L1 terms, if there are any. The directions then make up
// the difference for the isotropic terms.
LearnedScaling ScalingModel::scalingAt(const ScalingParameters& at) const {
  const RowVector factors = factorsAt(at, kL1);
  LearnedScaling scaling{.transforms = {}, .lambda = std::exp(at.logLambda(0))};
  for (Index m = 0; m < factors.size(); ++m)
    scaling.transforms.push_back(warpAt(at, m, factors(m)));
  if (terms_[kEuclidean].empty() || (terms_[kL1].empty() && at.mixing.size() == 0)) return scaling;
  Matrix directions = factorsAt(at, kEuclidean).cwiseQuotient(factors);
  if (at.mixing.size() > 0)
    directions = (directions.row(0).asDiagonal() *
                  (Matrix::Identity(factors.size(), factors.size()) + at.mixing))
                     .eval();
  scaling.directions = std::make_shared<Directions>(Directions{std::move(directions)});
  return scaling;
}

double ScalingModel::loss(const ScalingParameters& at, const Batch& batch,
                          ScalingParameters& gradient, const Execution& execution) const {
  const auto [inputs, x] = varyingInputs(picked(examples_.inputs, batch.rows), inputs_.factorOf);
  Matrix warped(x.rows(), x.cols());
  for (Index k = 0; k < x.cols(); ++k) {
    const Transform warp = warpAt(at, inputs[k], 1);
    for (Index i = 0; i < x.rows(); ++i) warped(i, k) = warp.scaled(x(i, k));
  }
  Matrix mixing;
  if (at.mixing.size() > 0)
    mixing = (Matrix::Identity(at.mixing.rows(), at.mixing.cols()) + at.mixing)(inputs, Eigen::all);

  Matrix kernel = Matrix::Zero(x.rows(), x.rows());
  std::vector<TermsOnBatch> parts;
  for (const Distance kind : {kL1, kEuclidean}) {
    if (terms_[kind].empty()) continue;
    TermsOnBatch& part = parts.emplace_back(TermsOnBatch{kind, factorsAt(at, kind)(inputs)});
    part.scaled = warped * part.factors.asDiagonal();
    part.seen =
        kind == kEuclidean && mixing.size() > 0 ? Rows(part.scaled).times(mixing) : part.scaled;
    part.slopes = addTerms(terms_[kind], part.seen, kernel);
  }
  // Linear terms see the encoder's rows, which the first part has.
  const Matrix& encoded = parts[0].scaled;
  if (linearVariance_ > 0)
    kernel.array() +=
        constantVariance_ + linearVariance_ * Rows(encoded).times(encoded.transpose()).array();
  const double lambda = std::exp(at.logLambda(0));
  const BatchLoss loss = lossOfKernel(kernel, batch, lambda, execution);

  // The chain rule leads from K back to the rows that each kind of term sees, and on to the
  // parameters.
  gradient = at;
  for (Matrix* part : gradient.parts()) part->setZero();
  gradient.logLambda(0) = lambda * loss.byLambda;
  Matrix byWarped = Matrix::Zero(x.rows(), x.cols());
  for (const TermsOnBatch& part : parts) {
    Matrix byScaled = part.bySeenRows(loss.byKernel);
    if (part.kind == kEuclidean && mixing.size() > 0) {
      gradient.mixing(inputs, Eigen::all) = Rows(part.scaled).transposeTimes(byScaled);
      byScaled = Rows(byScaled).times(mixing.transpose());
    }
    if (&part == parts.data() && linearVariance_ > 0)
      byScaled += 2 * linearVariance_ * Rows(loss.byKernel).times(encoded);
    for (Index k = 0; k < x.cols(); ++k)
      gradient.logFactors(inputs_.factorOf[inputs[k]], part.kind) +=
          byScaled.col(k).dot(part.scaled.col(k));
    byWarped += byScaled * part.factors.asDiagonal();
  }
  for (Index k = 0; k < x.cols(); ++k) {
    const Block own = inputs_.stretchesOf[inputs[k]];
    rowsOf(gradient.logStretches, own) = inputs_.warps[inputs[k]].gradient(
        rowsOf(at.logStretches, own).col(0), x.col(k), byWarped.col(k));
  }
  return loss.value;
}

BatchLoss ScalingModel::lossOfKernel(const Matrix& kernel, const Batch& batch, double lambda,
                                     const Execution& execution) const {
  const CentredTargets own = centredTargets(examples_.targets(batch.rows), outcome_);
  const Matrix targets = (own.values.rowwise() + (own.means - meanTargets_)) / targetUnit_;
  if (batch.heldOut > 0) return holdOutLoss(kernel, targets, batch.heldOut, lambda, execution);
  return freedom_ == Freedom::Factors ? evidenceLoss(kernel, targets, lambda, execution)
                                      : leaveOneOutLoss(kernel, targets, lambda, execution);
}

ScalingParameters ScalingModel::priorGradient(const ScalingParameters& at) const {
  // With factors alone there is less to overfit, so they may differ more.
  const double factorVariance = freedom_ == Freedom::Factors ? 4 : 1;
  constexpr double kStretchVariance = 0.09;
  const double mixingVariance = 0.08 / static_cast<double>(examples_.inputs.cols());
  return {(at.logFactors.rowwise() - at.logFactors.colwise().mean()) / factorVariance,
          at.logStretches / kStretchVariance, at.mixing / mixingVariance, Matrix::Zero(1, 1)};
}

}  // namespace bochner
