#include "core/search/best_model.h"

#include <numeric>

#include "core/base/errors.h"
#include "core/features/family_table.h"
#include "core/kernels/kernel_table.h"
#include "core/model/model.h"
#include "core/search/evidence_tuning.h"
#include "core/search/series_candidates.h"
#include "core/settings/fields.h"
#include "core/settings/validation.h"
#include "core/solvers/linear_ridge.h"

namespace bochner {
namespace {

struct Round {
  std::size_t candidates = 0;  ///< The first round takes them all.
  RoundWork work;              ///< For each.
};

/// What an effort may spend. Work is in nominal flops, of which two cores do about 7e10 a second.
struct Budget {
  std::vector<const Scaling*> scalings{&kStandardScaling, &kLogScaling, &kRankScaling};
  std::vector<const KernelShape*> kernels{&kMatern32,
                                          &kLaplacian};  ///< Beside the Gaussian with equal scales.
  Index validationRows = 0;
  Index mostRows = 0;
  double learning = 0;      ///< For one set of input scales, over all the folds.
  std::size_t refined = 0;  ///< So many sets are learned again, among neighbours.
  std::vector<Round> rounds;
};

Budget budgetOf(Effort effort) {
  if (effort == Effort::Quick)
    return {.validationRows = 1000,
            .mostRows = 60'000,
            .learning = 1.2e10,
            .refined = 1,
            .rounds = {{0, {.trial = 3e9, .tuning = 4e9}}, {2, {.trial = 2.5e10, .tuning = 6e10}}}};
  if (effort == Effort::Normal)
    return {.validationRows = 2500,
            .mostRows = 300'000,
            .learning = 8e10,
            .refined = 2,
            .rounds = {{0, {.trial = 1e10, .tuning = 3e10}},
                       {4, {.trial = 4e10, .tuning = 2e11}},
                       {2, {.trial = 2e11, .tuning = 5e11}}}};
  return {.scalings = {&kStandardScaling, &kLogScaling, &kRankScaling, &kNoScaling},
          .kernels = {&kMatern32, &kLaplacian, &kGaussian, &kMatern12},
          .validationRows = 10'000,
          .mostRows = 1'000'000,
          .learning = 2.5e11,
          .refined = 4,
          .rounds = {{0, {.trial = 3e10, .tuning = 1.2e11}},
                     {8, {.trial = 1.5e11, .tuning = 9e11}},
                     {3, {.trial = 1e12, .tuning = 3e12}}}};
}

class ModelSearch {
 public:
  ModelSearch(const SearchRequest& request, const Execution& execution,
              const std::function<void(const Leaderboard&)>& onChange)
      : request_(request),
        budget_(budgetOf(request.effort)),
        execution_(execution),
        onChange_(onChange),
        folds_(request.source, startingSettings(), budget_.validationRows, budget_.mostRows,
               execution) {
    board_.task = folds_.schema().outcome.task;
    for (const Encoder::Source& column : folds_.schema().encoder.sources())
      board_.columns.push_back(column.name);
    board_.validation = folds_.describe();
    board_.metric = folds_.judging().metric;
  }

  Leaderboard run() {
    measureBaselines();
    if (isLoneSeries()) return forecastingRun();
    enterWithGivenScales();
    if (learnsScales()) {
      enterWithLearnedScales();
      refineScales();
    }
    enterFourier();
    for (std::size_t round = 1; round < budget_.rounds.size(); ++round) {
      for (const std::size_t k : survivors(static_cast<int>(round)))
        tune(k, static_cast<int>(round));
    }
    finish();
    return board_;
  }

 private:
  void finish() {
    board_.finished = true;
    board_.rank();
    if (board_.winner() == nullptr) throw SettingsError(board_.candidates.at(0).failure);
  }

