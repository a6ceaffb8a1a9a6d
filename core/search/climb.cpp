#include "core/search/climb.h"

#include <numbers>
#include <numeric>
#include <utility>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/features/family_table.h"
#include "core/kernels/length_scale.h"
#include "core/training/cost.h"
#include "core/validation/fold_scalings.h"

namespace bochner {
namespace {

/// The predicted size of the model that the key gives.
double modelBytes(const FitKey& key) {
  const FeatureKey& features = key.features;
  const Family* family = features.method->family;
  const double columns = family != nullptr
                             ? family->forecast(features.draw, features.rows()).design.columns
                             : static_cast<double>(features.trainRows);
  const double draws =
      family != nullptr ? std::min(static_cast<double>(features.draw.draws), columns) : columns;
  // A sparse map also stores a key for each column.
  const Index perColumn =
      features.data->outcome().outputs() + (features.method->isSparse() ? 1 : 0);
  return sizeof(double) * (columns * static_cast<double>(perColumn) +
                           draws * static_cast<double>(features.data->inputs()));
}

/// A smaller gain is within the noise, and the way on may be a long plateau.
bool gains(double loss, double before) {
  return loss < 0.999 * before;
}

class Climb {
 public:
  Climb(Candidate& candidate, SearchRows& rows, const FieldSet& held, const Round& round,
        const Execution& execution)
      : candidate_(candidate),
        rows_(rows),
        held_(held),
        round_(round),
        execution_(execution),
        data_(rows.under(candidate.settings, execution)),
        validator_(validatorThatLearns(data_, rows.plan(), rows.mostRows(), candidate.settings,
                                       execution)) {
    if (validator_.scalings().empty()) return;
    data_ = std::make_shared<PreparedData>(validator_.scalings()[0]->applyTo(*data_));
  }

  void run(const std::optional<TrialSize>& size) {
    Settings& settings = candidate_.settings;
    const bool learned = candidate_.learnsScaling();
    const bool fresh = !settings.lengthScale;
    fillInStart();
    if (size) {
      size_ = *size;
    } else {
      chooseSize();
    }
    // Even the smallest size can be over the allowance.
    round_.trialWork = std::max(round_.trialWork, validator_.work(keyOf(settings)));
    // A candidate that has not grown goes on in finer steps, and after those it is settled.
    const bool sameSize = candidate_.trial && candidate_.trial->size == size_;
    if (sameSize && candidate_.progress == Candidate::Progress::Settled) return;
    const std::optional<CandidateTrial> earlier = std::exchange(candidate_.trial, std::nullopt);
    // A learned scaling has brought ℓ and λ near their best already.
    const bool fine = sameSize || (learned && settings.fitsRidge(*size_.method));
    penaltyStep_ = fine ? 2 : 4;

    best_ = settings;
    if (sameSize && earlier) record(settings, earlier->loss);
    // Its ℓ and λ were learned for all the rows, and a sample would pull them away.
    if (learned && size_.rows < rows_.mostRows() && size_.method == &exactMethod()) {
      lossAt(settings);
      return;
    }
    if (fresh && !learned && isOpen(fields::kLengthScale)) survey();
    descendPenalty(best_);
    // More rows and features favour a smaller ℓ, so a candidate whose ℓ was the best
    // at a smaller size need not try a larger one.
    const bool mayWiden = sameSize || candidate_.progress == Candidate::Progress::Climbing;
    if (isOpen(fields::kLengthScale)) descendLength(fine ? std::numbers::sqrt2 : 2, mayWiden);
    settings = best_;
    candidate_.progress = spent() ? Candidate::Progress::Climbing
                          : fine  ? Candidate::Progress::Settled
                                  : Candidate::Progress::InValley;
  }

  int trials() const { return trials_; }

 private:
  const Learner& learner() const { return *candidate_.method().learner; }
  double penaltyOf(const Settings& settings) const {
    return learner().penalty->get(settings).value();
  }
  bool isOpen(const Field& field) const { return !held_.contains(&field); }
  bool spent() const { return spent_ >= round_.climbWork; }

