#include "core/training/held_out.h"

#include <cmath>
#include <numeric>
#include <set>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/features/dense_map.h"
#include "core/learn/metrics.h"
#include "core/linalg/cholesky.h"
#include "core/training/cost.h"

namespace bochner {
namespace {

/// Where a fold's rows are among all that are held out.
Block placeOf(int fold, Folds folds) {
  return {folds[fold].begin - folds[0].begin, folds[fold].size};
}

std::shared_ptr<const PreparedData> withOnly(const std::vector<Index>& rows,
                                             const PreparedData& data) {
  const auto part = std::make_shared<PreparedData>(PreparedData{data.name, data.schema, {}, {}});
  part->train = {data.train.inputs(rows, Eigen::all), data.train.targets(rows)};
  part->test.inputs.resize(0, data.inputs());
  return part;
}

/// Drops at most one row of each class, so that a class that has no more rows than another in
/// `whole` does not gain on it.
void keepOrderOfClasses(std::vector<Index>& kept, const Vector& targets,
                        const std::vector<Index>& whole) {
  constexpr Index kFewestToSpareOne = 4;
  const auto classOf = [&](Index row) { return static_cast<std::size_t>(targets(row)); };
  std::vector<Index> sizes(whole.size());
  for (const Index row : kept) ++sizes[classOf(row)];
  for (std::size_t c = 0; c < whole.size(); ++c) {
    bool gains = false;
    for (std::size_t other = 0; other < whole.size(); ++other)
      gains |=
          whole[other] >= whole[c] && sizes[c] >= sizes[other] + (whole[other] == whole[c] ? 1 : 0);
    if (gains && sizes[c] >= kFewestToSpareOne)
      kept.erase(
          std::find_if(kept.begin(), kept.end(), [&](Index row) { return classOf(row) == c; }));
  }
}

/// What the folds' models take from the fit to all the rows. Both are empty for regression.
struct ClassBalance {
  explicit ClassBalance(const FeatureKey& whole) {
    const Outcome& outcome = whole.data->outcome();
    if (outcome.task == Task::Regression) return;
    const auto targets = whole.data->train.targets.head(whole.trainRows);
    offsets = centredTargets(targets, outcome).means;
    sizes.resize(outcome.classCount());
    for (const double target : targets) ++sizes[static_cast<std::size_t>(target)];
  }