  /// Whether it is a regression on time alone, with its kernel left to ridge's evidence.
  bool isLoneSeries() const {
    const auto& given = request_.settings.methods;
    return folds_.isSeries() && board_.task == Task::Regression &&
           folds_.schema().encoder.inputs().size() == 1 && !holds(fields::kKernel) &&
           !holds(fields::kLengthScale) && !learnsScales() &&
           (!holds(fields::kMethods) || (given[0]->isRidge() && given[0]->canUse(kPeriodic)));
  }

  /// The evidence fits each structure to the earlier rows, and the later ones judge its forecast.
  /// The winner is then fitted again to them all.
  Leaderboard forecastingRun() {
    const Scaling& scaling = holds(fields::kScaling) ? *request_.settings.data.scaling : kNoScaling;
    const std::vector<double> factors = startingSettings().data.inputScales.factors;
    const auto earlier = folds_.part(scaling, 0, folds_.trainRows(), factors, execution_);
    const FreeParameters free{.lambda = !holds(fields::kLambda), .slowTrend = true};
    const std::vector<Kernel> kernels =
        seriesKernels(earlier->train, request_.effort == Effort::Quick, execution_);
    HeldFields held = request_.held;
    held.insert({&fields::kLengthScale, &fields::kLambda});
    for (const Kernel& kernel : kernels) {
      const double share =
          static_cast<double>(board_.candidates.size()) / static_cast<double>(kernels.size() + 1);
      const Execution fitting = execution_.asPart([share](double) { return share; })
                                    .during("Fitting trend and seasons")
                                    .quiet();
      Candidate& candidate = board_.candidates.emplace_back(candidatesFor(scaling, kernel).at(0));
      try {
        const double lambda = free.lambda ? 1e-3 : candidate.settings.lambda;
        candidate.settings = withFittedKernel(
            candidate.settings, fitByEvidence({kernel, lambda}, free, *earlier, fitting));
        board_.trials +=
            tuneCandidate(candidate, folds_, held, budget_.rounds.back().work, fitting);
      } catch (const Error& error) {
        candidate.failure = error.what();
      }
      publish();
    }
    finish();
    Settings& winner = board_.candidates[0].settings;
    const PreparedData all = prepareTrainingRows(request_.source, winner, execution_.quiet());
    try {
      winner = withFittedKernel(
          winner, fitByEvidence({winner.kernel, winner.lambda}, free, all, execution_.quiet()));
    } catch (const Error&) {
      // The fit to the earlier rows stands.
    }
    return board_;
  }
  bool holds(const Field& field) const { return request_.held.contains(&field); }

  bool learnsScales() const {
    return holds(fields::kInputScales) ? request_.settings.data.inputScales.toBeLearned
                                       : board_.columns.size() > 1;
  }

  /// Whatever is searched starts from its default, so that a search does not depend on the last.
  Settings startingSettings() const {
    const Settings defaults;
    Settings settings = request_.settings;
    if (!holds(fields::kScaling)) settings.data.scaling = defaults.data.scaling;
    if (!holds(fields::kInputScales) || settings.data.inputScales.toBeLearned)
      settings.data.inputScales = {};
    for (const NumberField* field :
         {&fields::kDraws, &fields::kLengthScale, &fields::kLambda, &fields::kCost}) {
      if (!holds(*field)) field->set(settings, field->get(defaults));
    }
    return settings;
  }

