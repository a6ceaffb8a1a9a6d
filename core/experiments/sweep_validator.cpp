#include "core/experiments/sweep_validator.h"

#include <deque>

#include "core/base/errors.h"
#include "core/settings/validation.h"
#include "core/validation/validator.h"

namespace bochner {
namespace {

Folds foldsOfSweep(const PreparedData& data) {
  return Folds::of(data.train.rows()).suitedTo(data.isSeries());
}

Rows trainingErrorRows(const FitKey& key) {
  return key.features.rows().first(kTrainingErrorRows);
}

std::optional<double> trainingErrorOf(const Predictions& predicted, const PreparedData& data) {
  return predictionError(predicted.values, data.train.targets.head(predicted.values.size()),
                         data.outcome().task);
}

}  // namespace

std::vector<double> penaltiesOf(const SweepRequest& request, const FitKey& key) {
  const SweepAxis* axis = request.axisOf(*key.features.method->learner->penalty);
  if (axis == nullptr) return {key.penalty};
  std::vector<double> penalties;
  for (const std::optional<double> penalty : axis->numbers) penalties.push_back(penalty.value());
  return penalties;
}

void SweepValidator::lookAhead(const Setup& setup, const Execution& execution) {
  forgetAllBut(setup);
  std::vector<FitKey> keys;
  for (const Method* method : setup.settings.methods) {
    const FitKey key = setup.keyOf(*method);
    if (find(key) == nullptr && !kernelProblem(*method, setup.settings.kernel) && hasPath(key))
      keys.push_back(key);
  }
  try {
    followPaths(keys, execution);
  } catch (const Error&) {
    // Each method is then tried alone, and the one at fault says why.
  }
}

bool SweepValidator::addErrors(SweepRun& run, const MethodFit& result, const Execution& execution) {
  forgetAllBut(run.fits);
  const FitKey key = run.fits.keyOf(*result.method);
  const bool fresh = find(key) == nullptr;
  try {
    if (fresh) hasPath(key) ? followPaths({key}, execution) : refit(key, execution);
  } catch (const Error&) {
    // Too few rows or too little memory: the cell keeps its other measures.
    known_.emplace_back(key, ValidationErrors());
  }
  ValidationErrors& errors = run.errors[result.method] = *find(key);
  if (!errors.training || judging_.calibrates())
    errors.training = trainingErrorOf(result.fit->model.predict(trainingErrorRows(key), execution),
                                      *run.fits.data);
  return fresh;
}

void SweepValidator::forgetAllBut(const Setup& setup) {
  if (!known_.empty() &&
      (known_[0].first.features.data != setup.data || judging_ != setup.settings.judging))
    known_.clear();
  judging_ = setup.settings.judging;
}

ValidationErrors* SweepValidator::find(const FitKey& key) {
  const auto found = std::find_if(known_.begin(), known_.end(),
                                  [&](const auto& entry) { return entry.first == key; });
  return found == known_.end() ? nullptr : &found->second;
}

bool SweepValidator::hasPath(const FitKey& key) const {
  const PreparedData& data = *key.features.data;
  const std::vector<double> penalties = penaltiesOf(request_, key);
  const Index scores =
      (foldsOfSweep(data).heldOutRows() + data.test.rows()) * data.outcome().outputs();
  return scores * std::ssize(penalties) <= kMostScores && PenaltyPath::suits(key, penalties) &&
         !memoryProblem(key);
}

void SweepValidator::followPaths(const std::vector<FitKey>& keys, const Execution& execution) {
  if (keys.empty()) return;
  const PreparedData& data = *keys[0].features.data;
  const std::vector<double> penalties = penaltiesOf(request_, keys[0]);
  std::deque<PenaltyPath> paths;
  for (const FitKey& key : keys)
    paths.emplace_back(key, penalties, foldsOfSweep(data), RidgePath::Scope::FoldsAndWhole,
                       execution);

  // The last methods tend to be the slowest, and so start first.
  std::vector errors(keys.size(), std::vector<ValidationErrors>(penalties.size()));
  execution.forEach(std::ssize(keys), [&](Index fromLast, int) {
    const Index k = std::ssize(keys) - 1 - fromLast;
    const HeldOutScores heldOut = paths[k].solve(execution);
    const std::vector<Predictions> trained =
        paths[k].predict(trainingErrorRows(keys[k]), execution);
    execution.forEach(std::ssize(penalties), [&](Index p, int) {
      errors[k][p] = {measuresOf(heldOut.byPenalty[p], heldOut.targets, data.outcome(), execution),
                      trainingErrorOf(trained[p], data)};
    });
  });
  for (std::size_t k = 0; k < keys.size(); ++k) {
    stages_.keepFits(keys[k], penalties, paths[k].fits(execution));
    remember(keys[k], penalties, errors[k]);
  }
}

// Features are drawn once for all the penalties. A kernel machine has nothing to share among them.
void SweepValidator::refit(const FitKey& key, const Execution& execution) {
  const PreparedData& data = *key.features.data;
  const std::vector<double> penalties =
      key.features.method->drawsFeatures() ? penaltiesOf(request_, key) : std::vector{key.penalty};
  std::vector<ValidationErrors> errors(penalties.size());
  forEachHeldOut(key, penalties, foldsOfSweep(data), execution,
                 [&](Index p, const Matrix& scores, const Vector& targets) {
                   errors[p].validation = measuresOf(scores, targets, data.outcome(), execution);
                 });
  remember(key, penalties, errors);
}

void SweepValidator::remember(FitKey key, std::span<const double> penalties,
                              const std::vector<ValidationErrors>& errors) {
  for (std::size_t p = 0; p < penalties.size(); ++p) {
    key.penalty = penalties[p];
    known_.emplace_back(key, errors[p]);
  }
}

Measures SweepValidator::measuresOf(const Matrix& scores, const Vector& targets,
                                    const Outcome& outcome, const Execution& execution) const {
  Predictions predicted = judging_.ofHeldOut(scores, targets, outcome, execution);
  if (request_.validatesLogLoss && !judging_.calibrates() && outcome.task == Task::Classification)
    predicted.probabilities = calibrate(scores, targets, execution).probabilities(scores);
  return {predicted, targets, outcome};
}

}  // namespace bochner
