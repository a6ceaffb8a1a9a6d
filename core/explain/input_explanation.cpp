#include "core/explain/input_explanation.h"

#include <algorithm>
#include <numeric>

#include "core/base/errors.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"

namespace bochner {
namespace {

struct ImportanceKey {
  std::shared_ptr<const Fit> fit;
  Metric metric = Metric::Error;

  bool operator==(const ImportanceKey&) const = default;
};

struct GridScoreKey {
  FitKey fit;
  std::vector<Index> columns;
  Index rows = 0;

  bool operator==(const GridScoreKey&) const = default;
};

struct ImportanceCache : StageCache<ImportanceKey, const Importances> {};
struct GridScoreCache : StageCache<GridScoreKey, const std::vector<Matrix>> {};

/// The first test rows. A measure that ignores the classes' shares takes each class in turn, so
/// that a rare one is not left out.
std::vector<Index> rowsToShuffle(const Vector& targets, Index count, Metric metric) {
  std::vector<Index> rows(targets.size());
  std::iota(rows.begin(), rows.end(), 0);
  if (metric == Metric::Auc || metric == Metric::BalancedError) {
    std::map<double, Index> seen;
    std::vector<Index> turns;
    turns.reserve(rows.size());
    for (const double target : targets) turns.push_back(seen[target]++);
    std::stable_sort(rows.begin(), rows.end(),
                     [&](Index a, Index b) { return turns[a] < turns[b]; });
  }
  rows.resize(count);
  std::sort(rows.begin(), rows.end());
  return rows;
}

/// Shows the bars while they are measured, or postpones the method if even a few rows are too slow.
void addImportances(InputExplanation& found, const MethodFit& result, TimeLimit limit,
                    Stages& stages, const Execution& execution,
                    const std::function<void()>& onChange) {
  constexpr double kWork = 2e11;  // In nominal flops, of which two cores do about 7e10 a second.
  constexpr double kMostSeconds = 3600;
  constexpr Index kFewestRows = 200;
  constexpr Index kMostRows = 20'000;
  const Method* method = result.method;
  const Model& model = result.fit->model;
  const Examples& test = found.data->test;
  const Work perRow =
      kShuffles * scoringsPerShuffle(model) * scoringWork(found.keyOf(*method), *result.fit);
  const Index affordable = nearestWhole(std::min<double>(kWork / perRow.nominal(), kMostRows));
  const Index rows = std::min(test.rows(), std::max(affordable, kFewestRows));
  if (rows < 2) return;
  const std::vector<Index> sample = rowsToShuffle(test.targets, rows, found.metric);
  const Vector targets = test.targets(sample);

  const ImportanceKey key{result.fit, found.metric};
  auto& cache = stages.cache<ImportanceCache>(method);
  if (rows > affordable && !cache.find(key)) {
    const Cost cost = costOf({{}, {}, perRow}, execution.threads(), rows);
    if (cost.seconds() > kMostSeconds)
      throw SettingsError(
          "Shuffling each of " + counted(std::ssize(model.schema->encoder.sources()), "column") +
          " is predicted to take " + formatSeconds(cost.seconds(), 2) +
          ", and the limit is an hour. Use fewer columns, or Fourier features with a smaller D.");
    if (limit && cost.seconds() > *limit) return found.postpone(*method, cost);
  }
  const Judging judging{found.metric};
  const auto lossOf = [&](Matrix scores) {
    return judging.lossOf({std::move(scores), found.data->outcome(), model.calibration}, targets,
                          found.data->outcome());
  };
  const auto measure = [&](const ImportanceKey&, const Execution& now) {
    return permutationImportances(
        model, picked(test.inputs, sample), lossOf, shufflesOf(rows, kShuffles), now,
        [&](const Importances& soFar) {
          found.importances[method] = std::make_shared<Importances>(soFar);
          onChange();
        },
        correlatedColumns(*found.data, kCloseCorrelation));
  };
  const auto importances = cache.get(
      key, measure, execution.during("Shuffling columns for " + std::string(method->name)));
  found.importances[method] = importances;
}

/// The same rows serve every method, so the slowest sets their number.
Index rowsToAverage(const InputExplanation& found, Index nodes) {
  constexpr double kWork = 6e10;
  double affordable = 500;
  for (const MethodFit& result : found.trained)
    affordable = std::min(
        affordable, kWork / (static_cast<double>(nodes) *
                             scoringWork(found.keyOf(*result.method), *result.fit).nominal()));
  return std::max<Index>(nearestWhole(affordable), 30);
}

void addResponses(Effects& effects, const InputExplanation& found, const MethodFit& result,
                  Stages& stages, const Execution& execution) {
  constexpr std::size_t kMostKept = 8;
  GridScoreKey key{found.keyOf(*result.method), {}};
  Index nodes = 1;
  for (const EffectGrid& grid : effects.grids) {
    key.columns.push_back(grid.column);
    nodes *= grid.size();
  }
  key.rows = rowsToAverage(found, effects.grids.size() > 1 ? nodes : 2 * nodes);
  const EffectProbe probe(*found.data, effects.grids, key.rows);
  const auto score = [&](const GridScoreKey&, const Execution& now) {
    return probe.scores(result.fit->model, now);
  };
  const auto scores = stages.cache<GridScoreCache>(result.method)
                          .get(key, score, execution.during("Finding the effects"), kMostKept);

  // Probabilities and scores cannot share an axis.
  const bool calibrated = found.calibrations.contains(result.method);
  if (effects.responses.empty()) effects.calibrated = calibrated;
  if (calibrated != effects.calibrated) return;
  const auto calibration =
      calibrated ? std::optional(found.calibrations.at(result.method)) : std::nullopt;
  effects.responses[result.method] =
      probe.effect(Vector::NullaryExpr(std::ssize(*scores), [&](Index k) {
        const Matrix& own = (*scores)[k];
        return own.size() > 0 ? responseOf(own, calibration, found.view.shownClass.value()).mean()
                              : double{NAN};
      }));
}

/// Passes on a few snapshots a second, so that work that is at hand sends none.
std::function<void()> pacedSnapshots(const InputExplanation& found,
                                     const SnapshotSink<InputExplanation>& onSnapshot) {
  return [&found, &onSnapshot, since = Stopwatch()]() mutable {
    constexpr double kSecondsBetween = 0.1;
    if (!onSnapshot || since.seconds() < kSecondsBetween) return;
    onSnapshot(found);
    since = {};
  };
}

}  // namespace

const Importances* InputExplanation::leadingImportances() const {
  if (importances.empty()) return nullptr;
  const auto own = importances.find(inspected().method);
  return (own != importances.end() ? own : importances.begin())->second.get();
}

InputExplanation rankInputs(const ExplainRequest& request, Stages& stages,
                            const Execution& execution,
                            const SnapshotSink<InputExplanation>& onSnapshot) {
  InputExplanation found(Fits(stages.prepare(request.fits.document, execution)), request);
  const Execution threaded = found.withItsThreads(execution);
  const std::function<void()> publish = pacedSnapshots(found, onSnapshot);
  found.stage = Fits::Stage::PicturesDone;
  for (const Method* method : found.acceptedMethods()) {
    found.attempt(*method, [&] {
      addFit(found, *method, request.fits.timeLimit, stages, threaded);
      const MethodFit* result = found.find(*method);
      if (result == nullptr || !found.isPossible()) return;
      if (result->fit->measures[found.settings.judging.metric].value)
        found.metric = found.settings.judging.metric;
      addImportances(found, *result, request.fits.timeLimit, stages, threaded, publish);
    });
    publish();
  }
  raiseDoubts(found, stages, threaded);
  return found;
}

InputExplanation explainInputs(const ExplainRequest& request, Stages& stages,
                               const Execution& execution,
                               const SnapshotSink<InputExplanation>& onSnapshot) {
  constexpr Index kStepsAlong = 40;
  constexpr Index kStepsOverTwo = 16;
  InputExplanation found = rankInputs(request, stages, execution, onSnapshot);
  const Execution threaded = found.withItsThreads(execution);
  if (found.isPossible()) {
    const Importances* leading = found.leadingImportances();
    const Index column = found.view.column.emplace(
        found.view.column.value_or(leading != nullptr ? leading->ranking()[0] : 0));
    Effects& along =
        found.along.emplace(Effects{{EffectGrid(found, column, kStepsAlong, threaded)}});
    if (const std::optional<Index> second = found.view.secondColumn; second && second != column)
      found.overTwo = Effects{{EffectGrid(found, column, kStepsOverTwo, threaded),
                               EffectGrid(found, *second, kStepsOverTwo, threaded)}};
    for (const MethodFit& result : found.trained) {
      if (onSnapshot && found.mustCalibrate(*result.method, stages)) onSnapshot(found);
      found.calibrate(*result.method, stages, threaded);
      addResponses(along, found, result, stages, threaded);
      if (found.overTwo && (&result == &found.inspected() || &result == found.beside()))
        addResponses(*found.overTwo, found, result, stages, threaded);
    }
  }
  found.stage = Fits::Stage::Done;
  return found;
}

}  // namespace bochner
