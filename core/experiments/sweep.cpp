#include "core/experiments/sweep.h"

#include <cmath>
#include <numeric>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/learn/metrics.h"
#include "core/linalg/machine_rates.h"
#include "core/settings/kernel_text.h"
#include "core/settings/validation.h"
#include "core/training/held_out.h"

namespace bochner {
namespace {

const SweepAxis* axisOf(const SweepRequest& request, const Field& field) {
  const auto found = std::find_if(request.axes.begin(), request.axes.end(),
                                  [&](const SweepAxis& axis) { return &axis.field() == &field; });
  return found == request.axes.end() ? nullptr : &*found;
}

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
  for (Index cell = 0; cell < std::lround(request.cells()); ++cell) {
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

/// Finds the validation errors of all a sweep's penalties together, and keeps them.
class Validator {
 public:
  explicit Validator(const SweepRequest& request) : request_(request) {}

  /// Adds the errors of one of the run's fits, and returns whether that took any work.
  bool addErrors(SweepRun& run, const MethodFit& result, const Execution& execution) {
    const PreparedData& data = *run.fits.data;
    ValidationErrors& errors = run.errors[result.method];
    const Index rows = std::min(result.fit->trainRows, kTrainingErrorRows);
    errors.training =
        predictionError(result.fit->model.predict(data.train.sample(rows), execution).values,
                        data.train.targets.head(rows), data.outcome().task);

    const FitKey key = run.fits.keyOf(*result.method);
    if (!known_.empty() &&
        (known_[0].first.features.data != run.fits.data || judging_ != run.fits.settings.judging))
      known_.clear();
    judging_ = run.fits.settings.judging;
    const auto find = [&] {
      return std::find_if(known_.begin(), known_.end(),
                          [&](const auto& entry) { return entry.first == key; });
    };
    const bool fresh = find() == known_.end();
    if (fresh) validate(key, execution);
    errors.validation = find()->second;
    return fresh;
  }

 private:
  void validate(FitKey key, const Execution& execution) {
    std::vector<double> penalties{key.penalty};
    const SweepAxis* axis = axisOf(request_, *key.features.method->learner->penalty);
    if (axis != nullptr && key.features.method->drawsFeatures()) {
      penalties.clear();
      for (const std::optional<double> penalty : axis->numbers) penalties.push_back(*penalty);
    }
    std::vector<Measures> measures(penalties.size());
    try {
      const PreparedData& data = *key.features.data;
      forEachHeldOut(key, penalties, Folds::of(data.train.rows()).suitedTo(data.isSeries()),
                     execution, [&](Index p, const Matrix& scores, const Vector& targets) {
                       measures[p] = measuresOf(scores, targets, data.outcome(), execution);
                     });
    } catch (const Error&) {
      // Too few rows or too little memory: the cell keeps its other measures.
    }
    for (std::size_t p = 0; p < penalties.size(); ++p) {
      key.penalty = penalties[p];
      known_.emplace_back(key, measures[p]);
    }
  }

  Measures measuresOf(const Matrix& scores, const Vector& targets, const Outcome& outcome,
                      const Execution& execution) const {
    Predictions predicted = judging_.ofHeldOut(scores, targets, outcome, execution);
    if (request_.validatesLogLoss && !judging_.calibrates() && outcome.task == Task::Classification)
      predicted.probabilities = calibrate(scores, targets, execution).probabilities(scores);
    return {predicted, targets, outcome};
  }

  const SweepRequest& request_;
  Judging judging_;
  std::vector<std::pair<FitKey, Measures>> known_;  ///< Under that judging.
};

SweepRun runJob(const SweepRequest& request, const Job& job, Stages& stages,
                const Execution& execution) {
  Document document{request.source, request.settingsOf(job.cell)};
  document.settings.seed += job.draw;
  try {
    if (axisOf(request, fields::kMetric) != nullptr ||
        axisOf(request, fields::kThreshold) != nullptr)
      document.settings.judging.requireSuits(stages.prepare(document, execution).data->outcome());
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
  const SweepAxis* varied = axisOf(request, fields::kKernel);
  const std::vector<std::string> kernels =
      varied != nullptr ? varied->choices : std::vector{kernelText(request.settings.kernel)};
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
double secondsPerCell(const SweepRequest& request, const FitKey& key, const Execution& execution) {
  const Method& method = *key.features.method;
  const auto sizeOf = [&](const Field& field) {
    const SweepAxis* axis = axisOf(request, field);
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
  const double folds =
      request.validates ? Folds::of(std::max<Index>(key.features.data->train.rows(), 5)).count : 0;
  constexpr double kOverhead = 2e-3;
  const double seconds =
      training * (1 + (sharesOnePass(key) ? std::min(folds, 2.0) : 0.7 * folds)) +
      cost.predictSeconds;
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

Index SweepRequest::positionOf(Index cell, std::size_t axis) const {
  for (std::size_t later = axis + 1; later < axes.size(); ++later) cell /= axes[later].size();
  return cell % axes[axis].size();
}

void SweepRequest::applyCell(Settings& varied, Index cell) const {
  // Choices go first, as choosing a kernel resets its parameters.
  for (const bool choices : {true, false}) {
    for (std::size_t a = 0; a < axes.size(); ++a) {
      if ((axes[a].choiceField != nullptr) == choices) axes[a].apply(varied, positionOf(cell, a));
    }
  }
}

Settings SweepRequest::settingsOf(Index cell) const {
  Settings varied = settings;
  applyCell(varied, cell);
  return varied;
}

SweepRequest plannedSweep(const DataSource& source, const Settings& settings,
                          const std::vector<AxisChoice>& plan, Slice slice, Stages& stages,
                          const Execution& execution) {
  Document automatic{source, settings};
  automatic.settings.lengthScale.reset();
  const Setup setup = stages.prepare(automatic, execution);
  const double lengthScale = setup.settings.lengthScale.value();
  SweepRequest request{source,
                       settings,
                       {},
                       plan.size() == 1 && plan[0].numberField != &fields::kSeed ? 3 : 1,
                       true};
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
  for (Index sample = 0; sample < kSamples; ++sample) {
    Settings settings = request.settings;
    for (const SweepAxis& axis : request.axes)
      axis.apply(settings, (2 * sample + 1) * axis.size() / (2 * kSamples));
    try {
      const Setup setup = stages.prepare({request.source, settings}, execution);
      for (const Method* method : settings.methods) {
        const FitKey key = setup.keyOf(*method);
        if (!kernelProblem(*method, settings.kernel) && !memoryProblem(key))
          seconds += secondsPerCell(request, key, execution);
      }
    } catch (const Error&) {
      // Such a cell will fail at once.
    }
  }
  return seconds * request.cells() / kSamples;
}

double requireFeasible(const SweepRequest& request, Stages& stages, const Execution& execution) {
  constexpr double kMostRuns = 10'000;
  constexpr double kMostSeconds = 24 * 3600;
  std::vector<std::string> sizes;
  for (const SweepAxis& axis : request.axes) {
    if (axisOf(request, axis.field()) != &axis)
      throw SettingsError(std::string(axis.field().key) + " is varied twice.");
    requireKernelWith(axis.field(), request);
    sizes.push_back(formatCount(axis.size()));
  }
  const double seconds = predictSweepSeconds(request, stages, execution);
  const double runs = request.cells() * request.draws;
  if (runs <= kMostRuns && seconds <= kMostSeconds) return seconds;
  throw SettingsError(
      "A grid of " + join(sizes, " × ") + " is " +
      (runs < 1e15 ? counted(std::lround(runs), "run") : formatNumber(runs) + " runs") +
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
  Validator validator(request);
  for (Index done = 0; const Job& job : jobs) {
    SweepRun run = runJob(request, job, stages, execution.quiet());
    const Execution quiet = run.fits.withItsThreads(execution.quiet());
    for (const MethodFit& result : run.fits.trained) {
      if (request.validates && validator.addErrors(run, result, quiet) &&
          &result != &run.fits.trained.back())
        onRun(run);
    }
    run.complete = true;
    onRun(run);
    sweeping.report(static_cast<double>(++done) / static_cast<double>(jobs.size()));
  }
}

}  // namespace bochner
