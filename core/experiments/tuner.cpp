#include "core/experiments/tuner.h"

#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "core/base/errors.h"
#include "core/base/geometry.h"
#include "core/base/text.h"
#include "core/kernels/length_scale.h"
#include "core/search/best_model.h"
#include "core/settings/validation.h"
#include "core/training/setup.h"

namespace bochner {
namespace {

/// ℓ = auto × 10^(length/8), and the penalty is 10^decade.
struct Place {
  int length = 0;
  int decade = 0;

  bool operator<(Place other) const {
    return std::pair(length, decade) < std::pair(other.length, other.decade);
  }
  bool operator==(const Place&) const = default;
};

constexpr Interval kLengths{-16, 8};
constexpr int kDefaultDecade = -1;

/// A size of problem to search on.
struct Level {
  Index rows = 0;
  Index draws = 0;
  int seeds = 1;
  double work = 0;       ///< Of one trial, in nominal flops.
  bool onePass = false;  ///< Whether a trial tries every penalty.
};

/// About how many trials a search makes, as counted on the bundled data.
double usualTrials(const Level& level, bool first) {
  return (first ? 11 : 4) * (level.onePass ? 1 : 2);
}

/// A runner-up gets another chance on more rows, unless those are the costliest.
std::size_t scalingsTried(std::size_t level, std::size_t levels, std::size_t candidates) {
  return level == 0 ? candidates
                    : std::min<std::size_t>(candidates, level + 1 == levels && levels > 2 ? 1 : 2);
}

struct TunedScaling {
  const Scaling* scaling;
  Place place{};
  double error = INFINITY;
  Settings settings{};
};

Folds foldsOf(const Method& method, Index rows) {
  return method.drawsFeatures() ? Folds::of(rows) : Folds::of(rows, 2000);
}

/// The training rows alone, with the settings' ℓ filled in.
std::shared_ptr<const PreparedData> trainingRows(const DataSource& source, Settings& settings,
                                                 const Execution& execution) {
  auto data = std::make_shared<PreparedData>(prepareTrainingRows(source, settings, execution));
  if (!settings.lengthScale)
    settings.lengthScale = automaticLengthScale(settings.kernel, data->train.inputs, execution);
  return data;
}

FitKey keyAt(Level level, const std::shared_ptr<const PreparedData>& data, Settings settings) {
  settings.draws = level.draws;
  FitKey key = fitKey(data, *settings.methods[0], settings);
  key.features.trainRows = std::min(key.features.trainRows, level.rows);
  return key;
}

/// From one so small that a wide search is quick, to the largest that may be tried.
std::vector<Level> levelsOf(const TuneRequest& request, const Execution& execution) {
  constexpr double kQuickTrial = 2e10;
  constexpr Index kFewestRows = 1000;
  constexpr Index kFewestDraws = 400;
  Settings settings = request.settings;
  const auto data = trainingRows(request.source, settings, execution.quiet());
  const Method& method = *settings.methods[0];
  Level level{data->train.rows(), settings.draws};
  level.rows = std::min(level.rows, keyAt(level, data, settings).features.trainRows * 5 / 4);
  std::vector<Level> levels;
  while (true) {
    const double work = std::min(foldsOf(method, level.rows).count, 3) *
                        workloadOf(keyAt(level, data, settings)).training.nominal();
    const Level smaller{std::max(level.rows / 3, std::min(level.rows, kFewestRows)),
                        std::max(level.draws / 2, std::min(level.draws, kFewestDraws))};
    const bool last =
        work <= kQuickTrial || (smaller.rows == level.rows && smaller.draws == level.draws);
    level.onePass = sharesOnePass(keyAt(level, data, settings));
    level.work = work;
    if (work <= kQuickTrial && level.onePass) level.seeds = request.seeds;
    if (work <= request.largestTrial || last) levels.insert(levels.begin(), level);
    if (last) return levels;
    level = smaller;
  }
}

/// The largest dense problems are solved in single precision, in whose rounding a λ under about
/// 1e-8 per row is lost. Small trials would not show that such a λ makes the fit many times as
/// long.
double leastDecadeFor(FitKey whole) {
  const FeatureKey& features = whole.features;
  const double least = features.method->learner->penaltyDecades.low;
  const Family* family = features.method->family;
  whole.penalty = 1;
  if (family == nullptr || family->forecast(features.draw, features.rows()).design.sparse ||
      !workloadOf(whole).iterates)
    return least;
  return std::clamp(std::ceil(std::log10(1e-8 * static_cast<double>(features.trainRows))), least,
                    0.0);
}

/// The validation errors of one scaling at one level, each found when it is first asked for.
class Landscape {
 public:
  Landscape(const TuneRequest& request, const Scaling* scaling, Level level, double expectedTrials,
            const Execution& execution)
      : request_(request),
        settings_(request.settings),
        level_(level),
        expectedTrials_(expectedTrials),
        learner_(*settings_.methods[0]->learner),
        execution_(execution) {
    settings_.data.scaling = scaling;
    if (request.lengthScale) settings_.lengthScale.reset();
    data_ = trainingRows(request.source, settings_, execution.quiet());
    settings_.judging = settings_.judging.suitedTo(*data_);
    folds = foldsOf(*settings_.methods[0], level.rows).suitedTo(data_->isSeries());

    leastDecade_ = leastDecadeFor(fitKey(data_, *settings_.methods[0], settings_));
  }

