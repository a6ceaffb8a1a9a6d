#include "core/experiments/sweep_errors.h"

#include "core/base/errors.h"
#include "core/settings/validation.h"
#include "core/validation/fold_scalings.h"

namespace bochner {
namespace {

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
  for (const std::optional<double> penalty : axis->numbers()) penalties.push_back(penalty.value());
  return penalties;
}

void SweepErrors::lookAhead(const Setup& cell, const Execution& execution) {
  try {
    const Validator& validator = validatorFor(cell, execution);
    std::vector<FitKey> keys;
    for (const Method* method : cell.settings.methods) {
      if (!kernelProblem(*method, cell.settings.kernel)) keys.push_back(cell.keyOf(*method));
    }
    followPaths(keys, validator, execution);
  } catch (const Error&) {
    // Each method is then tried alone, and the one at fault says why.
  }
}

bool SweepErrors::addTo(SweepRun& run, const MethodFit& result, const Execution& execution) {
  const FitKey key = run.fits.keyOf(*result.method);
  bool fresh = true;
  try {
    const Validator& validator = validatorFor(run.fits, execution);
    run.folds = validator.plan();
    fresh = find(key) == nullptr;
    followPaths({key}, validator, execution);
    if (find(key) == nullptr) refit(key, validator, execution);
  } catch (const Error&) {
    // There are too few rows, or too little memory. The cell keeps its other measures.
    known_.emplace_back(key, CellErrors());
  }
  CellErrors& errors = run.errors[result.method] = *find(key);
  if (!errors.training || cell_.calibrates())
    errors.training = trainingErrorOf(result.fit->model.predict(trainingErrorRows(key), execution),
                                      *run.fits.data);
  return fresh;
}

Validator& SweepErrors::validatorFor(const Setup& cell, const Execution& execution) {
  if (cell.data != cell_.data || cell.settings.judging != cell_.settings.judging) {
    known_.clear();
    validator_.reset();
    cell_ = cell;
  }
  if (!validator_) validator_ = validatorOf(cell, planFolds(*cell.data), stages_, execution);
  return *validator_;
}

CellErrors* SweepErrors::find(const FitKey& key) {
  const auto found = std::find_if(known_.begin(), known_.end(),
                                  [&](const auto& entry) { return entry.first == key; });
  return found == known_.end() ? nullptr : &found->second;
}

void SweepErrors::followPaths(const std::vector<FitKey>& keys, const Validator& validator,
                              const Execution& execution) {
  struct Followed {
    FitKey key;
    std::vector<double> penalties;
    std::unique_ptr<PenaltyPath> path;
    std::vector<CellErrors> errors;
  };
  std::vector<Followed> all;
  for (const FitKey& key : keys) {
    const std::vector<double> penalties = penaltiesOf(request_, key);
    if (auto path = find(key) ? nullptr : validator.pathWithFits(key, penalties, execution))
      all.push_back({key, penalties, std::move(path), std::vector<CellErrors>(penalties.size())});
  }
  // The last methods tend to be the slowest, and so start first.
  execution.forEach(std::ssize(all), [&](Index fromLast, int) {
    Followed& each = all[std::ssize(all) - 1 - fromLast];
    const std::vector<Matrix> scores = each.path->solve(execution);
    const std::vector<Predictions> trained =
        each.path->predict(trainingErrorRows(each.key), execution);
    execution.forEach(std::ssize(scores), [&](Index p, int) {
      each.errors[p] = {measuresOf(scores[p], validator.targets(), execution),
                        trainingErrorOf(trained[p], *cell_.data)};
    });
  });
  for (const Followed& each : all) {
    stages_.keepFits(each.key, each.penalties, each.path->fits(execution));
    remember(each.key, each.penalties, each.errors);
  }
}

// Features are drawn once for all the penalties. A kernel machine has nothing to share among them.
// The validator is a copy, so that the features which it keeps go with it.
void SweepErrors::refit(const FitKey& key, Validator validator, const Execution& execution) {
  const std::vector<double> penalties =
      key.features.method->drawsFeatures() ? penaltiesOf(request_, key) : std::vector{key.penalty};
  std::vector<CellErrors> errors(penalties.size());
  validator.scoreEach(key, penalties, execution, [&](Index p, const Matrix& scores) {
    errors[p].validation = measuresOf(scores, validator.targets(), execution);
  });
  remember(key, penalties, errors);
}

void SweepErrors::remember(FitKey key, std::span<const double> penalties,
                           const std::vector<CellErrors>& errors) {
  for (std::size_t p = 0; p < penalties.size(); ++p) {
    key.penalty = penalties[p];
    known_.emplace_back(key, errors[p]);
  }
}

Measures SweepErrors::measuresOf(const Matrix& scores, const Vector& targets,
                                 const Execution& execution) const {
  const Judging& judging = cell_.settings.judging;
  const Outcome& outcome = cell_.data->outcome();
  Predictions predicted = judging.predictHeldOut(scores, targets, outcome, execution);
  if (request_.validatesLogLoss && !judging.calibrates() && outcome.task == Task::Classification)
    predicted.probabilities =
        judging.calibrationFor(scores, targets, execution).probabilities(scores);
  return {predicted, targets, outcome};
}

}  // namespace bochner
