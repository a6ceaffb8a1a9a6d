#include "core/search/search.h"

#include <numeric>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/features/family_table.h"
#include "core/kernels/kernel_table.h"
#include "core/kernels/length_scale.h"
#include "core/measures/correlated_columns.h"
#include "core/model/model.h"
#include "core/search/climb.h"
#include "core/search/series_candidates.h"
#include "core/settings/fields.h"
#include "core/settings/validation.h"
#include "core/solvers/linear_ridge.h"
#include "core/validation/validator.h"

namespace bochner {
namespace {

/// The mean of the folds' factors at ℓ = 1. A mean of logs would drop both of two like columns if
/// each fold had dropped one.
LearnedScales meanOf(const std::vector<LearnedScales>& folds) {
  const auto count = static_cast<double>(folds.size());
  Vector factors = Vector::Zero(std::ssize(folds[0].factors));
  double logLambda = 0;
  for (const LearnedScales& fold : folds) {
    factors += Vector::Map(fold.factors.data(), factors.size()) / (fold.lengthScale * count);
    logLambda += std::log(fold.lambda) / count;
  }
  LearnedScales mean{{}, 1 / factors.maxCoeff(), std::exp(logLambda)};
  for (const double factor : factors) mean.factors.push_back(rounded(factor * mean.lengthScale, 3));
  return mean;
}

bool neverNegative(const Column& column) {
  bool never = true;
  column.values.list().forEachHeld([&](Index, double value) { never &= !(value < 0); });
  return never;
}

class ModelSearch {
 public:
  ModelSearch(const SearchRequest& request, const Execution& execution,
              const std::function<void(const Leaderboard&)>& onChange)
      : request_(request),
        budget_(request.budget),
        execution_(execution),
        onChange_(onChange),
        rows_(request.source, startingSettings(), budget_.heldOutRows, budget_.mostRows,
              execution) {
    board_.task = rows_.schema().outcome.task;
    for (const Encoder::Source& column : rows_.schema().encoder.sources())
      board_.columns.push_back(column.name);
    board_.plan = rows_.planOfAllRows();
    const std::vector<Input>& inputs = rows_.schema().encoder.inputs();
    board_.alongDates = inputs.size() == 1 && inputs[0].dates;
    board_.metric = rows_.judging().metric;
  }

  Leaderboard run() {
    measureBaselines();
    if (isLoneSeries()) return forecastingRun();
    leaveOutNearCopies();
    enterWithGivenScales();
    if (learnsScales()) {
      enterWithLearnedScales();
      if (!learnsAsARunDoes()) refineScales();
    }
    enterLogScale();
    enterFourier();
    for (int round = 1; round < std::ssize(budget_.rounds); ++round) {
      const std::vector<std::size_t> kept = survivors(round);
      for (std::size_t k = 0; k < kept.size(); ++k)
        tune(kept[k], round, announce("Enlarging the best models", round, k, kept.size()));
    }
    finish();
    return board_;
  }

 private:
  void finish() {
    execution_.report(1);
    board_.finished = true;
    board_.rank();
    if (board_.winner() == nullptr) throw SettingsError(board_.candidates.at(0).failure);
  }

  /// Whether it is a regression on time alone, with its kernel left to ridge's evidence.
  bool isLoneSeries() const {
    const auto& given = request_.settings.methods;
    return rows_.plan().forward && board_.task == Task::Regression &&
           rows_.schema().encoder.inputs().size() == 1 && !holds(fields::kKernel) &&
           !holds(fields::kLengthScale) && !learnsScales() && request_.settings.fitting.isRidge() &&
           (!holds(fields::kMethods) || (given[0]->takesLambda() && given[0]->canUse(kPeriodic)));
  }