  /// Those that give different inputs: no scaling moves a column of flags.
  std::vector<const Scaling*> scalings() {
    if (holds(fields::kScaling)) return {request_.settings.data.scaling};
    std::vector<const Scaling*> distinct;
    const auto firstRows = [&](const Scaling* scaling) {
      return folds_.data(*scaling, execution_).train.sample(500);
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

  std::vector<Kernel> kernels() const {
    if (holds(fields::kKernel)) return {request_.settings.kernel};
    std::vector<Kernel> all;
    for (const KernelShape* shape : budget_.kernels) all.emplace_back(*shape);
    return all;
  }

  /// One for each method that can use the kernel.
  std::vector<Candidate> candidatesFor(const Scaling& scaling, const Kernel& kernel) const {
    std::vector<const Method*> methods{&methodOf(kNystroem), &methodOf(kBinning)};
    if (holds(fields::kMethods)) methods = request_.settings.methods;
    std::vector<Candidate> candidates;
    for (const Method* method : methods) {
      if (!method->canUse(kernel)) continue;
      Candidate& candidate = candidates.emplace_back(Candidate{startingSettings()});
      candidate.settings.data.scaling = &scaling;
      candidate.settings.kernel = kernel;
      candidate.settings.judging = folds_.judging();
      candidate.settings.methods = {method};
      candidate.exactOrNystroem =
          method->family == &kNystroem && !holds(fields::kMethods) && !holds(fields::kDraws);
    }
    return candidates;
  }

  void measureBaselines() {
    const DataSettings given = startingSettings().data;
    const Scaling& scaling = *given.scaling;
    const double work = budget_.rounds[0].work.trial / folds_.count();
    const auto scoreWith = [&](const std::function<Matrix(const PreparedData&)>& scoresOf) {
      return folds_.score([&](int fold) {
        return scoresOf(
            *folds_.part(scaling, fold, folds_.trainRows(), given.inputScales.factors, execution_));
      });
    };
    const PreparedData& whole = folds_.data(scaling, execution_);
    const RowVector means = centredTargets(whole.train.targets, whole.outcome()).means;
    board_.constant = scoreWith(
        [&](const PreparedData& part) -> Matrix { return means.replicate(part.test.rows(), 1); });
    for (const double lambda : {0.1, 10.0, 1000.0}) {
      const HeldOutScore score = scoreWith([&](const PreparedData& part) {
        return LinearRidge(part, LinearRidge::rowsWithin(work, part), lambda, execution_)
            .scores(part.test.inputs);
      });
      if (!board_.linear || score.loss() < board_.linear->loss()) board_.linear = score;
    }
  }

  /// The first of these is the plain candidate. The Gaussian kernel picks a scaling for the others.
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

  /// The best sets of scales are learned again, more and more among neighbours, for as long as it
  /// pays.
  void refineScales() {
    if (folds_.trainRows() <= kRandomGroupRows) return;
    std::vector<std::pair<const Scaling*, Kernel>> refined;
    for (const std::size_t k : byLoss()) {
      Candidate from = board_.candidates[k];
      const std::pair basis(from.settings.data.scaling, from.settings.kernel);
      if (from.foldScales.empty() || refined.size() == budget_.refined ||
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
    candidate.exactOrNystroem = candidate.plain = false;
    candidate.trial.reset();
    enter(std::move(candidate));
  }

  /// The candidates share a scaling and a kernel.
  void learnAndEnter(std::vector<Candidate> candidates, double neighbourShare,
                     const std::vector<LearnedScales>& starts) {
    if (candidates.empty()) return;
    const Settings settings = candidates[0].settings;
    const Execution learning = announce(
        "Learning input scales for the " + settings.kernel.name() + " kernel", budget_.learning);
    std::vector<LearnedScales> scales;
    try {
      for (int fold = 0; fold < folds_.count(); ++fold) {
        const ScaleSearch search{neighbourShare, budget_.learning / folds_.count(),
                                 starts.empty() ? 25 : 15,
                                 starts.empty() ? std::nullopt : std::optional(starts[fold])};
        scales.push_back(learnInputScales(
            settings.kernel,
            *folds_.part(*settings.data.scaling, fold, folds_.trainRows(), {}, learning), search,
            learning));
      }
    } catch (const Error& error) {
      candidates[0].settings.data.inputScales.toBeLearned = true;
      candidates[0].failure = error.what();
      board_.candidates.push_back(candidates[0]);
      publish();
      return;
    }
    for (Candidate& candidate : candidates) {
      candidate.takeScales(scales, request_.held);
      candidate.neighbourShare = neighbourShare;
      enter(std::move(candidate));
    }
  }

  void enter(Candidate candidate) {
    board_.candidates.push_back(std::move(candidate));
    tune(board_.candidates.size() - 1, 0);
  }

  void tune(std::size_t k, int round) {
    const RoundWork work = budget_.rounds[round].work;
    Candidate& candidate = board_.candidates[k];
    const Execution trying =
        announce(round == 0 ? "Trying many models" : "Enlarging the best models", work.tuning);
    board_.trials += tuneCandidate(candidate, folds_, request_.held, work, trying);
    candidate.round = round;
    publish();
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

  /// The best of the last round. Grids and dense maps gain differently from size, so the best of
  /// the other sort keeps a place unless it is far behind. So does the plain candidate.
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
             candidate.trial->score.isLevelWith(leader.trial->score, 2);
    };
    const auto ofOtherSort = std::find_if(order.begin(), order.end(), [&](std::size_t k) {
      return (board_.candidates[k].method().family == &kBinning) !=
             (leader.method().family == &kBinning);
    });
    if (ofOtherSort != order.end() && isNear(*ofOtherSort))
      std::rotate(order.begin() + 1, ofOtherSort, ofOtherSort + 1);
    std::vector<std::size_t> kept;
    for (const std::size_t k : order) {
      const Candidate& candidate = board_.candidates[k];
      if (kept.size() < budget_.rounds[round].candidates ||
          (candidate.plain && candidate.trial->score.isLevelWith(leader.trial->score, 2)))
        kept.push_back(k);
    }
    return kept;
  }

  /// Progress goes by the work that is allowed, against what a search usually allows itself.
  Execution announce(const std::string& activity, double work) {
    constexpr double kMethodsPerSet = 1.5;
    constexpr double kWithoutLearning = 7;
    const auto scaleSets =
        static_cast<double>(budget_.scalings.size() * budget_.kernels.size() + 2 * budget_.refined);
    double usual = scaleSets * budget_.learning +
                   (kMethodsPerSet * scaleSets + kWithoutLearning) * budget_.rounds[0].work.tuning;
    for (const Round& round : budget_.rounds)
      usual += static_cast<double>(round.candidates) * round.work.tuning;
    const double share = std::min(allowed_ / usual, 0.98);
    allowed_ += work;
    return execution_.asPart([share](double) { return share; }).during(activity).quiet();
  }

  const SearchRequest& request_;
  Budget budget_;
  Execution execution_;
  const std::function<void(const Leaderboard&)>& onChange_;
  SearchFolds folds_;
  Leaderboard board_;
  double allowed_ = 0;
};

}  // namespace

std::span<const Field* const> searchedFields() {
  static constexpr std::array<const Field*, 8> kFields{
      &fields::kKernel,      &fields::kMethods,     &fields::kDraws,  &fields::kScaling,
      &fields::kInputScales, &fields::kLengthScale, &fields::kLambda, &fields::kCost};
  return kFields;
}

Leaderboard findBestModel(const SearchRequest& request, const Execution& execution,
                          const std::function<void(const Leaderboard&)>& onChange) {
  const Settings& settings = request.settings;
  throwIfAny(rangeProblems(settings));
  const auto suits = [&](const Method* method) { return method->canUse(settings.kernel); };
  if (request.held.contains(&fields::kKernel) && request.held.contains(&fields::kMethods) &&
      std::none_of(settings.methods.begin(), settings.methods.end(), suits))
    throwIfAny(validate(settings));
  const Execution threaded = execution.withThreads(settings.threadCount());
  if (request.held.contains(&fields::kInputScales) && !settings.data.inputScales.factors.empty())
    prepareTrainingRows(request.source, settings, threaded.quiet());  // It counts the factors.
  return ModelSearch(request, threaded, onChange).run();
}

}  // namespace bochner
