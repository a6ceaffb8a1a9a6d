#include "core/scaling/scaling_learner.h"

#include "core/base/text.h"
#include "core/scaling/scaling_memory.h"
#include "core/scaling/scaling_model.h"

namespace bochner {
namespace {

/// How long the learning goes on. More rows can support more detail, and take longer to show it.
struct Schedule {
  Schedule(const Rows& rows, Index outputs) {
    constexpr double kMostWork = 2e11;
    constexpr Index kLeastBatch = 100;
    constexpr int kFewestSteps = 20;
    batch = std::clamp<Index>(rows.rows() / 8, 200, 320);
    steps = static_cast<int>(std::clamp<Index>(rows.rows() / 25, 80, 240));
    const auto work = [&] {
      const auto size = static_cast<double>(std::min(batch, rows.rows()));
      const double inputs = std::min(static_cast<double>(rows.cols()), size * rows.valuesPerRow());
      return steps * size * size *
             (3 * size + 20 * inputs + 8 * static_cast<double>(outputs) + 500);
    };
    while (work() > kMostWork && steps > kFewestSteps) {
      steps -= steps / 10;
      batch = std::max(batch - batch / 10, kLeastBatch);
    }
  }

  /// The step size is constant for the first half, and then falls to 0.
  double stepSize(int step) const {
    return std::min(1.2 / std::sqrt(steps), 0.2) *
           std::min(1.0, 2 * (1 - static_cast<double>(step) / steps));
  }

  Index batch = 0;
  int steps = 0;
};

/// Adam (Kingma and Ba 2015), for one matrix of parameters.
class Adam {
 public:
  /// The direction to step against. If the entries are `pooled`, they share one estimate of the
  /// gradient's size, so that an entry with little gradient moves little.
  Matrix direction(const Matrix& gradient, bool pooled) {
    constexpr double kMeanMemory = 0.8;
    constexpr double kSquareMemory = 0.97;
    if (steps_++ == 0) mean_ = square_ = Eigen::ArrayXXd::Zero(gradient.rows(), gradient.cols());
    mean_ = kMeanMemory * mean_ + (1 - kMeanMemory) * gradient.array();
    square_ = kSquareMemory * square_ + (1 - kSquareMemory) * gradient.array().square();
    if (pooled && square_.size() > 0) square_.setConstant(square_.mean());
    return mean_ / (1 - std::pow(kMeanMemory, steps_)) /
           ((square_ / (1 - std::pow(kSquareMemory, steps_))).sqrt() + 1e-10);
  }

 private:
  int steps_ = 0;
  Eigen::ArrayXXd mean_;
  Eigen::ArrayXXd square_;
};

/// Minimises ½·rows·outputs·log(loss), less the log of the prior, by a step on each
/// batch.
LearnedScaling descendOnBatches(const Kernel& kernel, Freedom freedom, const Examples& examples,
                                const Schema& schema, const Execution& execution) {
  constexpr Interval kLogLambdas{-12, 5};
  constexpr int kStepsBetweenRescaling = 16;
  // One batch is too small to share among threads.
  const Execution serial = execution.quiet().withThreads(1);
  const ScalingModel model(kernel, freedom, examples, schema, serial);
  const Schedule schedule(examples.inputs, schema.outcome.outputs());
  const double values =
      static_cast<double>(examples.rows()) * static_cast<double>(schema.outcome.outputs());
  const double mixingStep = 0.85 / std::sqrt(examples.inputs.cols());
  BatchDrawer drawer(examples, schedule.batch);

  ScalingParameters at = model.start();
  ScalingParameters gradient;
  std::array<Adam, 4> adams;
  OwnedRows scaled;
  double usualLoss = 0;
  for (int step = 0, near = 0; step < schedule.steps; ++step) {
    execution.checkStop();
    // Once the scaling says roughly which rows are near, every other batch is of neighbours.
    const bool neighbours =
        examples.rows() > 2 * schedule.batch && step > 0.4 * schedule.steps && step % 2 == 0;
    if (neighbours && near++ % (kStepsBetweenRescaling / 2) == 0)
      scaled = model.scalingAt(at).applyTo(examples.inputs);
    const double loss = model.loss(
        at, neighbours ? drawer.amongNeighbours(scaled) : drawer.anywhere(), gradient, serial);
    usualLoss = step == 0 ? loss : 0.8 * usualLoss + 0.2 * loss;
    if (!(usualLoss > 0)) continue;
    ScalingParameters prior = model.priorGradient(at);
    for (std::size_t p = 0; p < adams.size(); ++p) {
      const bool mixing = at.parts()[p] == &at.mixing;
      *at.parts()[p] -=
          schedule.stepSize(step) * (mixing ? mixingStep : 1) *
          adams[p].direction(*gradient.parts()[p] / (2 * usualLoss) + *prior.parts()[p] / values,
                             mixing);
    }
    at.logLambda(0) = std::clamp(at.logLambda(0), kLogLambdas.low, kLogLambdas.high);
    execution.report(static_cast<double>(step + 1) / schedule.steps);
  }
  return model.scalingAt(at);
}

std::shared_ptr<const LearnedScaling> learn(const Kernel& kernel, Freedom freedom,
                                            const PreparedData& data, const Execution& execution) {
  const Examples examples = rowsToLearnFrom(data.train);
  return rememberedScaling(
      {kernel.withDirections(nullptr), freedom, fingerprintOf(examples, *data.schema)},
      [&] { return descendOnBatches(kernel, freedom, examples, *data.schema, execution); });
}

}  // namespace

std::shared_ptr<const LearnedScaling> learnScaling(const Kernel& kernel, const PreparedData& data,
                                                   const Execution& execution) {
  return learn(kernel, Freedom::Warps, data, execution);
}

std::vector<double> learnInputScales(const Kernel& kernel, const PreparedData& data,
                                     const Execution& execution) {
  const auto learned = learn(kernel, Freedom::Factors, data, execution);
  std::vector<double> factors;
  for (const Encoder::Source& source : data.schema->encoder.sources())
    factors.push_back(source.muted ? 0 : 1 / learned->transforms[source.inputs.begin].scale);
  const double largest = std::ranges::max(factors);
  for (double& factor : factors) factor = rounded(factor / largest, 3);
  return factors;
}

}  // namespace bochner