  const PreparedData& data() const { return *data_; }
  Rows firstRows() const { return data_->train.sample(500); }

  Settings settingsAt(Place place) const {
    Settings settings = settings_;
    if (request_.lengthScale)
      settings.lengthScale = rounded(*settings.lengthScale * std::pow(10, place.length / 8.0), 3);
    if (request_.penalty) learner_.penalty->set(settings, rounded(std::pow(10, place.decade), 1));
    return settings;
  }

  /// Half decades of ℓ, each with a strong and a weak penalty.
  void survey() {
    for (int length = 8; length >= -16; length -= 4) {
      for (const int decade : {0, learner_.closeFitDecade})
        visit({request_.lengthScale ? length : 0, request_.penalty ? decade : 0});
    }
  }

  /// Moves to a better neighbour for as long as there is one. More rows favour a smaller ℓ, so that
  /// is tried first.
  void climb(Place start, int lengthStep) {
    visit(start);
    for (Place from = best();; from = best()) {
      for (const auto& [length, decade] :
           {std::pair{-lengthStep, 0}, {lengthStep, 0}, {0, -1}, {0, 1}}) {
        visit({from.length + length, from.decade + decade});
        if (best() != from) break;
      }
      // A gain of a thousandth is within the noise, and the way on may be a long plateau.
      if (!(errors[best()] < 0.999 * errors[from])) return;
    }
  }

  /// Among equals, the nearest to the defaults.
  Place best() const {
    const auto rank = [](const auto& entry) {
      return std::pair(entry.second, std::abs(entry.first.length) +
                                         4 * std::abs(entry.first.decade - kDefaultDecade));
    };
    return std::min_element(errors.begin(), errors.end(),
                            [&](const auto& a, const auto& b) { return rank(a) < rank(b); })
        ->first;
  }

  /// A weak λ takes conjugate gradients more steps, so it must gain 1% over one nearer the default.
  Place bestForItsTime() {
    const Place least = best();
    if (!workloadOf(fitKey(data_, *settings_.methods[0], settingsAt(least))).iterates) return least;
    for (Place place{least.length, kDefaultDecade}; place.decade > least.decade; --place.decade) {
      visit(place);
      if (errors.contains(place) && errors[place] < 1.01 * errors[least]) return place;
    }
    return least;
  }

  Folds folds;
  std::map<Place, double> errors;  ///< Infinite where the fit failed…
  std::string failure;             ///< …and why.

 private:
  Interval decades() const {
    return request_.penalty ? Interval{leastDecade_, learner_.penaltyDecades.high} : Interval{0, 0};
  }

  void visit(Place place) {
    const bool inRange =
        (request_.lengthScale ? kLengths : Interval{0, 0}).contains(place.length) &&
        decades().contains(place.decade);
    if (!inRange || errors.contains(place)) return;
    const Interval wanted =
        level_.onePass ? decades() : Interval{1.0 * place.decade, 1.0 * place.decade};
    const auto first = static_cast<int>(wanted.low);
    std::vector<double> penalties;
    for (int decade = first; decade <= wanted.high; ++decade)
      penalties.push_back(keyAt(level_, data_, settingsAt({place.length, decade})).penalty);
    std::vector<double> found(penalties.size(), INFINITY);
    try {
      found = meanErrors(settingsAt(place), penalties);
    } catch (const Error& error) {
      failure = error.what();
    }
    ++trials_;
    for (int p = 0; p < std::ssize(found); ++p) errors[{place.length, first + p}] = found[p];
  }

  std::vector<double> meanErrors(const Settings& settings,
                                 std::span<const double> penalties) const {
    // The search may take more trials than expected, so its last fifth is only approached.
    const auto ofSearch = [this](double ofTrial) {
      const double share = (trials_ + ofTrial) / expectedTrials_;
      return share < 0.8 ? share : 1 - 0.2 * std::exp(-(share - 0.8) / 0.2);
    };
    const Execution tuning = execution_.asPart(ofSearch).during(
        "Tuning on " + counted(level_.rows, "row") + ": " + std::string(settings.data.scaling->id) +
        ", ℓ = " + formatNumber(*settings.lengthScale));
    FitKey key = keyAt(level_, data_, settings);
    std::vector<double> means(penalties.size());
    for (int seed = 0; seed < level_.seeds; ++seed, ++key.features.draw.seed) {
      const std::vector<double> found =
          validationErrors(key, penalties, folds, tuning, settings.judging);
      for (std::size_t p = 0; p < found.size(); ++p) means[p] += found[p] / level_.seeds;
    }
    return means;
  }

  const TuneRequest& request_;
  Settings settings_;
  Level level_;
  double expectedTrials_;
  int trials_ = 0;
  const Learner& learner_;
  Execution execution_;
  std::shared_ptr<const PreparedData> data_;

