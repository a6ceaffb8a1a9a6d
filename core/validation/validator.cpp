#include "core/validation/validator.h"

#include <cmath>
#include <set>

#include "core/base/errors.h"
#include "core/measures/metrics.h"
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
  part->train = {picked(data.train.inputs, rows), data.train.targets(rows)};
  part->test.inputs = Matrix(0, data.inputs());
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
          fit.model.scores(whole.data->train.inputs.block(folds[f]), quiet);
      execution.report(static_cast<double>(f * penalties.size() + p + 1) /
                       static_cast<double>(folds.count * penalties.size()));
    }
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

HeldOutScores heldOutScores(const FitKey& whole, std::span<const double> penalties, Folds folds,
                            const Execution& execution) {
  if (PenaltyPath::suits(whole, penalties))
    return PenaltyPath(whole, penalties, folds, RidgePath::Scope::Folds, execution)
        .solve(execution);
  const ClassBalance balance(whole.features);
  FitKey key = whole;
  if (const std::vector<Index> order = folds.order(*key.features.data);
      !std::is_sorted(order.begin(), order.end()))
    key.features.data = withOnly(order, *key.features.data);
  const PreparedData& data = *key.features.data;
  const Index count = folds.heldOutRows();
  HeldOutScores heldOut{
      std::vector<Matrix>(penalties.size(), Matrix(count, data.outcome().outputs())),
      data.train.targets.segment(folds[0].begin, count)};
  scoreByRefitting(key, penalties, folds, balance, heldOut.byPenalty, execution);
  return heldOut;
}

void forEachHeldOut(const FitKey& whole, std::span<const double> penalties, Folds folds,
                    const Execution& execution, const HeldOutUse& use) {
  const Index each = folds.heldOutRows() * whole.features.data->outcome().outputs();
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
    return calibrate(fit.model.scores(train.inputs.block(aside), execution),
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
