#include "core/experiments/value_comparison.h"

#include "core/base/errors.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"

namespace bochner {
namespace {

/// Small maps have no room for margins, so they are framed closely around the points.
MapSettings smallMaps(const MapSettings& wanted, const SweepRequest& sweep, const Scene& scene) {
  MapSettings maps{
      .slice = scene.slice, .window = wanted.window, .side = 72, .forecastBand = false};
  const bool pointsMove =
      sweep.axisOf(fields::kPoints) != nullptr || sweep.axisOf(fields::kNoise) != nullptr;
  if (maps.window || pointsMove || !scene.across.sharedUnits || scene.picture) return maps;
  Box points;
  for (const ScenePoint& point : scene.trainPoints) {
    points.x.include(point.position.x);
    points.y.include(point.position.y);
  }
  maps.window = {points.x.padded(0.05), points.y.padded(0.05)};
  return maps;
}

SweepRequest sweepOf(const ComparisonRequest& request, const ValueComparison& found) {
  constexpr double kMostCells = 100;
  SweepRequest sweep{request.document.source, request.document.settings, request.axes, 1, true};
  for (const AxisChoice& choice : request.axes.empty() ? request.plan : std::vector<AxisChoice>())
    sweep.axes.push_back(choice.resolve(sweep.settings, found.settings.lengthScale.value()));
  if (sweep.axes.size() > 2 || sweep.cells() > kMostCells)
    throw SettingsError("Fits can be shown side by side for one or two settings, and for up to " +
                        formatExact(kMostCells) + " values in all.");
  std::vector<const Method*>& methods = sweep.settings.methods;
  if (sweep.axisOf(fields::kKernel) == nullptr && !found.acceptedMethods().empty())
    methods = found.acceptedMethods();
  if (std::ranges::count(methods, request.method) > 0) methods = {request.method};
  if (sweep.axes.size() == 2) methods.resize(1);
  requireSensibleAxes(sweep);
  return sweep;
}

void drawCell(ValueComparison& found, Index cell, const MapRequest& request, Stages& stages,
              const Execution& execution) {
  std::vector<ComparedFit>& fits = found.cells[cell];
  try {
    const DecisionMaps maps = fitDecisionMaps(request, stages, execution);
    for (ComparedFit& fit : fits) {
      fit.map = maps.mapOf(*fit.method);
      const Refusal* refusal = maps.refusalOf(*fit.method);
      if (refusal == nullptr) continue;
      fit.failure = refusal->message;
      fit.waits = refusal->waiting.has_value();
      if (fit.waits && found.refusalOf(*fit.method) == nullptr) found.refusals.push_back(*refusal);
    }
  } catch (const Error& error) {
    for (ComparedFit& fit : fits) fit.failure = error.what();
  }
}

bool waitsInEveryCell(const ValueComparison& found, const Method* method) {
  return std::ranges::all_of(found.cells, [&](const std::vector<ComparedFit>& fits) {
    return std::ranges::any_of(
        fits, [&](const ComparedFit& fit) { return fit.method == method && fit.waits; });
  });
}

/// Validation costs several fits, so it leaves out a method that waits for Train in every cell, and
/// then the cells in which another method waits. It waits for Train itself if it is predicted to
/// take several times the limit of one fit.
void validateCells(ValueComparison& found, TimeLimit limit, Stages& stages,
                   const Execution& execution, const std::function<void()>& onCell) {
  SweepRequest request = found.sweep;
  std::erase_if(request.settings.methods,
                [&](const Method* method) { return waitsInEveryCell(found, method); });
  if (request.settings.methods.empty()) return;
  std::vector<bool> waiting(found.cells.size());
  for (std::size_t cell = 0; cell < waiting.size(); ++cell)
    waiting[cell] = std::ranges::any_of(found.cells[cell], [&](const ComparedFit& fit) {
      return fit.waits && !waitsInEveryCell(found, fit.method);
    });
  const bool skipsNoCell = std::ranges::count(waiting, true) == 0;
  if (const double seconds =
          limit && skipsNoCell ? predictSweepSeconds(request, stages, execution) : 0;
      limit && seconds > 4 * *limit) {
    found.refusals.push_back(
        {.method = request.settings.methods[0],
         .message = "Validating these fits is predicted to take " + formatSeconds(seconds, 2) + ".",
         .waiting = Cost{seconds, seconds}});
    return;
  }
  const auto record = [&](const SweepRun& run) {
    if (run.folds) found.validation = run.folds->describe();
    for (ComparedFit& fit : found.cells[run.cell]) {
      if (run.errors.contains(fit.method)) fit.errors = run.errors.at(fit.method);
    }
    onCell();
  };
  sweep(request, stages, execution, record, waiting);
}

}  // namespace

Metric ValueComparison::metric() const {
  const Metric wanted = settings.judging.metric;
  for (const std::vector<ComparedFit>& fits : cells) {
    for (const ComparedFit& fit : fits) {
      if (fit.errors.validation[wanted].value) return wanted;
    }
  }
  return Metric::Error;
}

std::optional<Index> ValueComparison::best(std::size_t series) const {
  const Metric by = metric();
  std::optional<Index> found;
  // Of equal errors, the simpler fit wins.
  const bool laterIsSimpler =
      sweep.axes[0].varies(fields::kLengthScale) || sweep.axes[0].varies(fields::kLambda);
  double least = INFINITY;
  for (Index cell = 0; stage == Stage::Done && cell < std::ssize(cells); ++cell) {
    const std::optional<double> value = cells[cell][series].errors.validation[by].value;
    if (!value || flipped(by, *value) > least || (flipped(by, *value) == least && !laterIsSimpler))
      continue;
    least = flipped(by, *value);
    found = cell;
  }
  return found;
}

ValueComparison compareValues(const ComparisonRequest& request, Stages& stages,
                              const Execution& execution,
                              const SnapshotSink<ValueComparison>& onSnapshot) {
  constexpr double kSecondsBetweenSnapshots = 0.25;
  ValueComparison found(stages.prepare(request.document, execution));
  found.sweep = sweepOf(request, found);
  if (found.sweep.axisOf(fields::kKernel) != nullptr) found.refusals.clear();
  const MapSettings maps =
      smallMaps(request.maps, found.sweep,
                *sceneOf(found, request.maps.slice, stages, found.withItsThreads(execution)));
  found.cells.resize(nearestWhole(found.sweep.cells()));
  for (Index cell = 0; cell < std::ssize(found.cells); ++cell) {
    for (const Method* method : found.sweep.settingsOf(cell).methods)
      found.cells[cell].push_back({method});
  }
  Stopwatch sinceSnapshot;
  const auto publishIfDue = [&] {
    if (!onSnapshot || sinceSnapshot.seconds() < kSecondsBetweenSnapshots) return;
    onSnapshot(found);
    sinceSnapshot = {};
  };
  const Execution fitting = execution.during("Fitting each value");
  for (Index cell = 0; cell < std::ssize(found.cells); ++cell) {
    drawCell(found, cell, {{found.source, found.sweep.settingsOf(cell)}, maps, request.timeLimit},
             stages, fitting.quiet());
    fitting.report(static_cast<double>(cell + 1) / found.sweep.cells());
    publishIfDue();
  }
  found.stage = ValueComparison::Stage::PicturesDone;
  if (onSnapshot) onSnapshot(found);
  sinceSnapshot = {};
  validateCells(found, request.timeLimit, stages, execution, publishIfDue);
  found.stage = ValueComparison::Stage::Done;
  return found;
}

}  // namespace bochner