  /// The evidence fits each structure to the earlier rows, and the later ones judge its forecast.
  /// The best is tried on a log scale too, on which seasons that grow with the trend stay the same.
  /// The winner is then fitted again to all the rows.
  Leaderboard forecastingRun() {
    const Scaling& scaling = holds(fields::kScaling) ? *request_.settings.data.scaling : kNoScaling;
    const std::vector<Kernel> kernels =
        seriesKernels(validatorUnder(scaling).rowsOfFold(0, rows_.mostRows()).train,
                      board_.alongDates && &scaling == &kNoScaling, budget_.trends, execution_);
    const auto enterForecast = [&](Candidate candidate) {
      const double share =
          static_cast<double>(board_.candidates.size()) / static_cast<double>(kernels.size() + 2);
      const Execution fitting = execution_.asPart([share](double) { return share; })
                                    .during("Fitting trend and seasons")
                                    .quiet();
      board_.trials += fitForecast(candidate, rows_, request_.held, budget_.rounds.back(), fitting);
      board_.candidates.push_back(std::move(candidate));
      publish();
    };
    for (const Kernel& kernel : kernels) enterForecast(candidatesFor(scaling, kernel).at(0));
    if (mayTakeLogarithm()) {
      Candidate onLogScale = candidatesFor(scaling, kernels[byLoss().at(0)]).at(0);
      onLogScale.settings.data.targetScale = TargetScale::Log;
      enterForecast(std::move(onLogScale));
    }
    finish();
    refitForecast(board_.candidates[0].settings, request_.source, request_.held,
                  execution_.quiet());
    return board_;
  }

  bool mayTakeLogarithm() const {
    return !holds(fields::kTargetScale) && board_.task == Task::Regression &&
           request_.source.dataset() && neverNegative(request_.source.dataset()->target);
  }

  bool holds(const Field& field) const { return request_.held.contains(&field); }

  std::shared_ptr<const PreparedData> rowsUnder(const Scaling& scaling) {
    return rows_.with(scaling, startingSettings().data.targetScale, execution_);
  }

  Validator validatorUnder(const Scaling& scaling) { return {rowsUnder(scaling), rows_.plan()}; }

  bool learnsScales() const {
    const InputScales& given = request_.settings.data.inputScales;
    return holds(fields::kInputScales) ? given.toBeLearned || given.wereLearned
                                       : board_.columns.size() > 1;
  }

  /// Whether the input scales are part of the model that was asked about, and not of the search.
  /// They are then learned just as a run and its sweeps learn them, so that all give one figure.
  bool learnsAsARunDoes() const {
    return holds(fields::kInputScales) &&
           (holds(fields::kKernel) || request_.settings.data.inputScales.wereLearned);
  }

  /// Whatever is searched starts from its default, so that a search does not depend on the last.
  Settings startingSettings() const {
    const Settings defaults;
    Settings settings = request_.settings;
    if (!holds(fields::kScaling)) settings.data.scaling = defaults.data.scaling;
    if (!holds(fields::kTargetScale)) settings.data.targetScale = defaults.data.targetScale;
    if (!holds(fields::kKernel)) settings.kernel = plainKernel();
    if (!holds(fields::kInputScales) || settings.data.inputScales.toBeLearned ||
        settings.data.inputScales.wereLearned)
      settings.data.inputScales = {withoutNearCopies_};
    for (const NumberField* field :
         {&fields::kDraws, &fields::kLengthScale, &fields::kLambda, &fields::kCost}) {
      if (!holds(*field)) field->set(settings, field->get(defaults));
    }
    return settings;
  }

  /// The scalings that give different inputs. A column of flags is the same under them all.
  std::vector<const Scaling*> scalings() {
    if (holds(fields::kScaling)) return {request_.settings.data.scaling};
    std::vector<const Scaling*> distinct;
    const auto firstRows = [&](const Scaling* scaling) {
      return rowsUnder(*scaling)->train.sample(500);
    };
    for (const Scaling* scaling : budget_.scalings) {
      if (std::none_of(distinct.begin(), distinct.end(), [&](const Scaling* other) {
            return firstRows(other) == firstRows(scaling);
          }))
        distinct.push_back(scaling);
    }
    return distinct;
  }

  Kernel plainKernel() const {
    if (holds(fields::kKernel)) return request_.settings.kernel;
    return holds(fields::kMethods) ? *firstKernelFor({request_.settings.methods[0]}) : kGaussian;
  }

  /// The budget's kernels, and one more for each held method that can use none of them.
  std::vector<Kernel> kernels() const {
    if (holds(fields::kKernel)) return {request_.settings.kernel};
    std::vector<Kernel> all;
    all.reserve(std::size(budget_.kernels));
    for (const KernelShape* shape : budget_.kernels) all.emplace_back(*shape);
    for (const Method* method : request_.settings.methods) {
      const auto suits = [&](const Kernel& kernel) { return method->canUse(kernel); };
      if (holds(fields::kMethods) && std::none_of(all.begin(), all.end(), suits))
        all.emplace_back(*firstKernelFor({method}));
    }
    return all;
  }

