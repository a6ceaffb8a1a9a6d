#include "core/validation/penalty_path.h"

#include "core/base/stopwatch.h"
#include "core/features/kernel_map.h"
#include "core/linalg/symmetric.h"
#include "core/linalg/tridiagonal.h"

namespace bochner {

bool sharesOnePass(const FitKey& key) {
  constexpr double kMostColumns = 2048;
  const Family* family = key.features.method->family;
  // An adaptive map would have seen the rows that are held out.
  if (family == nullptr || family->adaptive || key.solver == Solver::Iterative) return false;
  const DesignCosts costs = family->forecast(key.features.draw, key.features.rows()).design;
  return !costs.sparse && costs.columns <= std::min(kMostColumns, 0.8 * costs.rows);
}

bool PenaltyPath::suits(const FitKey& key, std::span<const double> penalties) {
  // Half the work of a tridiagonal form waits for memory, once the matrix has outgrown the cache.
  constexpr Index kMostRows = 2500;
  if (sharesOnePass(key)) return true;
  const FeatureKey& features = key.features;
  const Family* family = features.method->family;
  if (!features.method->isRidge() || (family != nullptr && family->adaptive) ||
      key.solver == Solver::Iterative || features.trainRows < features.data->train.rows() ||
      features.trainRows > kMostRows || std::ssize(penalties) < Tridiagonal::kFewestShifts)
    return false;
  const double trace = features.draw.kernel.diagonal(features.data->train.sample(16)).mean() *
                       static_cast<double>(features.trainRows);
  return *std::min_element(penalties.begin(), penalties.end()) > Tridiagonal::kLeastShift * trace;
}

PenaltyPath::PenaltyPath(const FitKey& key, std::span<const double> penalties, Folds folds,
                         RidgePath::Scope scope, const Execution& execution)
    : key_(key),
      penalties_(penalties.begin(), penalties.end()),
      scope_(scope),
      targets_(centredTargets(key.features.data->train.targets.head(folds.rows),
                              key.features.data->outcome())) {
  const FeatureKey& features = key.features;
  const std::vector<Index> order = folds.order(*features.data);
  for (int f = 0; f < folds.count; ++f)
    folds_.emplace_back(order.begin() + folds[f].begin, order.begin() + folds[f].end());
  PathProblem problem{targets_.values, folds_, penalties_};
  const Rows rows = features.data->train.sample(folds.rows);
  const bool primal = sharesOnePass(key);
  const Execution quiet = execution.quiet();

  Stopwatch stopwatch;
  if (const Family* family = features.method->family) {
    drawn_ = family->draw(features.draw, rows, quiet);
  } else {
    drawn_.map = std::make_shared<KernelMap>(features.draw.kernel, rows);
  }
  if (primal) {
    drawn_.design.reset();
    path_ = RidgePath::primal(std::dynamic_pointer_cast<const DenseMap>(drawn_.map), rows,
                              std::move(problem), execution);
  } else {
    path_ = RidgePath::dual(drawn_.design ? drawn_.design->innerProducts(quiet)
                                          : kernelMatrix(features.draw.kernel, rows, quiet),
                            std::move(problem));
  }
  if (scope == RidgePath::Scope::Folds) return;
  seconds_.features = stopwatch.lap();
  const Cholesky timed([&] { return copySymmetric(path_->gram(), quiet); }, penalties_.back(),
                       quiet);
  seconds_.solve = stopwatch.seconds();
}

HeldOutScores PenaltyPath::solve(const Execution& execution) {
  solution_ = path_->solve(scope_, execution.asPart([](double part) { return 0.5 + part / 2; }));
  path_.reset();
  if (drawn_.design && scope_ == RidgePath::Scope::FoldsAndWhole)
    solution_.weights = drawn_.design->transposeTimes(solution_.weights, execution.quiet());

  const PreparedData& data = *key_.features.data;
  std::vector<Index> held;
  for (const std::vector<Index>& fold : folds_) held.insert(held.end(), fold.begin(), fold.end());
  const Index outputs = targets_.values.cols();
  HeldOutScores scores{std::vector<Matrix>(penalties_.size(), Matrix(held.size(), outputs)),
                       data.train.targets(held)};
  for (Index f = 0, first = 0; f < std::ssize(folds_); first += std::ssize(folds_[f++])) {
    // Classes keep the offsets of the whole fit.
    RowVector offsets = targets_.means;
    if (data.outcome().task == Task::Regression) offsets += meanWithout(folds_[f], targets_.values);
    for (Index p = 0; p < std::ssize(penalties_); ++p)
      scores.byPenalty[p].middleRows(first, std::ssize(folds_[f])) =
          solution_.heldOut[f].middleCols(p * outputs, outputs).rowwise() + offsets;
  }
  solution_.heldOut.clear();
  return scores;
}

std::vector<Predictions> PenaltyPath::predict(const Rows& rows, const Execution& execution) const {
  const Index outputs = targets_.values.cols();
  const Matrix sums = drawn_.map->apply(rows, solution_.weights, execution);
  std::vector<Predictions> all;
  for (Index p = 0; p < std::ssize(penalties_); ++p)
    all.emplace_back(sums.middleCols(p * outputs, outputs).rowwise() + targets_.means,
                     key_.features.data->outcome());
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
    all.push_back(described({.model = std::move(model),
                             .warnings = drawn_.warnings,
                             .test = std::move(tested[p]),
                             .seconds = seconds},
                            solution_.summaries[p], key_));
  }
  return all;
}

}  // namespace bochner
