#include "core/analyses/doubts.h"

#include <algorithm>
#include <cmath>

#include "core/analyses/data_doubts.h"
#include "core/base/text.h"
#include "core/kernels/length_scale.h"
#include "core/measures/metrics.h"
#include "core/settings/fields.h"
#include "core/training/stages.h"

namespace bochner {

namespace {

/// Inputs are judged on this many rows.
constexpr Index kInspectedRows = 2000;
double deviationOf(const Eigen::Ref<const Vector>& values) {
  return (values.array() - values.mean()).matrix().stableNorm() / std::sqrt(values.size());
}

/// Whether the standard deviation would be far less without the farthest values, though the rest do
/// vary.
bool isRuledByOutliers(const Eigen::Ref<const Vector>& all) {
  struct Trim {
    Index oneIn;
    double times;
  };
  // Merely skewed inputs lose much of their spread with a tenth of their values.
  constexpr std::array kTrims{Trim{200, 4}, Trim{10, 50}};
  constexpr Index kFewestThatVary = 5;
  Vector sample = all.head(std::min(all.size(), kInspectedRows));
  std::nth_element(sample.begin(), sample.begin() + sample.size() / 2, sample.end());
  sample.array() -= double{sample(sample.size() / 2)};
  const double whole = deviationOf(all);
  return std::any_of(kTrims.begin(), kTrims.end(), [&](Trim trim) {
    const Index kept = sample.size() - std::max<Index>(sample.size() / trim.oneIn, 1);
    std::nth_element(sample.begin(), sample.begin() + kept, sample.end(),
                     [](double a, double b) { return std::abs(a) < std::abs(b); });
    const auto rest = sample.head(kept);
    return (rest.array() != 0).count() >= std::max(kFewestThatVary, kept / 50) &&
           trim.times * deviationOf(rest) < whole;
  });
}

std::string describeOutlier(const Vector& values) {
  Index farthest = 0;
  (values.array() - values.mean()).abs().maxCoeff(&farthest);
  return " is ruled by a few values far from the rest, such as " +
         formatNumber(values(farthest), 6);
}

Remedy useScaling(const Scaling& scaling) {
  const std::string id(scaling.id);
  return {&scaling == &kNoScaling ? "Use no scaling" : "Use " + id + " scaling",
          std::string(fields::kScaling.key), id};
}

Remedy useValue(const NumberField& field, double value) {
  const std::string text =
      formatExact(std::clamp(rounded(value, field.kind == NumberField::Kind::Whole ? 9 : 3),
                             field.allowed.low, field.allowed.high));
  return {"Use " + std::string(field.symbol()) + " = " + text, std::string(field.key), text};
}

struct InputKey {
  std::shared_ptr<const PreparedData> data;
  bool scaledBySpread;  ///< Whether nothing but its own spread decides how much an input counts.
  DataSource source;