  /// Gives the candidate the ℓ and λ that it starts from, if it has none yet.
  void fillInStart() {
    Settings& settings = candidate_.settings;
    const bool learned = candidate_.learnsScaling();
    automaticLength_ =
        learned ? 1
                : automaticLengthScale(settings.kernel, data_->train.inputs, execution_.quiet());
    if (!settings.lengthScale)
      settings.lengthScale =
          isOpen(fields::kLengthScale) ? rounded(automaticLength_, 3) : automaticLength_;
    if (learned && candidate_.round < 0 && isOpen(fields::kLambda))
      settings.lambda = learnedLambda();
  }

  /// The geometric mean of the λ that the folds learned. The randomness of a few hundred grids is
  /// itself a noise, of about 0.2.
  double learnedLambda() const {
    double sum = 0;
    for (const auto& scaling : validator_.scalings()) sum += std::log(scaling->lambda);
    return rounded(
        std::exp(sum / rows_.plan().folds()) + (candidate_.method().isSparse() ? 0.2 : 0), 2);
  }

  /// The key of a trial: the settings' model, at the present size.
  FitKey keyOf(const Settings& settings) const {
    // An ill-conditioned SVM could take a thousand times the work that was counted for it.
    constexpr Index kMostStepsPerRow = 1000;
    FitKey key = fitKey(data_, *size_.method, settings);
    key.features.trainRows = size_.rows;
    if (size_.method->drawsFeatures()) key.features.draw.draws = size_.draws;
    key.mostStepsPerRow = kMostStepsPerRow;
    return key;
  }

  /// Takes all the rows, and the largest D that a trial's work allows. If that is still too much,
  /// it takes fewer rows.
  void chooseSize() {
    Settings& settings = candidate_.settings;
    const auto affordable = [&] { return validator_.work(keyOf(settings)) <= round_.trialWork; };
    size_ = {rows_.mostRows(), settings.draws, settings.methods[0]};
    if (size_.method->drawsFeatures() && isOpen(fields::kDraws)) {
      // A grid makes many columns, and past these D the model is large and hardly better.
      constexpr std::array<Index, 6> kGrids{800, 400, 200, 100, 50, 30};
      constexpr std::array<Index, 9> kOthers{4000, 2800, 2000, 1400, 1000, 700, 500, 350, 250};
      const Index foldRows = std::ssize(rows_.plan().trainingRows(0, size_.rows));
      for (const Index draws :
           size_.method->isSparse() ? std::span<const Index>(kGrids) : kOthers) {
        settings.draws = size_.draws = draws;
        if (draws <= 2 * foldRows && affordable()) break;
      }
    }
    size_.rows = std::min(size_.rows, fitKey(data_, *size_.method, settings).features.trainRows);
    // A large D shrinks with the rows, or the trial would have more columns than rows, and would
    // want another λ than the whole problem does.
    constexpr Index kFewestRows = 600;
    constexpr Index kFewestDraws = 400;
    while (size_.rows > kFewestRows && !affordable()) {
      size_.rows -= size_.rows / 4;
      if (size_.draws > kFewestDraws) size_.draws -= size_.draws / 6;
    }
  }

  /// The loss often has more than one valley. So if the round has the work for it, this tries ℓ
  /// from a hundredth of the automatic one to ten times it with a strong penalty, and then the best
  /// three of those with a weak one.
  void survey() {
    if (16 * validator_.work(keyOf(best_)) > round_.climbWork) return;
    const auto withPenalty = [&](Settings settings, int decade) {
      if (isOpen(*learner().penalty)) learner().penalty->set(settings, std::pow(10, decade));
      return settings;
    };
    std::multimap<double, Settings> byLoss;
    for (const double factor : {1.0, 0.316, 3.16, 0.1, 10.0, 0.0316, 0.01}) {
      Settings next = withPenalty(best_, 0);
      next.lengthScale = rounded(factor * automaticLength_, 3);
      byLoss.emplace(lossAt(next), next);
    }
    byLoss.erase(std::next(byLoss.begin(), 3), byLoss.end());
    for (const auto& [loss, strong] : byLoss) {
      const Settings weak = withPenalty(strong, learner().weakPenaltyDecade);
      if (validator_.work(keyOf(weak)) <= round_.trialWork) lossAt(weak);
    }
  }

