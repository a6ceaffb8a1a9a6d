#include "core/search/contest.h"

#include <numeric>

#include "core/base/errors.h"
#include "core/features/family_table.h"
#include "core/kernels/kernel_table.h"
#include "core/kernels/length_scale.h"
#include "core/measures/correlated_columns.h"
#include "core/settings/fields.h"
#include "core/settings/validation.h"
#include "core/solvers/linear_ridge.h"
#include "core/training/cost.h"
#include "core/validation/last_season.h"
#include "core/validation/validator.h"

namespace bochner {
namespace {

/// The share of the progress bar that the first round is given.
constexpr double kFirstRoundShare = 0.6;

Settings startingSettings(const SearchRequest& request) {
  const auto holds = [&](const Field& field) { return request.held.contains(&field); };
  const Settings defaults;
  Settings settings = request.settings;
  FieldSet searched(searchedFields().begin(), searchedFields().end());
  std::erase_if(searched,
                [&](const Field* field) { return holds(*field) || field == &fields::kMethods; });
  fields::copy(searched, defaults, settings);
  if (!holds(fields::kKernel) && holds(fields::kMethods))
    settings.kernel = *firstKernelFor({settings.methods[0]});
  if (settings.data.inputScales.toBeLearned || settings.data.inputScales.wereLearned)
    settings.data.inputScales = {};
  return settings;
}

}  // namespace

Kernel kernelForLearnedScaling() {
  return Kernel({{&kMatern32, {}, 1, 0.9}, {&kLaplacian, {}, 1, 0.4}});
}

Contest::Contest(const SearchRequest& request, const Execution& execution,
                 const std::function<void(const Leaderboard&)>& onChange)
    : request_(request),
      execution_(execution),
      onChange_(onChange),
      start_(startingSettings(request)),
      rows_(request.source, start_, request.budget, execution) {
  const Encoder& encoder = rows_.schema().encoder;
  start_.judging = rows_.judging();
  board_.task = rows_.schema().outcome.task;
  board_.metric = rows_.judging().metric;
  board_.plan = rows_.planOfAllRows();
  for (const Encoder::Source& column : encoder.sources()) board_.columns.push_back(column.name);
  if (const auto time = timeColumn())
    board_.alongDates = encoder.inputs()[encoder.sources()[*time].inputs.begin].dates;
  measureBaselines();
  if (!holds(fields::kInputScales)) leaveOutNearCopies();
}

std::optional<std::size_t> Contest::timeColumn() const {
  const std::vector<Encoder::Source>& columns = rows_.schema().encoder.sources();
  if (!rows_.plan().forward) return std::nullopt;
  if (columns.size() == 1 && !columns[0].categorical) return 0;
  const auto found =
      std::ranges::find(columns, withSplitChosen(start_.data, request_.source).orderBy.value_or(""),
                        &Encoder::Source::name);
  return found != columns.end() ? std::optional<std::size_t>(found - columns.begin())
                                : std::nullopt;
}

void Contest::measureBaselines() {
  const auto data = rows_.under(start_, execution_);
  const Validator validator(data, rows_.plan());
  Outcome outcome = rows_.schema().outcome;
  outcome.logShift.reset();
  const auto lossOf = [&](const std::function<Matrix(const PreparedData&)>& baseline) {
    return HeldOutLoss(validator.scoresOf(baseline), validator.targets(), outcome, rows_.judging(),
                       rows_.plan().groups);
  };
  board_.constant = lossOf([](const PreparedData& fold) -> Matrix {
    const RowVector means = fold.outcome().task == Task::Regression
                                ? RowVector::Constant(1, fold.train.targets.mean())
                                : centredTargets(fold.train.targets, fold.outcome()).means;
    return means.replicate(fold.test.rows(), 1);
  });
  const double work = request_.budget.rounds[0].trialWork / rows_.plan().folds();
  for (const double lambda : {0.1, 10.0, 1000.0}) {
    const HeldOutLoss loss = lossOf([&](const PreparedData& fold) {
      return LinearRidge(fold, LinearRidge::rowsWithin(work, fold), lambda, execution_)
          .scores(fold.test.inputs);
    });
    if (!board_.linear || loss.smoothed() < board_.linear->smoothed()) board_.linear = loss;
  }

  if (!rows_.plan().forward || board_.task != Task::Regression) return;
  const auto table = datasetOf(request_.source, start_.generated, execution_);
  const auto season =
      LastSeason::of(*table, withSplitChosen(start_.data, request_.source).orderBy,
                     validator.rowsOfFold(0, rows_.mostRows()).train, execution_.quiet());
  if (!season) return;
  board_.seasonName = season->name();
  board_.lastSeason = lossOf([&](const PreparedData& fold) -> Matrix {
    return season->forecast(*table, fold.train, *table, fold.test.sourceRows);
  });
}

/// A model that leans on the difference between two near copies of a column is brittle, however
/// well it validates. So of each set of near copies, every candidate sees only the first, or the
/// time of a series if that is among them.
void Contest::leaveOutNearCopies() {
  std::vector<double> factors(board_.columns.size());
  const std::optional<std::size_t> time = timeColumn();
  for (const std::vector<Index>& copies :
       correlatedColumns(*rows_.under(start_, execution_), kNearCopyCorrelation))
    factors[time && std::ranges::count(copies, *time) > 0 ? *time : copies[0]] = 1;
  for (std::size_t j = 0; j < factors.size(); ++j) {
    if (factors[j] == 0) board_.nearCopies.push_back(board_.columns[j]);
  }
  if (!board_.nearCopies.empty()) start_.data.inputScales = {factors};
}

bool Contest::affordsExact(const Settings& settings) {
  // The choice is made for the dearest usual kernel, so that all candidates have the same methods.
  Settings usual = settings;
  if (!holds(fields::kKernel)) usual.kernel = kernelForLearnedScaling();
  usual.lengthScale = 1;
  usual.lambda = start_.lambda;
  const FitKey key = fitKey(rows_.under(settings, execution_), exactMethod(), usual);
  return key.features.trainRows == rows_.planOfAllRows().rows &&
         workloadOf(key).training.nominal() <= request_.budget.exactWork;
}

bool Contest::mayTakeLogarithm() const {
  if (holds(fields::kTargetScale) || board_.task != Task::Regression || !request_.source.dataset())
    return false;
  bool neverNegative = true;
  request_.source.dataset()->target.values.list().forEachHeld(
      [&](Index, double value) { neverNegative &= !(value < 0); });
  return neverNegative;
}

std::vector<Candidate> Contest::candidatesWith(Settings settings) {
  if (!settings.lengthScale) settings.kernel = forAutomaticLength(settings.kernel);
  const Fitting& fitting = settings.fitting;
  std::vector<const Method*> methods{&methodOf(kNystroem), &methodOf(kBinning)};
  if (holds(fields::kMethods)) {
    methods = settings.methods;
  } else if (fitting.trainsFeatures) {
    methods = {&methodOf(kFourier)};
  } else if (!holds(fields::kDraws) && fitting.loss != Loss::Hinge && affordsExact(settings)) {
    methods = {&exactMethod()};
  }
  std::vector<Candidate> candidates;
  for (const Method* method : methods) {
    settings.methods = {method};
    if (method->canUse(settings.kernel) && !fittingProblem(*method, fitting, settings.kernel))
      candidates.push_back({settings});
  }
  return candidates;
}

void Contest::enter(Candidate candidate, const std::string& activity, const FieldSet& alsoHeld,
                    const std::function<void(Settings&, const Execution&)>& prepare) {
  // The number of candidates is not known beforehand, so each takes a share of what is left.
  const auto entered = static_cast<double>(board_.candidates.size());
  const Execution trying = execution_
                               .asPart([entered](double share) {
                                 return -kFirstRoundShare * std::expm1(-(entered + share) / 4);
                               })
                               .during(activity);
  heldOf_.emplace_back(request_.held).insert(alsoHeld.begin(), alsoHeld.end());
  Candidate& added = board_.candidates.emplace_back(std::move(candidate));
  try {
    if (prepare) prepare(added.settings, trying.quiet());
  } catch (const Error& error) {
    added.failure = error.what();
    return publish();
  }
  tune(board_.candidates.size() - 1, 0, trying);
}

const Candidate& Contest::leader(std::size_t first) const {
  return board_.candidates[byLoss(first).at(0)];
}

Leaderboard Contest::finish() {
  const Index later = std::ssize(request_.budget.rounds) - 1;
  for (int round = 1; round <= later; ++round) {
    const std::vector<std::size_t> kept = survivors(round);
    for (std::size_t k = 0; k < kept.size(); ++k) {
      const auto progress = [=, steps = static_cast<double>(kept.size())](double share) {
        return Interval{kFirstRoundShare, 1}.at(
            (round - 1 + (static_cast<double>(k) + share) / steps) / static_cast<double>(later));
      };
      tune(kept[k], round, execution_.asPart(progress).during("Enlarging the best models"));
    }
  }
  execution_.report(1);
  board_.finished = true;
  board_.rank();
  if (board_.winner() == nullptr) throw SettingsError(board_.candidates.at(0).failure);
  return board_;
}

void Contest::tune(std::size_t k, int round, const Execution& execution) {
  Candidate& candidate = board_.candidates[k];
  board_.trials += climb(candidate, rows_, heldOf_[k], request_.budget.rounds[round],
                         sharedSize(candidate, round), execution);
  candidate.round = round;
  publish();
}

/// Candidates are compared on equal work, unless they would end as models of one size. It is then
/// fairer to compare them on equal rows, so they take the size of the round's first.
std::optional<TrialSize> Contest::sharedSize(const Candidate& candidate, int round) const {
  if (&candidate.method() != &exactMethod() &&
      !(holds(fields::kKernel) && holds(fields::kDraws) && holds(fields::kMethods)))
    return std::nullopt;
  for (const Candidate& other : board_.candidates) {
    if (other.round == round && other.trial && &other.method() == &candidate.method())
      return other.trial->size;
  }
  return std::nullopt;
}

void Contest::publish() const {
  if (!onChange_) return;
  Leaderboard ranked = board_;
  ranked.rank();
  onChange_(ranked);
}

std::vector<std::size_t> Contest::byLoss(std::size_t first) const {
  std::vector<std::size_t> order(board_.candidates.size() - first);
  std::iota(order.begin(), order.end(), first);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return board_.candidates[a].loss() < board_.candidates[b].loss();
  });
  return order;
}