  bool operator==(const InputKey&) const = default;
};

struct InputDoubtCache : StageCache<InputKey, const std::vector<Doubt>> {};

/// Standard scaling turns each rare word of a text into a large distance.
std::optional<Doubt> sparseInputs(const InputKey& key) {
  constexpr Index kFewestInputs = 20;
  constexpr double kLargeWhenScaled = 3;
  constexpr double kMostValues = 4e6;
  if (!key.scaledBySpread) return std::nullopt;
  const Examples& train = key.data->train;
  const Rows rows = train.sample(
      std::min(kInspectedRows, nearestWhole(kMostValues / (1 + train.inputs.valuesPerRow()))));
  const std::vector<Input>& inputs = key.data->schema->encoder.inputs();
  Eigen::ArrayXi uses = Eigen::ArrayXi::Zero(rows.cols());
  Eigen::ArrayXd largest = Eigen::ArrayXd::Zero(rows.cols());
  const Vector zeros =
      Vector::NullaryExpr(rows.cols(), [&](Index m) { return inputs[m].transform.scaled(0); });
  rows.forEachValue([&](Index, Index m, double value) {
    const double apart = std::abs(value - zeros(m));
    uses(m) += apart != 0 ? 1 : 0;
    largest(m) = std::max(largest(m), apart);
  });
  const Index rare =
      (10 * uses < static_cast<int>(rows.rows()) && largest > kLargeWhenScaled).count();
  if (rare < kFewestInputs || 3 * rare < rows.cols()) return std::nullopt;
  return Doubt{Doubt::Kind::SparseInputs, "rare values are scaled up",
               formatCount(rare) + " of the " + counted(rows.cols(), "input") +
                   " are nearly always 0, and scaling makes their rare values outweigh the rest.",
               useScaling(kNoScaling)};
}

std::vector<Doubt> inspectInputs(const InputKey& key, const Execution& execution) {
  const PreparedData& data = *key.data;
  std::vector<Doubt> doubts;
  if (const std::optional<Doubt> sparse = sparseInputs(key)) doubts.push_back(*sparse);
  // Every input of sparse rows is ruled by its few values.
  const bool inspects = key.scaledBySpread && !data.train.inputs.isSparse();
  for (Index m = 0; inspects && m < data.inputs() && doubts.empty(); ++m) {
    execution.checkStop();
    const DenseRows rows = data.train.inputs.dense();
    if (!isRuledByOutliers(rows.col(m))) continue;
    const Input& input = data.schema->encoder.inputs()[m];
    const Vector values =
        rows.col(m).unaryExpr([&](double value) { return input.transform.unscaled(value); });
    doubts.push_back(
        {Doubt::Kind::Outlier,
         "an outlier squashes an input",
         inQuotes(input.name) + describeOutlier(values) +
             ", so scaling leaves its other values nearly equal. Correct them, or scale otherwise.",
         useScaling(
             isRuledByOutliers(values.unaryExpr([](double value) { return std::asinh(value); }))
                 ? kNoScaling
                 : kLogScaling),
         {input.name}});
  }
  const Vector targets = data.train.targets.head(data.labelledRows());
  if (data.outcome().task == Task::Regression && targets.size() > 0 && targets.allFinite() &&
      isRuledByOutliers(targets))
    doubts.push_back({Doubt::Kind::Outlier,
                      "an outlier rules the target",
                      "The target " + inQuotes(data.outcome().name) + describeOutlier(targets) +
                          ", which the fit chases. Correct them, or leave their rows out.",
                      {},
                      {data.outcome().name}});
  return doubts;
}

/// A mark for missing values comes first, and explains any outlier in its columns.
std::vector<Doubt> inspectData(const InputKey& key, const Execution& execution) {
  std::vector<Doubt> doubts;
  if (const auto& file = key.source.dataset())
    doubts = doubtsAboutColumns(*file, key.data->outcome(), execution);
  if (!doubts.empty() && doubts[0].kind == Doubt::Kind::MissingMark) return doubts;
  for (const Doubt& doubt : inspectInputs(key, execution)) doubts.push_back(doubt);
  return doubts;
}

/// Whether most of a few rows are like no other training row.
bool pointsAreAlone(const Kernel& kernel, const Rows& rows, const Execution& execution) {
  constexpr double kUnlike = 0.05;
  const Index probes = std::min<Index>(rows.rows(), 32);
  Eigen::ArrayXi neighbours = Eigen::ArrayXi::Constant(probes, -1);  // Each is like itself.
  const Partition blocks{rows.rows(), kernel.tileSide(rows)};
  for (Index b = 0; b < blocks.count(); ++b) {
    execution.checkStop();
    neighbours += (kernel(rows.first(probes), rows.block(blocks[b])).array() > kUnlike)
                      .cast<int>()
                      .rowwise()
                      .sum();
    if (2 * (neighbours > 0).count() >= probes) return false;
  }
  return true;
}

bool pointsAreAlike(const Kernel& kernel, const Rows& rows) {
  // Tuning goes up to ten times the automatic ℓ, where the Gaussian's mean is about 0.99.
  constexpr double kAlike = 0.997;
  const Rows sample = rows.first(64);
  return kernel(sample, sample).mean() > kAlike * kernel.diagonal(sample).mean();
}

std::optional<Doubt> inspectKernel(const Setup& setup, const Execution& execution) {
  const Rows& rows = setup.data->train.inputs;
  const Kernel kernel = setup.settings.scaledKernel();
  if (!kernel.isPlain() || kernel.terms()[0].shape->recipe == nullptr ||
      setup.settings.data.scaling == &kLearnedScaling)
    return std::nullopt;
  const bool alike = pointsAreAlike(kernel, rows);
  if (!alike && !pointsAreAlone(kernel, rows, execution)) return std::nullopt;
  const double length = setup.settings.lengthScale.value();
  const double automatic = automaticLengthScale(setup.settings.kernel, rows, execution);
  if (length < 2 * automatic && automatic < 2 * length) return std::nullopt;
  const std::string at = "At ℓ = " + formatNumber(length);
  const std::string instead = ". The automatic ℓ is " + formatNumber(automatic) + ".";
  const Remedy remedy{"Use the automatic ℓ", std::string(fields::kLengthScale.key), "auto"};
  if (alike)
    return Doubt{Doubt::Kind::PointsAlike, "all points are alike at this ℓ",
                 at + " all points are alike, so the kernel can hardly tell them apart" + instead,
                 remedy};
  return Doubt{
      Doubt::Kind::PointsAlone, "every point is alone at this ℓ",
      at + " nearly every point is alone, so the model can only memorise its training rows" +
          instead,
      remedy};
}

/// Whether the fit's gain over the constant is large, or at least more than its standard error.
bool beatsConstant(const PreparedData& data, const Fit& fit, double constantError) {
  constexpr double kClearGain = 0.7;
  constexpr double kNoGain = 0.95;
  const double share = fit.testError.value() / constantError;
  if (share < kClearGain || share >= kNoGain) return share < kClearGain;
  const auto losses = [&](const Vector& predicted) -> Eigen::ArrayXd {
    const Eigen::ArrayXd misses = predicted - data.test.targets;
    if (data.outcome().task == Task::Regression) return (misses / constantError).square();
    return (misses != 0).cast<double>();
  };
  const Eigen::ArrayXd gains =
      losses(Vector::Constant(data.test.rows(), constantPrediction(data))) -
      losses(fit.test.values);
  return gains.sum() > std::sqrt(gains.square().sum());
}

/// A fit that is judged by another measure, or at a threshold, may give up some error on purpose.
bool separatesClasses(const Setup& setup, const Fit& fit) {
  const Judging& judging = setup.settings.judging;
  const Outcome& outcome = setup.data->outcome();
  if (outcome.task == Task::Regression || (judging.metric == Metric::Error && !judging.threshold))
    return false;
  const double byChance = 1 - 1 / static_cast<double>(outcome.classCount());
  return fit.measures[Metric::Auc].value > 0.6 ||
         fit.measures[Metric::BalancedError].value.value_or(1) < 0.85 * byChance;
}

std::optional<Doubt> inspectFitting(const Settings& settings, const Method& method) {
  const Fitting& fitting = settings.fitting;
  if (method.takesLambda() && fitting.steps > 0 && fitting.stepSize > 2) {
    const std::string brief =
        fitting.loss == Loss::Squared ? "the descent diverges" : "the descent may diverge";
    return Doubt{Doubt::Kind::Unconverged, brief,
                 "With a step size over 2, a step can overshoot the lowest point by more than it "
                 "set out from, so " +
                     brief + ".",
                 useValue(fields::kStepSize, 1)};
  }
  const double cost = settings.costOfLambda();
  if (method.learner == &kSvm && fitting.loss == Loss::Hinge && settings.drawsFeatures() &&
      std::abs(settings.cost / cost - 1) > 0.02)
    return Doubt{Doubt::Kind::OtherPenalty, "C is not 1/λ",
                 "The SVM solves the same problem as the random features only when C = 1/λ.",
                 useValue(fields::kCost, rounded(cost, 3))};
  return std::nullopt;
}

Doubt explainUselessness(const Setup& setup, const Method& method, const Fit& fit, const Fit* exact,
                         const std::vector<Doubt>& earlier) {
  const PreparedData& data = *setup.data;
  const Settings& settings = setup.settings;
  const double constant = constantPredictorError(data).value();
  const auto error = [&](double value) {
    return data.outcome().task == Task::Regression ? formatNumber(value, 2)
                                                   : formatNumber(100 * value, 2) + "%";
  };
  const std::string brief =
      fit.testError >= constant ? "no better than a constant" : "hardly better than a constant";
  Doubt doubt{Doubt::Kind::NoBetterThanConstant, brief,
              "Its test error, " + error(*fit.testError) + ", is " + brief + "'s " +
                  error(constant) + ". "};
  const NumberField& penalty = *method.learner->penalty;
  const double given = penalty.get(settings).value();
  const double usual = penalty.get(Settings()).value();
  // Ridge shrinks the mean of n alike rows by n/(n + λ). For a margin machine, λ is about 1/C.
  const double ridge = method.takesLambda() ? given : 1 / given;
  const auto cause = std::ranges::find_if(earlier, [](const Doubt& other) {
    return !other.isLeak() && other.kind != Doubt::Kind::OtherPenalty;
  });
  if (cause != earlier.end()) {
    doubt.text += "The likely cause is this: " +
                  (cause->brief.empty() ? "the solver did not converge" : cause->brief) + ".";
    doubt.remedy = cause->remedy;
  } else if (const auto steps = settings.fitting.steps;
             method.takesLambda() && steps && *steps < 100) {
    doubt.text += "Gradient descent has taken only " + counted(*steps, "step") + ".";
    doubt.remedy = useValue(fields::kSteps, 1000);
  } else if (method.drawsFeatures() && exact != nullptr && beatsConstant(data, *exact, constant)) {
    doubt.text += "The exact method does better, so there are too few features.";
    doubt.remedy =
        useValue(fields::kDraws, std::max(4 * static_cast<double>(settings.draws), 64.0));
  } else if (ridge > 10 && 20 * ridge > static_cast<double>(fit.trainRows)) {
    doubt.text +=
        std::string(penalty.symbol()) + " = " + formatNumber(given) + " flattens the fit.";
    doubt.remedy = useValue(penalty, usual);
  } else if (method.takesLambda() && ridge < 1e-3) {
    doubt.text += "With so small a λ, it may be following the noise.";
    doubt.remedy = useValue(penalty, usual);
  } else {
    doubt.text +=
        "Either the settings do not suit the data, which tuning would show, or the inputs say "
        "little about the target.";
  }
  return doubt;
}

}  // namespace

void applyRemedy(const Remedy& remedy, Settings& settings) {
  if (const NumberField* number = fields::findNumber(remedy.key))
    return number->set(settings, number->parse(remedy.value));
  fields::findChoice(remedy.key)->set(settings, remedy.value);
}

std::vector<Doubt> doubtsAboutData(const Setup& setup, Stages& stages, const Execution& execution) {
  const DataSettings& settings = setup.settings.data;
  return *stages.cache<InputDoubtCache>().get(
      {setup.data, settings.scaling != &kNoScaling && settings.inputScales.areEqual(),
       setup.source},
      inspectData, execution);
}

std::vector<Doubt> doubtsAboutSetup(const Setup& setup, Stages& stages,
                                    const Execution& execution) {
  std::vector<Doubt> doubts = doubtsAboutData(setup, stages, execution);
  if (const std::optional<Doubt> doubt = inspectKernel(setup, execution))
    doubts.insert(doubts.begin(), *doubt);
  return doubts;
}

std::optional<Doubt> rareClassNotice(const Setup& setup) {
  constexpr double kRareShareOfEven = 0.25;
  const Outcome& outcome = setup.data->outcome();
  if (outcome.task == Task::Regression || setup.settings.judging.metric != Metric::Error ||
      setup.source.sketch())
    return std::nullopt;
  Index rarest = 0;
  const double share = classShares(*setup.data).minCoeff(&rarest);
  if (share * static_cast<double>(outcome.classCount()) >= kRareShareOfEven) return std::nullopt;
  return Doubt{Doubt::Kind::RareClass, "a class is rare",
               "The class " + inQuotes(outcome.classes[rarest]) + " is rare, with " +
                   formatNumber(100 * share, 2) +
                   "% of the training rows, so a model could miss all of it and still have a small "
                   "error. Balanced error gives each class the same weight.",
               Remedy{"Judge by balanced error", std::string(fields::kMetric.key),
                      std::string(idOf(Metric::BalancedError))}};
}

std::vector<Doubt> doubtsAboutFit(const Setup& setup, const Method& method, const Fit& fit,
                                  const Fit* exact, std::vector<Doubt> shared) {
  std::vector<Doubt> doubts = std::move(shared);
  if (!fit.converged) {
    const NumberField& penalty = *method.learner->penalty;
    const double given = penalty.get(setup.settings).value();
    doubts.push_back(
        {Doubt::Kind::Unconverged,
         {},
         "The solver ran out of steps, as it does when the fit is hardly regularised, so the "
         "weights are not the best ones.",
         useValue(penalty, method.takesLambda() ? std::max(100 * given, 1e-3) : given / 100)});
  }
  if (const std::optional<Doubt> doubt = inspectFitting(setup.settings, method))
    doubts.push_back(*doubt);
  const std::optional<double> constant = constantPredictorError(*setup.data);
  if (constant > 0 && !beatsConstant(*setup.data, fit, *constant) && !separatesClasses(setup, fit))
    doubts.push_back(explainUselessness(setup, method, fit, exact, doubts));
  return doubts;
}

}  // namespace bochner