  /// Multiplies or divides ℓ by the step for as long as that pays, with the best penalty for each.
  /// A smaller ℓ is tried first, and a larger one only if that fails and `mayWiden`.
  void descendLength(double step, bool mayWiden) {
    constexpr int kMostSteps = 8;
    // Past ten times the automatic ℓ every row looks alike, unless input scales were learned.
    const double widest = validator_.scalings().empty() ? 10.1 * automaticLength_ : INFINITY;
    for (const double factor : {1 / step, step}) {
      int steps = 0;
      for (; steps < kMostSteps && !spent(); ++steps) {
        const double before = least_;
        Settings next = best_;
        next.lengthScale = rounded(factor * next.lengthScale.value(), 3);
        if (*next.lengthScale > widest || fields::kLengthScale.objection(*next.lengthScale)) break;
        // A wider kernel varies less between neighbours, and so wants less ridge. But it is also
        // slower to solve by conjugate gradients, so there the ridge is left to descendPenalty().
        if (size_.method->takesLambda() && (factor < 1 || !wholeFitIterates(next, next.lambda)))
          multiplyPenalty(next, 1 / factor);
        // Where another penalty is dear, it is sought only at an ℓ that has already paid.
        constexpr double kCheapTrial = 5e9;
        if (gains(lossAt(next), before) || validator_.work(keyOf(next)) < kCheapTrial)
          descendPenalty(next);
        if (!gains(least_, before)) break;
      }
      if (steps > 0 || !mayWiden) return;
    }
  }

  /// Multiplies or divides the penalty by its step for as long as that pays.
  void descendPenalty(
      Settings start) {  // NOLINT(performance-unnecessary-value-param): best_ moves.
    double least = lossAt(start);
    if (validator_.takesOnePass(keyOf(start))) return;  // That trial took in every penalty.
    for (const double factor : {penaltyStep_, 1 / penaltyStep_}) {
      bool moved = false;
      for (Settings next = start; !spent() && multiplyPenalty(next, factor); moved = true) {
        const double loss = lossAt(next);
        if (!gains(loss, least)) break;
        least = loss;
      }
      if (moved) return;
    }
  }

  /// Returns false, and changes nothing, if the penalty is held, would be out of range, or would be
  /// so small that conjugate gradients take too long.
  bool multiplyPenalty(Settings& settings, double factor) const {
    Settings changed = settings;
    learner().penalty->set(changed, rounded(factor * penaltyOf(settings), 2));
    if (!isOpen(*learner().penalty) ||
        !penaltyDecades(settings).contains(std::log10(penaltyOf(changed))) ||
        (factor < 1 && validator_.work(keyOf(changed)) > 2 * round_.trialWork))
      return false;
    settings = changed;
    return true;
  }

  /// Whether the final fit, to all the rows, will be solved by conjugate gradients.
  bool wholeFitIterates(Settings settings, double lambda) const {
    settings.lambda = lambda;
    return workloadOf(fitKey(data_, *size_.method, settings)).iterates;
  }

  /// The largest dense problems are solved in single precision, in whose rounding a λ under about
  /// 1e-8 per row is lost. Small trials would not show that such a λ makes the fit very slow.
  Interval penaltyDecades(const Settings& settings) const {
    Interval decades = learner().penaltyDecades;
    if (!size_.method->isSparse() && wholeFitIterates(settings, 1))
      decades.low =
          std::clamp(std::ceil(std::log10(1e-8 * static_cast<double>(rows_.planOfAllRows().rows))),
                     decades.low, 0.0);
    return decades;
  }

  /// The penalties that one trial takes in: the settings' own and, where others come almost free,
  /// every half decade, with the nearest to the default first.
  std::vector<double> penaltiesAt(const Settings& settings) const {
    std::vector<double> penalties{penaltyOf(settings)};
    if (!isOpen(*learner().penalty) || !validator_.takesOnePass(keyOf(settings))) return penalties;
    const Interval decades = penaltyDecades(settings);
    for (int step = 1; step < 24; ++step) {
      const double decade = -1 + 0.5 * (step % 2 == 0 ? step / 2 : -(step / 2));
      if (decades.contains(decade)) penalties.push_back(rounded(std::pow(10, decade), 1));
    }
    return penalties;
  }