  /// A candidate for each method that can use the kernel.
  std::vector<Candidate> candidatesFor(const Scaling& scaling, const Kernel& kernel) const {
    const Method* const nystroem = &methodOf(kNystroem);
    std::vector<const Method*> methods{nystroem, &methodOf(kBinning)};
    const Fitting& fitting = request_.settings.fitting;
    if (fitting.trainsFeatures) methods = {&methodOf(kFourier)};
    if (holds(fields::kMethods)) methods = request_.settings.methods;
    std::vector<Candidate> candidates;
    for (const Method* method : methods) {
      if (!method->canUse(kernel) || fittingProblem(*method, fitting, kernel)) continue;
      Candidate& candidate = candidates.emplace_back(Candidate{startingSettings()});
      candidate.settings.data.scaling = &scaling;
      candidate.settings.kernel =
          candidate.settings.lengthScale ? kernel : forAutomaticLength(kernel);
      candidate.settings.judging = rows_.judging();
      candidate.settings.methods = {method};
      candidate.exactOrNystroem = method == nystroem && !holds(fields::kMethods) &&
                                  !holds(fields::kDraws) && fitting.loss != Loss::Hinge;
    }
    return candidates;
  }

  void measureBaselines() {
    const Validator validator = validatorUnder(*startingSettings().data.scaling);
    Outcome outcome = rows_.schema().outcome;
    outcome.logShift.reset();
    const auto lossOf = [&](const std::function<Matrix(const PreparedData&)>& baseline) {
      return HeldOutLoss(validator.scoresOf(baseline), validator.targets(), outcome,
                         rows_.judging(), rows_.plan().groups);
    };
    board_.constant = lossOf([](const PreparedData& fold) -> Matrix {
      const RowVector means = fold.outcome().task == Task::Regression
                                  ? RowVector::Constant(1, fold.train.targets.mean())
                                  : centredTargets(fold.train.targets, fold.outcome()).means;
      return means.replicate(fold.test.rows(), 1);
    });
    const double work = budget_.rounds[0].trialWork / rows_.plan().folds();
    for (const double lambda : {0.1, 10.0, 1000.0}) {
      const HeldOutLoss loss = lossOf([&](const PreparedData& fold) {
        return LinearRidge(fold, LinearRidge::rowsWithin(work, fold), lambda, execution_)
            .scores(fold.test.inputs);
      });
      if (!board_.linear || loss.smoothed() < board_.linear->smoothed()) board_.linear = loss;
    }
  }

  /// A model that leans on the difference between two near copies of a column is brittle, however
  /// well it validates. So of each set of near copies, every candidate sees only the first.
  void leaveOutNearCopies() {
    if (holds(fields::kInputScales)) return;
    std::vector<double> factors(board_.columns.size());
    for (const std::vector<Index>& copies :
         correlatedColumns(*rowsUnder(*startingSettings().data.scaling), kNearCopyCorrelation))
      factors[copies[0]] = 1;
    for (std::size_t j = 0; j < factors.size(); ++j) {
      if (factors[j] == 0) board_.nearCopies.push_back(board_.columns[j]);
    }
    if (board_.nearCopies.empty()) return;
    withoutNearCopies_ = factors;
    rows_.useScales({factors});
  }

  /// If the target is a skewed amount, tries the leader again with the logarithm of the target.
  void enterLogScale() {
    constexpr double kSkewed = 0.75;
    Candidate candidate = board_.candidates[byLoss().at(0)];
    if (!mayTakeLogarithm() || !candidate.trial) return;
    const Vector& targets = rowsUnder(*candidate.settings.data.scaling)->train.targets;
    const Vector deviations = (targets.array() - targets.mean()).matrix().stableNormalized();
    if (!(deviations.array().cube().sum() * std::sqrt(targets.size()) > kSkewed)) return;
    candidate.settings.data.targetScale = TargetScale::Log;
    enterAgain(std::move(candidate));
  }

  /// Enters a changed copy of a candidate, which climbs on from that one's ℓ and λ.
  void enterAgain(Candidate candidate) {
    candidate.plain = false;
    candidate.progress = Candidate::Progress::Climbing;
    candidate.trial.reset();
    enter(std::move(candidate));
  }