  RowVector offsets;
  std::vector<Index> sizes;
};

/// The key of a fit to the rows outside the fold, or to as many of them as the method takes.
FeatureKey withoutFold(FeatureKey key, Folds folds, Block fold, const ClassBalance& balance) {
  key.trainRows = std::min(key.trainRows, folds.rows - fold.size);
  if (folds.count == 1) return key;  // Its rows come first, and need no copy.
  std::vector<Index> kept;
  for (Index i = 0; std::ssize(kept) < key.trainRows; ++i) {
    if (i < fold.begin || i >= fold.end()) kept.push_back(i);
  }
  if (!key.method->isRidge() && !balance.sizes.empty())
    keepOrderOfClasses(kept, key.data->train.targets, balance.sizes);
  key.data = withOnly(kept, *key.data);
  key.trainRows = std::ssize(kept);
  return key;
}

void scoreByRefitting(FitKey key, std::span<const double> penalties, Folds folds,
                      const ClassBalance& balance, std::vector<Matrix>& heldOut,
                      const Execution& execution) {
  const FeatureKey whole = key.features;
  for (int f = 0; f < folds.count; ++f) {
    key.features = withoutFold(whole, folds, folds[f], balance);
    key.testRows = 0;
    if (const auto problem = memoryProblem(key)) throw SettingsError(*problem);
    const Execution quiet = folds.count * penalties.size() > 1 ? execution.quiet() : execution;
    std::optional<FeatureStage> features;
    if (whole.method->drawsFeatures()) features = drawFeatures(key.features, quiet);
    for (Index p = 0; p < std::ssize(penalties); ++p) {
      key.penalty = penalties[p];
      Fit fit = features ? fitOnFeatures(*features, key, quiet) : fitFromScratch(key, quiet);
      if (whole.method->isRidge() && !balance.sizes.empty()) fit.model.offsets = balance.offsets;
      rowsOf(heldOut[p], placeOf(f, folds)) =
          fit.model.scores(rowsOf(whole.data->train.inputs, folds[f]), quiet);
      execution.report(static_cast<double>(f * penalties.size() + p + 1) /
                       static_cast<double>(folds.count * penalties.size()));
    }
  }
}

/// The normal equations without a fold are those of all rows less the fold's own. The targets'
/// mean differs by fold, so they are given a column of ones to correct it by.
void scoreFromOnePass(const FitKey& key, std::span<const double> penalties, Folds folds,
                      const ClassBalance& balance, std::vector<Matrix>& heldOut,
                      const Execution& execution) {
  const Execution quiet = execution.quiet();
  const PreparedData& data = *key.features.data;
  const ConstMatrixRef rows = data.train.sample(folds.rows);
  const auto map = std::dynamic_pointer_cast<const DenseMap>(
      key.features.method->family->draw(key.features.draw, rows, quiet).map);
  const CentredTargets centred =
      centredTargets(data.train.targets.head(folds.rows), data.outcome());
  const Index outputs = centred.values.cols();
  Matrix targets(folds.rows, outputs + 1);
  targets << centred.values / std::max(centred.values.cwiseAbs().maxCoeff(), 1e-300),
      Vector::Ones(folds.rows);
  const double unit = centred.values.cwiseAbs().maxCoeff();

  const auto equationsOf = [&](Block block) {
    NormalEquations part =
        withDesign(map, rowsOf(rows, block))
            .design->normalEquations(rowsOf(targets, block), Precision::Double, quiet);
    part.gram.triangularView<Eigen::StrictlyUpper>().setZero();
    return part;
  };
  const Index columns = map->columns();
  NormalEquations total = folds[0].begin > 0 ? equationsOf({0, folds[0].begin})
                                             : NormalEquations{Matrix::Zero(columns, columns),
                                                               Matrix::Zero(columns, outputs + 1)};
  std::vector<NormalEquations> parts;
  for (int f = 0; f < folds.count; ++f) {
    parts.push_back(equationsOf(folds[f]));
    total.gram += parts[f].gram;
    total.rightSide += parts[f].rightSide;
    execution.report(0.5 * (f + 1) / folds.count);
  }

  const Execution serial = quiet.withThreads(1);
  for (int f = 0; f < folds.count; ++f) {
    const Block fold = folds[f];
    const RowVector shift =
        -rowsOf(centred.values, fold).colwise().sum() / static_cast<double>(folds.rows - fold.size);
    const Matrix sums = total.rightSide - parts[f].rightSide;
    const Matrix rightSide = unit * sums.leftCols(outputs) - sums.col(outputs) * shift;
    Matrix weights(columns, outputs * std::ssize(penalties));
    (penalties.size() > 1 ? quiet : serial).forEach(std::ssize(penalties), [&](Index p, int) {
      const Execution& within = penalties.size() > 1 ? serial : quiet;
      weights.middleCols(p * outputs, outputs) =
          Cholesky([&]() -> Matrix { return total.gram - parts[f].gram; }, penalties[p], within)
              .solve(rightSide, within);
    });
    const RowVector offsets = balance.sizes.empty() ? centred.means + shift : balance.offsets;
    const Matrix scores = map->apply(rowsOf(rows, fold), weights, quiet);
    for (Index p = 0; p < std::ssize(heldOut); ++p)
      rowsOf(heldOut[p], placeOf(f, folds)) =
          scores.middleCols(p * outputs, outputs).rowwise() + offsets;
    execution.report(0.5 + 0.5 * (f + 1) / folds.count);
  }
}

constexpr Index kFewestAside = 1000;

Folds foldsToCalibrate(const FitKey& key) {
  constexpr Index kMostRowsForFiveRefits = 10'000;
  const PreparedData& data = *key.features.data;
  const Folds folds = sharesOnePass(key) ? Folds::of(data.train.rows())
                                         : Folds::of(data.train.rows(), kMostRowsForFiveRefits);
  if (!data.isSeries()) return folds;
  // A class that is missing from either side of a look forward could not be calibrated by it.
  const Folds forward = folds.suitedTo(true);
  const Vector classes = data.train.targets(forward.order(data));
  const auto cut = classes.begin() + forward[0].begin;
  return std::set<double>(classes.begin(), cut) == std::set<double>(cut, classes.end()) ? forward
                                                                                        : folds;
}

}  // namespace

Folds Folds::of(Index rows, Index mostForFive) {
  constexpr int kFolds = 5;
  if (rows < kFolds)
    throw DataError("Validation needs at least 5 training rows, but there are " +
                    formatCount(rows) + ".");
  return {rows, rows <= mostForFive ? kFolds : 1};
}

Block Folds::operator[](int fold) const {
  if (count == 1) {
    const Index size = std::min<Index>(rows / 5, 50'000);
    return {rows - size, size};
  }
  return {fold * (rows / count) + std::min<Index>(fold, rows % count),
          rows / count + (fold < rows % count ? 1 : 0)};
}

std::vector<Index> Folds::order(const PreparedData& data) const {
  std::vector<Index> given(rows);
  std::iota(given.begin(), given.end(), 0);
  if (forward) {
    std::vector<Index> times(data.train.times.begin(), data.train.times.begin() + rows);
    const auto firstHeld = times.begin() + (*this)[0].begin;
    std::nth_element(times.begin(), firstHeld, times.end());
    std::stable_partition(given.begin(), given.end(),
                          [&](Index row) { return data.train.times[row] < *firstHeld; });
  }
  if (count == 1 || data.outcome().task == Task::Regression) return given;
  const Vector& targets = data.train.targets;
  std::stable_sort(given.begin(), given.end(),
                   [&](Index a, Index b) { return targets(a) < targets(b); });
  std::vector<Index> dealt;
  for (int fold = 0; fold < count; ++fold) {
    for (Index k = fold; k < rows; k += count) dealt.push_back(given[k]);
    std::sort(dealt.begin() + (*this)[fold].begin, dealt.end());
  }
  return dealt;
}

std::string Folds::describe() const {
  if (forward) return "validation on the last " + counted((*this)[0].size, "training row");
  return count > 1 ? formatCount(count) + "-fold cross-validation"
                   : "validation on " + counted((*this)[0].size, "held-out row");
}

bool sharesOnePass(const FitKey& key) {
  constexpr double kMostColumns = 2048;
  const Family* family = key.features.method->family;
  // An adaptive map would have seen the rows that are held out.
  if (family == nullptr || family->adaptive || key.solver == Solver::Iterative) return false;
  const DesignCosts costs = family->forecast(key.features.draw, key.features.rows()).design;
  return !costs.sparse && costs.columns <= std::min(kMostColumns, 0.8 * costs.rows);
}

HeldOutScores heldOutScores(const FitKey& whole, std::span<const double> penalties, Folds folds,
                            const Execution& execution) {
  const ClassBalance balance(whole.features);
  FitKey key = whole;
  if (const std::vector<Index> order = folds.order(*key.features.data);
      !std::is_sorted(order.begin(), order.end()))
    key.features.data = withOnly(order, *key.features.data);
  const PreparedData& data = *key.features.data;
  const Index count = folds.rows - folds[0].begin;
  HeldOutScores heldOut{
      std::vector<Matrix>(penalties.size(), Matrix(count, data.outcome().outputs())),
      data.train.targets.segment(folds[0].begin, count)};
  if (sharesOnePass(key)) {
    scoreFromOnePass(key, penalties, folds, balance, heldOut.byPenalty, execution);
  } else {
    scoreByRefitting(key, penalties, folds, balance, heldOut.byPenalty, execution);
  }
  return heldOut;
}

void forEachHeldOut(const FitKey& whole, std::span<const double> penalties, Folds folds,
                    const Execution& execution, const HeldOutUse& use) {
  constexpr Index kMostScores = 16'000'000;
  const Index each = (folds.rows - folds[0].begin) * whole.features.data->outcome().outputs();
  const Partition groups{std::ssize(penalties), std::max<Index>(kMostScores / each, 1)};
  for (Index g = 0; g < groups.count(); ++g) {
    const Block group = groups[g];
    const HeldOutScores heldOut =
        heldOutScores(whole, penalties.subspan(group.begin, group.size), folds, execution);
    execution.quiet().forEach(group.size, [&](Index p, int) {
      use(group.begin + p, heldOut.byPenalty[p], heldOut.targets);
    });
  }
}

std::vector<double> validationErrors(const FitKey& whole, std::span<const double> penalties,
                                     Folds folds, const Execution& execution,
                                     const Judging& judging) {
  const Outcome& outcome = whole.features.data->outcome();
  std::vector<double> losses(penalties.size());
  forEachHeldOut(whole, penalties, folds, execution,
                 [&](Index p, const Matrix& scores, const Vector& targets) {
                   losses[p] = judging.lossOf(
                       judging.ofHeldOut(scores, targets, outcome, execution), targets, outcome);
                 });
  return losses;
}

Calibration calibrationOf(const FitKey& key, const Fit& fit, const Execution& execution) {
  constexpr Index kMostAside = 20'000;
  const Examples& train = key.features.data->train;
  if (const Block aside{fit.trainRows, std::min(train.rows() - fit.trainRows, kMostAside)};
      aside.size >= kFewestAside)
    return calibrate(fit.model.scores(rowsOf(train.inputs, aside), execution),
                     rowsOf(train.targets, aside), execution);
  const HeldOutScores heldOut =
      heldOutScores(key, std::array{key.penalty}, foldsToCalibrate(key), execution);
  return calibrate(heldOut.byPenalty[0], heldOut.targets, execution);
}

double refitsToCalibrate(const FitKey& key) {
  const Index rows = key.features.data->train.rows();
  if (rows - key.features.trainRows >= kFewestAside || rows < 5) return 0;
  // A fit to four fifths of the rows takes about 0.6 of the time.
  return sharesOnePass(key) ? 2 : 0.6 * foldsToCalibrate(key).count;
}

}  // namespace bochner