  /// The loss of the settings, which is infinite if their trial fails. No trial is run twice.
  double lossAt(const Settings& settings) {
    const std::pair point(settings.lengthScale.value(), penaltyOf(settings));
    if (!tried_.contains(point)) {
      tried_[point] = INFINITY;
      try {
        runTrial(settings);
      } catch (const Error& error) {
        candidate_.failure = error.what();
      }
      // The number of trials is not known beforehand, but is usually about a dozen.
      execution_.report(-std::expm1(-static_cast<double>(++runs_) / 12));
    }
    return tried_.at(point);
  }

  void runTrial(Settings settings) {
    const FitKey key = keyOf(settings);
    const std::vector<double> penalties = penaltiesAt(settings);
    spent_ += validator_.work(key);
    trials_ += static_cast<int>(penalties.size());
    std::vector<std::optional<HeldOutLoss>> losses(penalties.size());
    validator_.scoreEach(key, penalties, execution_.quiet(), [&](Index p, const Matrix& scores) {
      losses[p].emplace(scores, validator_.targets(), data_->outcome(), rows_.judging(),
                        rows_.plan().groups);
    });
    for (std::size_t p = 0; p < penalties.size(); ++p) {
      learner().penalty->set(settings, penalties[p]);
      record(settings, losses[p].value());
    }
  }

  /// A weak λ takes conjugate gradients more steps, so each decade under 0.1 must gain 1%.
  double slownessFactor(const Settings& settings) const {
    const double decades = std::log10(0.1 / std::max(settings.lambda, 1e-10));
    return isOpen(fields::kLambda) && decades > 0 && wholeFitIterates(settings, settings.lambda)
               ? 1 + 0.01 * decades
               : 1;
  }

  /// Notes the loss of the settings. If it is the least so far, their trial becomes the
  /// candidate's.
  void record(const Settings& settings, const HeldOutLoss& loss) {
    // The ℓ and λ that were learned with a scaling give way only to values that are clearly better.
    const bool noBetter = candidate_.learnsScaling() && candidate_.trial &&
                          candidate_.trial->loss.isLevelWith(loss, 1);
    const double charged =
        std::max(loss.smoothed() * slownessFactor(settings), noBetter ? least_ : -INFINITY);
    tried_[{settings.lengthScale.value(), penaltyOf(settings)}] = charged;
    if (!(charged < least_)) return;
    least_ = charged;
    best_ = settings;
    FitKey fold = keyOf(settings);
    fold.features.trainRows = std::ssize(rows_.plan().trainingRows(0, size_.rows));
    candidate_.trial = {loss, size_, fold.features.trainRows,
                        costOf(workloadOf(fold), fold.features.threads, 0).trainSeconds,
                        modelBytes(fold)};
  }

  Candidate& candidate_;
  SearchRows& rows_;
  const FieldSet& held_;
  Round round_;
  Execution execution_;
  /// The rows as the candidate's final model will see them, on which its costs are predicted.
  std::shared_ptr<const PreparedData> data_;
  Validator validator_;

  double automaticLength_ = 1;
  TrialSize size_;
  double penaltyStep_ = 0;

  std::map<std::pair<double, double>, double> tried_;  ///< The loss at each ℓ and penalty.
  int runs_ = 0;
  int trials_ = 0;  ///< A run of the validator may try several penalties.
  double spent_ = 0;
  Settings best_;
  double least_ = INFINITY;
};

}  // namespace

int climb(Candidate& candidate, SearchRows& rows, const FieldSet& held, const Round& round,
          const std::optional<TrialSize>& size, const Execution& execution) {
  const Candidate before = candidate;
  int trials = 0;
  try {
    Climb climb(candidate, rows, held, round, execution);
    climb.run(size);
    trials = climb.trials();
  } catch (const Error& error) {
    candidate.trial.reset();
    candidate.failure = error.what();
  }
  // If it fails at a larger size, what it found at the smaller one still stands.
  if (!candidate.trial && before.trial) candidate = before;
  return trials;
}

}  // namespace bochner
