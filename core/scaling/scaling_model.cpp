#include "core/scaling/scaling_model.h"

#include <numeric>
#include <utility>

#include "core/base/median.h"
#include "core/kernels/kernel_table.h"
#include "core/linalg/row_pairs.h"
#include "core/model/model.h"
#include "core/scaling/batch_loss.h"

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

/// The values of each input that is a number. One-hot inputs and flags of missing values get none.
/// Of sparse rows, the background is listed only once, at the end.
std::vector<std::vector<double>> valuesOfNumbers(const Rows& rows, const Encoder& encoder) {
  std::vector<bool> isNumber(rows.cols());
  for (const Encoder::Source& source : encoder.sources()) {
    isNumber[source.inputs.begin] = !source.categorical;
    for (Index m = source.calendarInputs().begin; m < source.inputs.end(); ++m) isNumber[m] = true;
  }
  std::vector<std::vector<double>> values(rows.cols());
  rows.forEachValue([&](Index, Index m, double value) {
    if (isNumber[m]) values[m].push_back(value);
  });
  for (Index m = 0; m < rows.cols() && rows.isSparse(); ++m) {
    if (isNumber[m] && std::ssize(values[m]) < rows.rows())
      values[m].push_back(rows.background()(m));
  }
  return values;
}

/// Standardising leaves the rounding errors of a constant as small as they were.
bool isConstant(const std::vector<double>& values) {
  return !values.empty() && std::ranges::max(values) - std::ranges::min(values) < 1e-12;
}

/// Whether the values rise, or fall, with the rows' times.
bool followsTime(const std::vector<double>& values, const std::vector<Index>& times) {
  if (times.size() != values.size()) return false;
  std::vector<Index> order(times.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](Index i) { return times[i]; });
  const auto valueOf = [&](Index i) { return values[i]; };
  return std::ranges::is_sorted(order, std::less(), valueOf) ||
         std::ranges::is_sorted(order, std::greater(), valueOf);
}

}  // namespace

ScalingModel::ScalingModel(const Kernel& kernel, Freedom freedom, const Examples& examples,
                           const Schema& schema, const Execution& execution)
    : freedom_(freedom), examples_(examples), outcome_(schema.outcome) {
  for (const KernelTerm& given : kernel.terms()) {
    KernelTerm term = learnable(given);
    if (freedom == Freedom::Factors) term = {term.shape, term.parameters};
    terms_[term.shape->isotropic ? 1 : 0].push_back(term);
    if (freedom == Freedom::Factors) break;
  }
  const CentredTargets targets =
      centredTargets(examples.targets.head(std::min<Index>(examples.rows(), 5000)), outcome_);
  meanTargets_ = targets.means;
  targetUnit_ = std::max(targets.values.cwiseAbs().maxCoeff(), 1e-300);
  chooseWarps(schema);
  chooseStart(execution);
}

// The inputs of a column share a factor, except that each part of the calendar may have its own.
void ScalingModel::chooseWarps(const Schema& schema) {
  const Encoder& encoder = schema.encoder;
  std::vector<std::vector<double>> values = valuesOfNumbers(examples_.inputs, encoder);
  warps_.resize(values.size());
  factorOf_.assign(values.size(), -1);
  const bool warps = freedom_ == Freedom::Warps;
  for (const Encoder::Source& source : encoder.sources()) {
    if (source.muted) continue;
    // Nothing is known of the effect of a constant, so new rows that differ in it are not set
    // apart.
    if (warps && source.inputs.size == 1 && isConstant(values[source.inputs.begin])) {
      warps_[source.inputs.begin] = Warp(kLeastFactor);
      continue;
    }
    for (Index m = source.inputs.begin; m < source.inputs.end(); ++m) {
      factors_ += m == source.inputs.begin || (warps && m >= source.calendarInputs().begin) ? 1 : 0;
      factorOf_[m] = factors_ - 1;
      if (values[m].empty()) continue;
      std::vector<double> own = std::move(values[m]);
      own.resize(examples_.rows(), double{own.back()});
      // A warp is flat beyond the training values, where every time that is forecast lies.
      const bool isTime = !examples_.times.empty() &&
                          (encoder.inputs()[m].dates || followsTime(own, examples_.times));
      warps_[m] = warps && !isTime ? Warp::startingFrom(std::move(own)) : Warp::straightFor(own);
    }
  }
  for (const Warp& warp : warps_)
    stretchesOf_.push_back(
        {stretchesOf_.empty() ? 0 : stretchesOf_.back().end(), warp.parameters()});
}

void ScalingModel::chooseStart(const Execution& execution) {
  const Index inputs = examples_.inputs.cols();
  const bool mixes = freedom_ == Freedom::Warps && !terms_[1].empty() &&
                     std::ranges::count(factorOf_, -1) + 1 < inputs && inputs <= kMostInputsToMix;
  double variance = 0;
  for (const std::vector<KernelTerm>& terms : terms_) {
    for (const KernelTerm& term : terms) variance += term.amplitude * term.amplitude;
  }
  start_ = {Matrix::Zero(factors_, 2), Matrix::Zero(stretchesOf_.back().end(), 1),
            Matrix::Zero(mixes ? inputs : 0, mixes ? inputs : 0),
            Matrix::Constant(1, 1, std::log(0.05 * variance))};
  const OwnedRows sample = scalingAt(start_).applyTo(examples_.sample(100));
  for (Index kind = 0; kind < 2; ++kind) {
    execution.checkStop();
    if (terms_[kind].empty()) continue;
    const Recipe recipe = terms_[kind][0].recipe();
    std::vector<double> distances(sample.rows() * sample.rows());
    foldPairs(recipe.fold, sample, sample, recipe.scale / terms_[kind][0].lengthScale,
              Matrix::Map(distances.data(), sample.rows(), sample.rows()));
    std::erase_if(distances, [](double distance) { return distance < 1e-12; });
    if (!distances.empty())
      start_.logFactors.col(kind).setConstant(-std::log(medianOf(distances)) / (kind == 1 ? 2 : 1));
  }
}

