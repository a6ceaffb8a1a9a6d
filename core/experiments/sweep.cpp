#include "core/experiments/sweep.h"

#include <cmath>
#include <numeric>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/experiments/sweep_errors.h"
#include "core/linalg/machine_rates.h"
#include "core/measures/metrics.h"
#include "core/settings/kernel_text.h"
#include "core/settings/validation.h"

namespace bochner {
namespace {

/// Settings whose change undoes more of the stages' work come first, and so change least often.
int rankOf(const Field& field) {
  if (&field == &fields::kLambda || &field == &fields::kCost || &field == &fields::kThreshold)
    return 5;
  if (&field == &fields::kDraws || &field == &fields::kSeed) return 3;
  if (&field == &fields::kMethods) return 2;
  return &field == &fields::kKernel || &field == &fields::kLengthScale ||
                 fields::isKernelParameter(field)
             ? 1
             : 0;
}
constexpr int kRankOfDraws = 4;

struct Job {
  std::vector<Index> order;
  Index cell = 0;
  int draw = 0;
};

std::vector<Job> jobsInOrder(const SweepRequest& request) {
  std::vector<Job> jobs;
  for (Index cell = 0; cell < nearestWhole(request.cells()); ++cell) {
    for (int draw = 0; draw < request.draws; ++draw) {
      Job& job = jobs.emplace_back(Job{{}, cell, draw});
      for (int rank = 0; rank <= kRankOfDraws + 1; ++rank) {
        if (rank == kRankOfDraws) job.order.push_back(draw);
        for (std::size_t a = 0; a < request.axes.size(); ++a) {
          if (rankOf(request.axes[a].field()) == rank)
            job.order.push_back(request.positionOf(cell, a));
        }
      }
    }
  }
  std::sort(jobs.begin(), jobs.end(), [](const Job& a, const Job& b) { return a.order < b.order; });
  return jobs;
}

SweepRun runJob(const SweepRequest& request, const Job& job, Stages& stages,
                const std::function<void(const Setup&)>& beforeFits, const Execution& execution) {
  Document document{request.source, request.settingsOf(job.cell)};
  document.settings.seed += job.draw;
  try {
    const Setup setup = stages.prepare(document, execution);
    if (request.axisOf(fields::kMetric) != nullptr || request.axisOf(fields::kThreshold) != nullptr)
      document.settings.judging.requireSuits(setup.data->outcome());
    beforeFits(setup);
    if (!request.maps || job.draw > 0)
      return {job.cell, job.draw, trainEach(document, stages, execution)};
    const DecisionMaps maps = drawDecisionMaps({document, *request.maps}, stages, execution);
    SweepRun run{job.cell, job.draw, maps};
    for (const MethodFit& result : maps.trained)
      run.maps.emplace(result.method, maps.mapOf(*result.method).value());
    return run;
  } catch (const Error& error) {
    Fits failed(Setup{document.source, document.settings});
    failed.refusals.clear();
    for (const Method* method : document.settings.methods)
      failed.refusals.push_back({method, error.what()});
    return {job.cell, job.draw, failed};
  }
}

/// Throws SettingsError if the field is a parameter that no cell's kernel has.
void requireKernelWith(const Field& field, const SweepRequest& request) {
  if (!fields::isKernelParameter(field)) return;
  const SweepAxis* varied = request.axisOf(fields::kKernel);
  const std::vector<std::string> kernels =
      varied != nullptr ? std::vector(varied->choices().begin(), varied->choices().end())
                        : std::vector{kernelText(request.settings.kernel)};
  const auto hasIt = [&](const std::string& text) {
    Kernel kernel = parseKernel(text);
    kernel.setParameter(field.key, 1);
    return kernel.parameter(field.key).has_value();
  };
  if (std::any_of(kernels.begin(), kernels.end(), hasIt)) return;
  std::vector<std::string> suitable = kernelIds();
  std::erase_if(suitable, std::not_fn(hasIt));
  throw SettingsError(
      std::string(field.key) + " is varied, but the kernel has no such parameter." +
      (suitable.empty() ? "" : " Choose one that has: " + join(suitable, ", ") + "."));
}

/// One method's share of the time of an average cell.
double secondsPerCell(const SweepRequest& request, const FitKey& key, double folds,
                      const Execution& execution) {
  const Method& method = *key.features.method;
  const auto sizeOf = [&](const Field& field) {
    const SweepAxis* axis = request.axisOf(field);
    return axis != nullptr ? static_cast<double>(axis->size()) : 1;
  };
  // With support vectors, the typical work will do: a trial for each cell would be a sweep in
  // itself.
  const double typical =
      workloadOf(key).training.nominal() / (key.features.threads * machineRates().flops);
  const Cost cost =
      method.hasSupportVectors() ? Cost{typical, typical} : predictCost(key, execution);
  const double training = cost.refitSeconds + (cost.trainSeconds - cost.refitSeconds) /
                                                  sizeOf(*method.learner->penalty);
  constexpr double kOverhead = 2e-3;
  const bool onePath = request.validates && PenaltyPath::suits(key, penaltiesOf(request, key));
  const double seconds =
      training * (1 + (onePath ? std::min(folds, 2.0) : 0.7 * folds)) + cost.predictSeconds;
  return kOverhead + (method.drawsFeatures()
                          ? request.draws * seconds
                          : seconds / sizeOf(fields::kDraws) / sizeOf(fields::kSeed));
}

}  // namespace

double SweepRequest::cells() const {
  return std::accumulate(axes.begin(), axes.end(), 1.0, [](double product, const SweepAxis& axis) {
    return product * static_cast<double>(axis.size());
  });
}

const SweepAxis* SweepRequest::axisOf(const Field& field) const {
  const auto found = std::find_if(axes.begin(), axes.end(),
                                  [&](const SweepAxis& axis) { return axis.varies(field); });
  return found == axes.end() ? nullptr : &*found;
}

Index SweepRequest::positionOf(Index cell, std::size_t axis) const {
  for (std::size_t later = axis + 1; later < axes.size(); ++later) cell /= axes[later].size();
  return cell % axes[axis].size();
}

void SweepRequest::applyCell(Settings& varied, Index cell) const {
  // Choices go first, as choosing a kernel resets its parameters.
  for (const bool choices : {true, false}) {
    for (std::size_t a = 0; a < axes.size(); ++a) {
      if ((axes[a].numberField() == nullptr) == choices) axes[a].apply(varied, positionOf(cell, a));
    }
  }
}

Settings SweepRequest::settingsOf(Index cell) const {
  Settings varied = settings;
  applyCell(varied, cell);
  return varied;
}

std::vector<SweepAxis> SweepRequest::valuesOf(Index cell) const {
  std::vector<SweepAxis> values;
  values.reserve(axes.size());
  for (std::size_t a = 0; a < axes.size(); ++a) values.push_back(axes[a].only(positionOf(cell, a)));
  return values;
}

std::string SweepRequest::describe(Index cell) const {
  std::vector<std::string> parts;
  for (const SweepAxis& value : valuesOf(cell))
    parts.push_back(std::string(value.field().symbol()) + " = " + value.label(0));
  return join(parts, ", ");
}

SweepRequest plannedSweep(const DataSource& source, const Settings& settings,
                          const std::vector<AxisChoice>& plan, Slice slice, Stages& stages,
                          const Execution& execution) {
  Document automatic{source, settings};
  automatic.settings.lengthScale.reset();
  const Setup setup = stages.prepare(automatic, execution);
  const double lengthScale = setup.settings.lengthScale.value();
  SweepRequest request{
      source, settings, {}, plan.size() == 1 && &plan[0].field() != &fields::kSeed ? 3 : 1, true};
  for (const AxisChoice& choice : plan)
    request.axes.push_back(choice.resolve(settings, lengthScale));
  request.validatesLogLoss = true;
  // Every cell shows the same plane.
  request.maps = {
      sceneOf(setup, slice, stages, execution)->slice, {}, request.cells() > 36 ? 24 : 64};
  return request;
}

double predictSweepSeconds(const SweepRequest& request, Stages& stages,
                           const Execution& execution) {
  constexpr Index kSamples = 12;
  double seconds = 0;
  std::optional<double> folds;
  for (Index sample = 0; sample < kSamples; ++sample) {
    Settings settings = request.settings;
    for (const SweepAxis& axis : request.axes)
      axis.apply(settings, (2 * sample + 1) * axis.size() / (2 * kSamples));
    try {
      const Setup setup = stages.prepare({request.source, settings}, execution);
      if (!folds) folds = request.validates ? planFolds(*setup.data).folds() : 0;
      for (const Method* method : settings.methods) {
        const FitKey key = setup.keyOf(*method);
        if (!kernelProblem(*method, settings.kernel) && !memoryProblem(key))
          seconds += secondsPerCell(request, key, *folds, execution);
      }
    } catch (const Error&) {
      // Such a cell will fail at once, or has too few rows to take any time.
    }
  }
  return seconds * request.cells() / kSamples;
}

void requireSensibleAxes(const SweepRequest& request) {
  for (const SweepAxis& axis : request.axes) {
    if (request.axisOf(axis.field()) != &axis)
      throw SettingsError(std::string(axis.field().key) + " is varied twice.");
    requireKernelWith(axis.field(), request);
  }
}

double requireFeasible(const SweepRequest& request, Stages& stages, const Execution& execution) {
  constexpr double kMostRuns = 10'000;
  constexpr double kMostSeconds = 24 * 3600;
  requireSensibleAxes(request);
  std::vector<std::string> sizes;
  sizes.reserve(request.axes.size());
  for (const SweepAxis& axis : request.axes) {
    sizes.push_back(formatCount(axis.size()));
  }
  const double seconds = predictSweepSeconds(request, stages, execution);
  const double runs = request.cells() * request.draws;
  if (runs <= kMostRuns && seconds <= kMostSeconds) return seconds;
  throw SettingsError(
      "A grid of " + join(sizes, " × ") + " is " +
      (runs < 1e15 ? counted(std::llround(runs), "run") : formatNumber(runs) + " runs") +
      ", predicted to take " + formatSeconds(seconds, 2) +
      ". A sweep may have 10,000 runs and take a day: use fewer values, or fewer rows.");
}

void sweep(const SweepRequest& request, Stages& stages, const Execution& execution,
           const std::function<void(const SweepRun&)>& onRun,
           const std::vector<bool>& alreadyDone) {
  std::vector<Job> jobs = jobsInOrder(request);
  std::erase_if(jobs, [&](const Job& job) {
    return !alreadyDone.empty() && alreadyDone[job.cell * request.draws + job.draw];
  });
  const Execution sweeping = execution.during("Sweeping");
  SweepErrors errors(request, stages);
  for (Index done = 0; const Job& job : jobs) {
    // On screen, the first cell does not wait for its whole row.
    const auto lookAhead = [&](const Setup& setup) {
      if (request.validates && (done > 0 || !request.maps))
        errors.lookAhead(setup, setup.withItsThreads(execution.quiet()));
    };
    SweepRun run = runJob(request, job, stages, lookAhead, execution.quiet());
    const Execution quiet = run.fits.withItsThreads(execution.quiet());
    for (const MethodFit& result : run.fits.trained) {
      if (request.validates && errors.addTo(run, result, quiet) &&
          &result != &run.fits.trained.back())
        onRun(run);
    }
    run.complete = true;
    onRun(run);
    sweeping.report(static_cast<double>(++done) / static_cast<double>(jobs.size()));
  }
}

}  // namespace bochner