  /// Enters the plain kernel under each scaling, and then the other kernels under the best of those
  /// scalings. The first to enter is the plain candidate.
  void enterWithGivenScales() {
    if (holds(fields::kInputScales) && learnsScales()) return;
    const auto enterAll = [&](const Scaling& scaling, const Kernel& kernel) {
      for (Candidate& candidate : candidatesFor(scaling, kernel)) {
        candidate.plain = board_.candidates.empty();
        enter(std::move(candidate));
      }
    };
    const Kernel first = plainKernel();
    for (const Scaling* scaling : scalings()) enterAll(*scaling, first);
    const Scaling& best = *board_.candidates[byLoss().at(0)].settings.data.scaling;
    for (const Kernel& kernel : kernels()) {
      if (kernel != first) enterAll(best, kernel);
    }
  }

  void enterWithLearnedScales() {
    for (const Scaling* scaling : scalings()) {
      for (const Kernel& kernel : kernels()) learnAndEnter(candidatesFor(*scaling, kernel), 0, {});
    }
  }

  /// The best sets of scales are learned again, first with half of the work on groups of
  /// neighbouring rows and then with all of it, for as long as the loss falls.
  void refineScales() {
    if (std::ssize(rows_.plan().trainingRows(0, rows_.mostRows())) <= kRandomGroupRows) return;
    std::vector<std::pair<const Scaling*, Kernel>> refined;
    for (const std::size_t k : byLoss()) {
      Candidate from = board_.candidates[k];
      const std::pair basis(from.settings.data.scaling, from.settings.kernel);
      if (from.foldScales.empty() || refined.size() == budget_.refinedScales ||
          std::count(refined.begin(), refined.end(), basis) > 0)
        continue;
      refined.push_back(basis);
      for (const double share : {0.5, 1.0}) {
        const std::size_t first = board_.candidates.size();
        learnAndEnter(candidatesFor(*basis.first, basis.second), share, from.foldScales);
        const Candidate& best = board_.candidates[byLoss(first).at(0)];
        if (!(best.loss() < from.loss())) break;
        from = best;
      }
    }
  }

  /// Fourier features seldom win, so they are tried only with the leader's kernel and scales.
  void enterFourier() {
    Candidate candidate = board_.candidates[byLoss().at(0)];
    if (holds(fields::kMethods) || !candidate.trial ||
        !kFourier.supports(candidate.settings.kernel))
      return;
    candidate.settings.methods = {&methodOf(kFourier)};
    candidate.exactOrNystroem = false;
    enterAgain(std::move(candidate));
  }

  /// Learns input scales in each fold, and enters the candidates with them. The candidates share a
  /// scaling and a kernel. `starts` has each fold's earlier scales, if they are being refined.
  void learnAndEnter(std::vector<Candidate> candidates, double neighbourShare,
                     const std::vector<LearnedScales>& starts) {
    if (candidates.empty()) return;
    const Settings settings = candidates[0].settings;
    const Execution learning =
        announceEntry("Learning input scales for the " + settings.kernel.name() + " kernel")
            .quiet();
    const auto data = rowsUnder(*settings.data.scaling);
    const auto learn = [&](int fold, const PreparedData& rows) {
      if (learnsAsARunDoes()) return learnInputScales(settings.kernel, rows, learning);
      const ScaleSearch effort{neighbourShare, budget_.learningWork / rows_.plan().folds(),
                               starts.empty() ? 25 : 15,
                               starts.empty() ? std::nullopt : std::optional(starts[fold])};
      return learnInputScales(settings.kernel, rows, effort, learning);
    };
    std::vector<LearnedScales> scales;
    std::vector<double> ofRun = request_.settings.data.inputScales.factors;
    try {
      scales = learnInFolds(data, rows_.plan(), rows_.mostRows(), learn);
      if (learnsAsARunDoes() && ofRun.empty()) ofRun = learn(0, *data).factors;
    } catch (const Error& error) {
      candidates[0].settings.data.inputScales.toBeLearned = true;
      candidates[0].failure = error.what();
      board_.candidates.push_back(candidates[0]);
      publish();
      return;
    }
    for (Candidate& candidate : candidates) {
      candidate.foldScales = scales;
      candidate.settings.data.inputScales = {ofRun, false, true};
      if (!learnsAsARunDoes()) takeMeanScales(candidate);
      candidate.neighbourShare = neighbourShare;
      enter(std::move(candidate));
    }
  }