RowVector ScalingModel::factorsAt(const ScalingParameters& at, bool isotropic) const {
  const Index kind = isotropic || terms_[0].empty() ? 1 : 0;
  return RowVector::NullaryExpr(std::ssize(factorOf_), [&](Index m) {
    return factorOf_[m] < 0 ? 1 : std::exp(at.logFactors(factorOf_[m], kind));
  });
}

Transform ScalingModel::warpAt(const ScalingParameters& at, Index input, double factor) const {
  return warps_[input].at(rowsOf(at.logStretches, stretchesOf_[input]).col(0), factor);
}

// The transforms take the factors of the L1 terms, if there are any. The directions then make up
// the difference for the isotropic terms.
LearnedScaling ScalingModel::scalingAt(const ScalingParameters& at) const {
  const RowVector factors = factorsAt(at, false);
  LearnedScaling scaling{.transforms = {}, .lambda = std::exp(at.logLambda(0))};
  for (Index m = 0; m < factors.size(); ++m)
    scaling.transforms.push_back(warpAt(at, m, factors(m)));
  if (terms_[1].empty() || (terms_[0].empty() && at.mixing.size() == 0)) return scaling;
  Matrix directions = factorsAt(at, true).cwiseQuotient(factors);
  if (at.mixing.size() > 0)
    directions = (directions.row(0).asDiagonal() *
                  (Matrix::Identity(factors.size(), factors.size()) + at.mixing))
                     .eval();
  scaling.directions = std::make_shared<Directions>(Directions{std::move(directions)});
  return scaling;
}

double ScalingModel::loss(const ScalingParameters& at, const Batch& batch,
                          ScalingParameters& gradient, const Execution& execution) const {
  const auto [inputs, x] = varyingInputs(picked(examples_.inputs, batch.rows), factorOf_);
  const Index size = x.rows();
  Matrix warped(size, x.cols());
  for (Index k = 0; k < x.cols(); ++k) {
    const Transform warp = warpAt(at, inputs[k], 1);
    for (Index i = 0; i < size; ++i) warped(i, k) = warp.scaled(x(i, k));
  }
  Matrix mixing;
  if (at.mixing.size() > 0)
    mixing = (Matrix::Identity(at.mixing.rows(), at.mixing.cols()) + at.mixing)(inputs, Eigen::all);

  std::array<RowVector, 2> factors;
  std::array<Matrix, 2> scaled;
  std::array<Matrix, 2> slopes;
  Matrix mixed;
  Matrix kernel = Matrix::Zero(size, size);
  for (Index kind = 0; kind < 2; ++kind) {
    if (terms_[kind].empty()) continue;
    factors[kind] = factorsAt(at, kind == 1)(inputs);
    scaled[kind] = warped * factors[kind].asDiagonal();
    if (kind == 1) mixed = mixing.size() > 0 ? Rows(scaled[1]).times(mixing) : scaled[1];
    slopes[kind] = addTerms(terms_[kind], kind == 1 ? mixed : scaled[0], kernel);
  }

  CentredTargets targets = centredTargets(examples_.targets(batch.rows), outcome_);
  targets.values = (targets.values.rowwise() + (targets.means - meanTargets_)) / targetUnit_;
  const double lambda = std::exp(at.logLambda(0));
  const BatchLoss loss = batch.heldOut > 0
                             ? holdOutLoss(kernel, targets.values, batch.heldOut, lambda, execution)
                             : (freedom_ == Freedom::Factors ? evidenceLoss : leaveOneOutLoss)(
                                   kernel, targets.values, lambda, execution);

  // The chain rule, from K back to the distances, the scaled rows, and the parameters.
  gradient = at;
  for (Matrix* part : gradient.parts()) part->setZero();
  gradient.logLambda(0) = lambda * loss.byLambda;
  Matrix byWarped = Matrix::Zero(size, x.cols());
  for (Index kind = 0; kind < 2 && !inputs.empty(); ++kind) {
    if (terms_[kind].empty()) continue;
    const Matrix byDistances = 2 * loss.byKernel.cwiseProduct(slopes[kind]);
    Matrix byScaled(size, x.cols());
    if (kind == 0) {
      simd::sumSignedWeights(simd::viewOf(std::as_const(scaled[0])), simd::viewOf(byDistances),
                             simd::viewOf(byScaled));
    } else {
      const Matrix byMixed =
          2 * (byDistances.rowwise().sum().asDiagonal() * mixed - Rows(byDistances).times(mixed));
      byScaled = mixing.size() > 0 ? Rows(byMixed).times(mixing.transpose()) : byMixed;
      if (mixing.size() > 0)
        gradient.mixing(inputs, Eigen::all) = Rows(scaled[1]).transposeTimes(byMixed);
    }
    for (Index k = 0; k < x.cols(); ++k)
      gradient.logFactors(factorOf_[inputs[k]], kind) += byScaled.col(k).dot(scaled[kind].col(k));
    byWarped += byScaled * factors[kind].asDiagonal();
  }
  for (Index k = 0; k < x.cols(); ++k) {
    const Block own = stretchesOf_[inputs[k]];
    rowsOf(gradient.logStretches, own) =
        warps_[inputs[k]].gradient(rowsOf(at.logStretches, own).col(0), x.col(k), byWarped.col(k));
  }
  return loss.meanSquare;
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