  double leastDecade_ = 0;
};

/// From the best place of the level before or, on the first, from a survey. Only the last level
/// takes fine steps.
Place search(Landscape& landscape, std::optional<Place> start, bool last) {
  if (!start) landscape.survey();
  landscape.climb(start ? *start : landscape.best(), last && start ? 1 : 2);
  if (!last) return landscape.best();
  landscape.climb(landscape.best(), 1);
  return landscape.bestForItsTime();
}

/// Scales that had seen the validation rows would flatter a close fit. The search for the best
/// model learns them anew for each fold.
Tuning tuneWithScales(const TuneRequest& request, const Execution& execution) {
  SearchRequest search{
      request.source, request.settings, {searchedFields().begin(), searchedFields().end()}};
  search.settings.methods.resize(1);
  if (request.lengthScale) search.held.erase(&fields::kLengthScale);
  if (request.penalty) search.held.erase(search.settings.methods[0]->learner->penalty);
  if (request.scaling) search.held.erase(&fields::kScaling);
  const Leaderboard board = findBestModel(search, execution);
  Tuning tuning{.settings = board.winner()->settings,
                .validationError = board.winner()->trial.value().score.error(),
                .trials = board.trials,
                .task = board.task,
                .validation = board.validation};
  tuning.settings.methods = request.settings.methods;
  return tuning;
}

}  // namespace

std::string Tuning::describe() const {
  if (!validation.empty()) return counted(trials, "trial") + ", by " + validation;
  std::string text = counted(trials, "trial") + ", by " + folds.describe();
  if (folds.rows < allRows) text += " among " + formatCount(folds.rows) + " of the training rows";
  if (draws < settings.draws && settings.methods[0]->drawsFeatures())
    text += ", at D = " + formatCount(draws);
  return text;
}

Tuning tune(const TuneRequest& request, const Execution& execution) {
  throwIfAny(rangeProblems(request.settings));
  if (const auto problem = kernelProblem(*request.settings.methods[0], request.settings.kernel))
    throw SettingsError(*problem);
  if (request.lengthScale) {
    TuneRequest open = request;
    open.settings.kernel = forAutomaticLength(request.settings.kernel);
    open.lengthScale = open.settings.kernel.hasOpenLength();
    if (!open.lengthScale || open.settings != request.settings) return tune(open, execution);
  }
  if (request.settings.data.inputScales.toBeLearned) return tuneWithScales(request, execution);
  const Execution threaded = execution.withThreads(request.settings.threadCount());
  std::vector<TunedScaling> candidates{{request.settings.data.scaling}};
  if (request.scaling)
    candidates = {{&kStandardScaling}, {&kLogScaling}, {&kNoScaling}, {&kMinMaxScaling}};
  if (request.scaling && request.settings.data.scaling == &kRankScaling)
    candidates.push_back({&kRankScaling});

  const std::vector<Level> levels = levelsOf(request, threaded);
  Tuning tuning;
  std::string failure;
  const auto workOfSearch = [&](std::size_t l) {
    return levels[l].work * usualTrials(levels[l], l == 0);
  };
  double allWork = 0;
  for (std::size_t l = 0; l < levels.size(); ++l)
    allWork +=
        static_cast<double>(scalingsTried(l, levels.size(), candidates.size())) * workOfSearch(l);
  double workDone = 0;
  for (std::size_t l = 0; l < levels.size(); ++l) {
    const Level& level = levels[l];
    const bool first = l == 0;
    const bool last = l + 1 == levels.size();
    candidates.resize(scalingsTried(l, levels.size(), candidates.size()), candidates[0]);
    std::vector<OwnedRows> seen;
    for (TunedScaling& candidate : candidates) {
      const auto ofTuning =
          [&, before = std::exchange(workDone, workDone + workOfSearch(l))](double ofSearch) {
            return (before + ofSearch * workOfSearch(l)) / allWork;
          };
      Landscape landscape(request, candidate.scaling, level, usualTrials(level, first),
                          threaded.asPart(ofTuning));
      candidate.error = INFINITY;
      // If there are only flags, no scaling moves them.
      if (std::find(seen.begin(), seen.end(), landscape.firstRows()) != seen.end()) continue;
      seen.emplace_back(landscape.firstRows());
      const Place place =
          search(landscape, first ? std::nullopt : std::optional(candidate.place), last);
      candidate = {candidate.scaling, place, landscape.errors.at(place),
                   landscape.settingsAt(place)};
      tuning.trials += std::ssize(landscape.errors);
      tuning.folds = landscape.folds;
      tuning.allRows = landscape.data().train.rows();
      tuning.task = landscape.data().outcome().task;
      failure = landscape.failure;
    }
    std::stable_sort(
        candidates.begin(), candidates.end(),
        [](const TunedScaling& a, const TunedScaling& b) { return a.error < b.error; });
    std::erase_if(candidates,
                  [](const TunedScaling& candidate) { return !std::isfinite(candidate.error); });
    if (candidates.empty()) throw SettingsError(failure);
  }
  tuning.settings = candidates[0].settings;
  tuning.validationError = candidates[0].error;
  tuning.draws = levels.back().draws;
  return tuning;
}

}  // namespace bochner
