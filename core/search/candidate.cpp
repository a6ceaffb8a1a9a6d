#include "core/search/candidate.h"

#include <numbers>
#include <utility>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/features/family_table.h"
#include "core/kernels/length_scale.h"
#include "core/settings/fields.h"
#include "core/training/cost.h"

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

double bytesOf(const Model& model, const FeatureKey& key) {
  const Index columns = model.map->columns();
  const Index draws = key.method->drawsFeatures() ? std::min(key.draw.draws, columns) : columns;
  const Index keys = key.method->family == &kBinning ? columns : 0;
  return sizeof(double) *
         static_cast<double>(model.weights.size() + draws * key.data->inputs() + keys);
}

/// One round's trials of one candidate.
class Climb {
 public:
  Climb(Candidate& candidate, SearchFolds& folds, const HeldFields& held, RoundWork work,
        const Execution& execution)
      : candidate_(candidate),
        folds_(folds),
        held_(held),
        work_(work),
        execution_(execution.quiet()) {}

  void run() {
    const Settings before = candidate_.settings;
    chooseSize();
    const std::optional<CandidateTrial> earlier = std::exchange(candidate_.trial, std::nullopt);
    // A candidate that has not grown goes on in finer steps.
    const bool fine = earlier && rows_ == earlier->rows &&
                      candidate_.settings.draws == before.draws &&
                      candidate_.settings.methods == before.methods;
    const double lengthStep = fine ? std::numbers::sqrt2 : 2;
    penaltyStep_ = fine ? 2 : 4;
    descendPenalty(Settings(candidate_.settings));  // A copy, as each better trial replaces them.
    if (held_.contains(&fields::kLengthScale)) return;
    for (const double step : {1 / lengthStep, lengthStep}) {
      bool moved = false;
      while (stretchPays(step)) moved = true;
      if (moved) return;
    }
  }

  int trials() const { return trials_; }

 private:
  const NumberField& penalty() const { return *candidate_.method().learner->penalty; }
  bool spent() const { return spent_ >= work_.tuning; }

  /// Of a trial on the present number of rows, counted on the first fold.
  double workOf(const Settings& settings, bool refit = false) const {
    FitKey key = fitKey(parts_[0], *settings.methods[0], settings);
    key.features.trainRows = std::min(key.features.trainRows, rows_);
    const Workload workload = workloadOf(key);
    const Work scoring = static_cast<double>(key.testRows) * workload.scoringRow;
    return folds_.count() * ((refit ? workload.refitting : workload.training) + scoring).nominal();
  }

  void cutParts(int count) {
    const InputScales& given = candidate_.settings.data.inputScales;
    parts_.clear();
    for (int fold = 0; fold < count; ++fold) {
      std::vector<double> factors = given.factors;
      if (!candidate_.foldScales.empty()) {
        const LearnedScales& own = candidate_.foldScales[fold];
        const double ratio = meanOf(candidate_.foldScales).lengthScale / own.lengthScale;
        std::transform(own.factors.begin(), own.factors.end(), factors.begin(),
                       [&](double factor) { return ratio * factor; });
      }
      parts_.push_back(
          folds_.part(*candidate_.settings.data.scaling, fold, rows_, factors, execution_));
    }
  }

  /// All the rows, and then the largest D that the trial's work allows; or else fewer rows.
  void chooseSize() {
    Settings& settings = candidate_.settings;

    rows_ = folds_.trainRows();
    cutParts(1);
    if (!settings.lengthScale)
      settings.lengthScale =
          rounded(automaticLengthScale(settings.kernel, parts_[0]->train.inputs, execution_), 3);
    const auto affordable = [&] { return workOf(settings) <= work_.trial; };
    if (candidate_.exactOrNystroem) {
      settings.methods = {&exactMethod()};
      if (folds_.allRows() > settings.exactRows || !affordable())
        settings.methods = {&methodOf(kNystroem)};
    }
    if (candidate_.method().drawsFeatures() && !held_.contains(&fields::kDraws)) {
      // A grid makes many columns, and past these D the model is large and hardly better.
      constexpr std::array<Index, 6> kGrids{800, 400, 200, 100, 50, 30};
      constexpr std::array<Index, 9> kOthers{4000, 2800, 2000, 1400, 1000, 700, 500, 350, 250};
      for (const Index draws :
           candidate_.method().family == &kBinning ? std::span<const Index>(kGrids) : kOthers) {
        settings.draws = draws;
        if (draws <= 2 * rows_ && affordable()) break;
      }
    }
    if (candidate_.method().isRowLimited(settings.kernel))
      rows_ = std::min(rows_, settings.exactRows);
    constexpr Index kFewestRows = 500;
    while (rows_ > kFewestRows && !affordable()) rows_ -= rows_ / 4;
    cutParts(folds_.count());
  }

