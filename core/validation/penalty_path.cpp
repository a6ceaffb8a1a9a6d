#include "core/validation/penalty_path.h"

#include <map>
#include <mutex>

#include "core/base/stopwatch.h"
#include "core/features/kernel_map.h"
#include "core/linalg/symmetric.h"
#include "core/linalg/tridiagonal.h"

namespace bochner {
namespace {

/// A path makes no Cholesky factorisation, but its fits report the time of one. That depends only
/// on the size and the threads, so it is measured once for each.
double secondsToFactorise(const Matrix& gram, double lambda, const Execution& execution) {
  static std::mutex mutex;
  static std::map<std::pair<Index, int>, double> known;
  const std::pair key(gram.rows(), execution.threads());
  if (const std::scoped_lock lock(mutex); known.contains(key)) return known[key];
  const Stopwatch stopwatch;
  const Cholesky timed([&] { return copySymmetric(gram, execution); }, lambda, execution);
  const double seconds = stopwatch.seconds();
  const std::scoped_lock lock(mutex);
  return known[key] = seconds;
}

}  // namespace

bool PenaltyPath::takesOnePass(const FitKey& key) {
  constexpr double kMostColumns = 2048;
  const Family* family = key.features.method->family;
  // An adaptive map would have seen the rows that are held out.
  if (family == nullptr || family->adaptive || !key.isRidge() || key.solver == Solver::Iterative)
    return false;
  const DesignCosts costs = family->forecast(key.features.draw, key.features.rows()).design;
  return !costs.sparse && costs.columns <= std::min(kMostColumns, 0.8 * costs.rows);
}

double PenaltyPath::onePassWork(const FitKey& key, const FoldPlan& plan) {
  const FeatureKey& features = key.features;
  const DesignCosts costs =
      features.method->family->forecast(features.draw, features.rows()).design;
  // A tridiagonal form takes 4n³/3 flops, at about half the rate of a matrix product.
  return costs.gram.nominal() + plan.folds() * 8 * std::pow(costs.columns, 3) / 3;
}

bool PenaltyPath::suits(const FitKey& key, std::span<const double> penalties) {
  // Half the work of a tridiagonal form waits for memory, once the matrix has outgrown the cache.
  constexpr Index kMostRows = 2500;
  if (takesOnePass(key)) return true;
  const FeatureKey& features = key.features;
  const Family* family = features.method->family;
  if (!key.isRidge() || (family != nullptr && family->adaptive) ||
      key.solver == Solver::Iterative || features.trainRows < features.data->train.rows() ||
      features.trainRows > kMostRows || std::ssize(penalties) < Tridiagonal::kFewestShifts)
    return false;
  const double trace = features.draw.kernel.diagonal(features.data->train.sample(16)).mean() *
                       static_cast<double>(features.trainRows);
  return *std::min_element(penalties.begin(), penalties.end()) > Tridiagonal::kLeastShift * trace;
}

PenaltyPath::PenaltyPath(const FitKey& key, std::span<const double> penalties, const FoldPlan& plan,
                         std::span<const OwnedRows> heldOutRows, RidgePath::Scope scope,
                         const Execution& execution)
    : key_(key),
      penalties_(penalties.begin(), penalties.end()),
      scope_(scope),
      folds_(plan.heldOut),
      keepsClassBalance_(plan.keepsClassBalance(key.features.data->outcome())),
      targets_(centredTargets(key.features.data->train.targets.head(key.features.trainRows),
                              key.features.data->outcome())) {
  const FeatureKey& features = key.features;
  // Held-out rows past the model's own are in no Gram matrix, and are only scored.
  PathProblem problem{targets_.values, {}, penalties_};
  for (const std::vector<Index>& fold : folds_)
    problem.folds.emplace_back(fold.begin(), std::ranges::lower_bound(fold, features.trainRows));
  const Rows rows = features.rows();
  const bool primal = takesOnePass(key);
  const Execution quiet = execution.quiet();

  const Stopwatch stopwatch;
  if (const Family* family = features.method->family) {
    drawn_ = family->draw(features.draw, rows, quiet);
  } else {
    drawn_.map = std::make_shared<KernelMap>(features.draw.kernel, rows);
  }
  if (primal) {
    drawn_.design.reset();
    path_ = RidgePath::primal(std::dynamic_pointer_cast<const DenseMap>(drawn_.map), rows,
                              heldOutRows, std::move(problem), execution);
  } else {
    path_ = RidgePath::dual(drawn_.design ? drawn_.design->innerProducts(quiet)
                                          : kernelMatrix(features.draw.kernel, rows, quiet),
                            std::move(problem));
  }
  if (scope == RidgePath::Scope::Folds) return;
  seconds_.features = stopwatch.seconds();
  seconds_.solve = secondsToFactorise(path_->gram(), penalties_.back(), quiet);
}

std::vector<Matrix> PenaltyPath::solve(const Execution& execution) {
  solution_ = path_->solve(scope_, execution.asPart([](double part) { return 0.5 + part / 2; }));
  path_.reset();
  if (drawn_.design && scope_ == RidgePath::Scope::FoldsAndWhole)
    solution_.weights = drawn_.design->transposeTimes(solution_.weights, execution.quiet());

  const PreparedData& data = *key_.features.data;
  const Index outputs = targets_.values.cols();
  Index heldOut = 0;
  for (const std::vector<Index>& fold : folds_) heldOut += std::ssize(fold);
  std::vector scores(penalties_.size(), Matrix(heldOut, outputs));
  for (Index f = 0, first = 0; f < std::ssize(folds_); first += std::ssize(folds_[f++])) {
    const std::vector<Index>& fold = folds_[f];
    const auto pastModel = fold.begin() + solution_.heldOut[f].rows();
    Matrix sums(fold.size(), solution_.heldOut[f].cols());
    sums.topRows(pastModel - fold.begin()) = std::exchange(solution_.heldOut[f], {});
    if (pastModel != fold.end())
      sums.bottomRows(fold.end() - pastModel) =
          drawn_.map->apply(picked(data.train.inputs, {pastModel, fold.end()}),
                            solution_.foldWeights[f], execution.quiet());
    RowVector offsets = targets_.means;
    if (!keepsClassBalance_) offsets += meanWithout({fold.begin(), pastModel}, targets_.values);
    for (Index p = 0; p < std::ssize(penalties_); ++p)
      scores[p].middleRows(first, sums.rows()) =
          data.outcome().scoresFrom(sums.middleCols(p * outputs, outputs).rowwise() + offsets);
  }
  return scores;
}

std::vector<Predictions> PenaltyPath::predict(const Rows& rows, const Execution& execution) const {
  const Index outputs = targets_.values.cols();
  const Matrix sums = drawn_.map->apply(rows, solution_.weights, execution);
  const Outcome& outcome = key_.features.data->outcome();
  std::vector<Predictions> all;
  all.reserve(std::ssize(penalties_));
  for (Index p = 0; p < std::ssize(penalties_); ++p)
    all.emplace_back(
        outcome.scoresFrom(sums.middleCols(p * outputs, outputs).rowwise() + targets_.means),
        outcome);
  return all;
}

std::vector<Fit> PenaltyPath::fits(const Execution& execution) const {
  const PreparedData& data = *key_.features.data;
  const Index outputs = targets_.values.cols();
  const Stopwatch stopwatch;
  std::vector<Predictions> tested = predict(data.test.sample(key_.testRows), execution);
  const StageSeconds seconds{seconds_.features, seconds_.solve, stopwatch.seconds()};
  std::vector<Fit> all;
  for (Index p = 0; p < std::ssize(penalties_); ++p) {
    Model model{data.schema, drawn_.map, solution_.weights.middleCols(p * outputs, outputs),
                targets_.means};
    all.push_back(withSummary({.model = std::move(model),
                               .warnings = drawn_.warnings,
                               .test = std::move(tested[p]),
                               .seconds = seconds},
                              solution_.summaries[p], key_));
  }
  return all;
}

}  // namespace bochner