  /// Gives the candidate the mean of its folds' scales. Its ℓ and λ start from what the evidence
  /// prefers with those, unless they are held.
  void takeMeanScales(Candidate& candidate) const {
    const LearnedScales mean = meanOf(candidate.foldScales);
    Settings& settings = candidate.settings;
    settings.data.inputScales.factors = mean.factors;
    for (std::size_t j = 0; j < withoutNearCopies_.size(); ++j)
      settings.data.inputScales.factors[j] *= withoutNearCopies_[j];
    const Interval allowed = fields::kLengthScale.allowed;
    if (!holds(fields::kLengthScale))
      settings.lengthScale = std::clamp(rounded(mean.lengthScale, 3), allowed.low, allowed.high);
    // The randomness of a few hundred grids is itself a noise of about this size.
    const double gridNoise = candidate.method().isSparse() ? 0.2 : 0;
    if (!holds(fields::kLambda)) settings.lambda = rounded(mean.lambda + gridNoise, 2);
  }

  void enter(Candidate candidate) {
    const Execution trying = announceEntry("Trying the " + candidate.settings.kernel.name() +
                                           " kernel with the scaling " +
                                           std::string(candidate.settings.data.scaling->id));
    board_.candidates.push_back(std::move(candidate));
    tune(board_.candidates.size() - 1, 0, trying);
  }

  void tune(std::size_t k, int round, const Execution& execution) {
    Candidate& candidate = board_.candidates[k];
    board_.trials +=
        climb(candidate, rows_, request_.held, budget_.rounds[round], sharedSize(round), execution);
    candidate.round = round;
    publish();
  }

  /// Candidates of different methods are compared on equal work. If they have one method, kernel
  /// and D, it is fairer to compare them on equal rows, so they all take the size of the round's
  /// first.
  std::optional<TrialSize> sharedSize(int round) const {
    if (!holds(fields::kMethods) || request_.settings.methods.size() > 1 ||
        !holds(fields::kKernel) || !holds(fields::kDraws))
      return std::nullopt;
    for (const Candidate& other : board_.candidates) {
      if (other.round == round && other.trial) return other.trial->size;
    }
    return std::nullopt;
  }

  void publish() const {
    if (!onChange_) return;
    Leaderboard ranked = board_;
    ranked.rank();
    onChange_(ranked);
  }

  /// The positions of the candidates from `first` on, with the best first.
  std::vector<std::size_t> byLoss(std::size_t first = 0) const {
    std::vector<std::size_t> order(board_.candidates.size() - first);
    std::iota(order.begin(), order.end(), first);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
      return board_.candidates[a].loss() < board_.candidates[b].loss();
    });
    return order;
  }

  /// The positions of the candidates that go on to this round, which are the best of the round
  /// before. Binning and dense maps gain differently from size, so if one of the two leads, the
  /// best candidate of the other is put second unless it is far behind. The plain candidate gets an
  /// extra place if it is nearly level with the leader, in any round that has more than one place.
  std::vector<std::size_t> survivors(int round) const {
    constexpr double kNearAfterFirstRound = 1.15;
    constexpr double kNearAfterLaterRounds = 1.05;
    std::vector<std::size_t> order = byLoss();
    std::erase_if(order, [&](std::size_t k) {
      return !board_.candidates[k].trial || board_.candidates[k].round < round - 1;
    });
    if (order.empty()) return order;
    const Candidate& leader = board_.candidates[order[0]];
    const double nearLoss =
        (round == 1 ? kNearAfterFirstRound : kNearAfterLaterRounds) * leader.loss();
    const auto isNear = [&](std::size_t k) {
      const Candidate& candidate = board_.candidates[k];
      return candidate.loss() < nearLoss ||
             candidate.trial->loss.isLevelWith(leader.trial->loss, 2);
    };
    const auto ofOtherSort = std::find_if(order.begin(), order.end(), [&](std::size_t k) {
      return board_.candidates[k].method().isSparse() != leader.method().isSparse();
    });
    if (ofOtherSort != order.end() && isNear(*ofOtherSort))
      std::rotate(order.begin() + 1, ofOtherSort, ofOtherSort + 1);
    std::vector<std::size_t> kept;
    for (const std::size_t k : order) {
      const Candidate& candidate = board_.candidates[k];
      const std::size_t places = budget_.rounds[round].candidates;
      if (kept.size() < places || (candidate.plain && places > 1 &&
                                   candidate.trial->loss.isLevelWith(leader.trial->loss, 2)))
        kept.push_back(k);
    }
    return kept;
  }