/// The positions of the candidates that go on to this round. They are the best of the round before,
/// as far as they are near the leader. Binning and dense maps gain differently from size, so if one
/// of the two leads, the best of the other is put second. The plain candidate gets an extra place
/// if it is nearly level with the leader, in any round that has more than one place.
std::vector<std::size_t> Contest::survivors(int round) const {
  std::vector<std::size_t> order = byLoss();
  std::erase_if(order, [&](std::size_t k) {
    return !board_.candidates[k].trial || board_.candidates[k].round < round - 1;
  });
  if (order.empty()) return order;
  const Candidate& first = board_.candidates[order[0]];
  const auto isLevel = [&](const Candidate& candidate) {
    return candidate.trial->loss.isLevelWith(first.trial->loss, 2);
  };
  const auto ofOtherSort = [&](std::size_t k) {
    return board_.candidates[k].method().isSparse() != first.method().isSparse();
  };
  std::erase_if(order, [&](std::size_t k) {
    const double near = ofOtherSort(k) && round == 1 ? 1.15 : 1.05;
    return board_.candidates[k].loss() > near * first.loss() && !isLevel(board_.candidates[k]);
  });
  if (const auto other = std::ranges::find_if(order, ofOtherSort); other != order.end())
    std::rotate(order.begin() + 1, other, other + 1);
  const std::size_t places = request_.budget.rounds[round].candidates;
  std::vector<std::size_t> kept;
  for (const std::size_t k : order) {
    const Candidate& candidate = board_.candidates[k];
    if (kept.size() < places || (candidate.plain && places > 1 && isLevel(candidate)))
      kept.push_back(k);
  }
  return kept;
}

}  // namespace bochner