  CandidateTrial measure(const Settings& settings) {
    const Method& method = candidate_.method();
    const bool refit = method.drawsFeatures() && drawnAt_ == settings.lengthScale;
    spent_ += workOf(settings, refit);
    ++trials_;
    if (!refit) features_.clear();
    drawnAt_.reset();
    double seconds = 0;
    double bytes = 0;
    HeldOutScore score = folds_.score([&](int fold) {
      FitKey key = fitKey(parts_[fold], method, settings);
      key.testRows = 0;
      if (!refit) {
        if (const auto problem = memoryProblem(key)) throw SettingsError(*problem);
        if (method.drawsFeatures()) features_.push_back(drawFeatures(key.features, execution_));
      }
      const Fit fit = method.drawsFeatures() ? fitOnFeatures(features_[fold], key, execution_)
                                             : fitFromScratch(key, execution_);
      seconds = fit.seconds.train();
      bytes = bytesOf(fit.model, key.features);
      return fit.model.scores(parts_[fold]->test.inputs, execution_);
    });
    drawnAt_ = settings.lengthScale;
    return {std::move(score), rows_, seconds, bytes};
  }

  /// The loss, which is infinite for a trial that fails. The best trial becomes the candidate's.
  double lossAt(const Settings& settings) {
    try {
      CandidateTrial trial = measure(settings);
      const double loss = trial.score.loss();
      if (loss < candidate_.loss()) {
        candidate_.trial = std::move(trial);
        candidate_.settings = settings;
      }
      return loss;
    } catch (const Error& error) {
      candidate_.failure = error.what();
      return INFINITY;
    }
  }

  /// False if that is out of range or, as a small λ can be for conjugate gradients, too slow.
  bool multiplyPenalty(Settings& settings, double factor) const {
    const double value = rounded(factor * penalty().get(settings).value(), 2);
    if (held_.contains(&penalty()) ||
        !candidate_.method().learner->penaltyDecades.contains(std::log10(value)))
      return false;
    Settings changed = settings;
    penalty().set(changed, value);
    if (factor < 1 && workOf(changed) > 2 * work_.trial) return false;
    settings = changed;
    return true;
  }

  /// A smaller gain is within the noise, and the way on may be a long plateau.
  static bool gains(double loss, double before) { return loss < 0.999 * before; }

  void descendPenalty(const Settings& start) {
    double least = lossAt(start);
    for (const double step : {penaltyStep_, 1 / penaltyStep_}) {
      bool moved = false;
      for (Settings next = start; !spent() && multiplyPenalty(next, step); moved = true) {
        const double loss = lossAt(next);
        if (!gains(loss, least)) break;
        least = loss;
      }
      if (moved) return;
    }
  }

  /// A wider kernel varies less between neighbours, and so wants less ridge.
  bool stretchPays(double step) {
    constexpr int kMostStretches = 8;
    const double before = candidate_.loss();
    Settings next = candidate_.settings;
    next.lengthScale = rounded(step * next.lengthScale.value(), 3);
    if (spent() || ++stretches_ > kMostStretches ||
        fields::kLengthScale.objection(*next.lengthScale))
      return false;
    if (candidate_.method().isRidge()) multiplyPenalty(next, 1 / step);
    descendPenalty(next);
    return gains(candidate_.loss(), before);
  }

  Candidate& candidate_;
  SearchFolds& folds_;
  const HeldFields& held_;
  RoundWork work_;
  Execution execution_;
  Index rows_ = 0;

  double penaltyStep_ = 0;
  double spent_ = 0;
  int trials_ = 0;
  int stretches_ = 0;
  std::vector<std::shared_ptr<const PreparedData>> parts_;
  std::vector<FeatureStage> features_;  ///< Of each fold, at this ℓ:
  std::optional<double> drawnAt_;
};

}  // namespace

void Candidate::takeScales(std::vector<LearnedScales> scales, const HeldFields& held) {
  foldScales = std::move(scales);
  const LearnedScales mean = meanOf(foldScales);
  settings.data.inputScales = {mean.factors};
  if (!held.contains(&fields::kLengthScale))
    settings.lengthScale =
        std::clamp(rounded(mean.lengthScale, 3), fields::kLengthScale.allowed.low,
                   fields::kLengthScale.allowed.high);
  // The randomness of a few hundred grids is itself a noise of about this size.
  const double ofGrids = method().family == &kBinning ? 0.2 : 0;
  if (!held.contains(&fields::kLambda)) settings.lambda = rounded(mean.lambda + ofGrids, 2);
}

int tuneCandidate(Candidate& candidate, SearchFolds& folds, const HeldFields& held, RoundWork work,
                  const Execution& execution) {
  Climb climb(candidate, folds, held, work, execution);
  try {
    climb.run();
  } catch (const Error& error) {
    candidate.trial.reset();
    candidate.failure = error.what();
  }
  return climb.trials();
}

}  // namespace bochner