  /// The execution of step `done` of a round's `steps`. The first round is taken to be half of the
  /// search, and the others to share the rest evenly.
  Execution announce(const std::string& activity, int round, std::size_t done, std::size_t steps) {
    const double later = 0.5 / static_cast<double>(budget_.rounds.size() - 1);
    const Interval ofSearch =
        round == 0 ? Interval{0, 0.5} : Interval{0.5 + later * (round - 1), 0.5 + later * round};
    const auto progress = [=](double ofStep) {
      const double share = (static_cast<double>(done) + ofStep) / static_cast<double>(steps);
      return ofSearch.at(std::min(share, 1.0));
    };
    return execution_.asPart(progress).during(activity);
  }

  /// The execution of the first round's next step, whose number of steps can only be guessed.
  Execution announceEntry(const std::string& activity) {
    const std::size_t scalings = holds(fields::kScaling) ? 1 : budget_.scalings.size();
    const std::size_t scaleSets = scalings * kernels().size() + 2 * budget_.refinedScales;
    const std::size_t steps =
        scalings + 2 * (kernels().size() - 1) + (learnsScales() ? 5 * scaleSets / 2 : 0);
    return announce(activity, 0, entries_++, steps);
  }

  const SearchRequest& request_;
  const Budget& budget_;
  Execution execution_;
  const std::function<void(const Leaderboard&)>& onChange_;
  /// A factor of 0 for each near copy, and 1 for each other column. Empty if there are no copies.
  std::vector<double> withoutNearCopies_;
  SearchRows rows_;
  Leaderboard board_;
  std::size_t entries_ = 0;
};

}  // namespace

std::span<const Field* const> searchedFields() {
  static constexpr std::array<const Field*, 9> kFields{
      &fields::kKernel,  &fields::kMethods,     &fields::kDraws,
      &fields::kScaling, &fields::kInputScales, &fields::kLengthScale,
      &fields::kLambda,  &fields::kCost,        &fields::kTargetScale};
  return kFields;
}

FieldSet SearchRequest::fieldsSet() const {
  FieldSet sets(searchedFields().begin(), searchedFields().end());
  std::erase_if(sets, [&](const Field* field) { return held.contains(field); });
  // Even a held field is set where the search chooses among its values, or fills it in.
  if (settings.methods.size() > 1) sets.insert(&fields::kMethods);
  if (settings.data.inputScales.toBeLearned) sets.insert(&fields::kInputScales);
  if (!settings.lengthScale) sets.insert(&fields::kLengthScale);
  if (forAutomaticLength(settings.kernel) != settings.kernel) sets.insert(&fields::kKernel);
  if (!settings.judging.threshold) sets.insert(&fields::kThreshold);
  if (sets.contains(&fields::kInputScales)) sets.insert(&fields::kLearnedScales);
  // A candidate's loss is that of one seed, so choosing the candidate puts that seed back.
  if (!held.contains(&fields::kMethods)) sets.insert(&fields::kSeed);
  return sets;
}

SearchRequest tuningRequest(const Document& document, FieldSet alsoHeld) {
  Settings settings = document.settings;
  settings.methods.resize(1);
  alsoHeld.insert({&fields::kKernel, &fields::kMethods, &fields::kDraws, &fields::kInputScales,
                   &fields::kTargetScale});
  return {document.source, settings, alsoHeld, tuningBudget(settings)};
}

Leaderboard search(const SearchRequest& request, const Execution& execution,
                   const std::function<void(const Leaderboard&)>& onChange) {
  const Settings& settings = request.settings;
  throwIfAny(rangeProblems(settings));
  const auto suits = [&](const Method* method) { return method->canUse(settings.kernel); };
  if (request.held.contains(&fields::kKernel) && request.held.contains(&fields::kMethods) &&
      std::none_of(settings.methods.begin(), settings.methods.end(), suits))
    throwIfAny(validate(settings));
  return ModelSearch(request, execution.withThreads(settings.threadCount()), onChange).run();
}

}  // namespace bochner
