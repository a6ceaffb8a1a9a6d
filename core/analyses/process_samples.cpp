#include "core/analyses/process_samples.h"

#include "core/processes/function_samples.h"

namespace bochner {
namespace {

/// s, from s² = yᵀα/n. Without a factorisation, α is the residuals over λ, of which a sample will
/// do.
double signalOf(const Fit& fit, const FitKey& key, const Execution& execution) {
  constexpr Index kMostRows = 5000;
  if (fit.evidence) return fit.evidence->signal();
  const Examples& train = key.features.data->train;
  const Index rows = std::min(fit.trainRows, kMostRows);
  const Vector residuals =
      train.targets.head(rows) - fit.model.scores(train.sample(rows), execution).col(0);
  const double misfit =
      (residuals.array() * (train.targets.head(rows).array() - fit.model.offsets(0))).mean();
  return std::sqrt(std::max(misfit, 0.0) / std::max(key.penalty, 1e-12));
}

}  // namespace

Matrix sampleFunctions(PriorOrPosterior belief, const Setup& setup, const MethodFit& result,
                       const Scene& scene, const Box& window, const Execution& execution) {
  const Execution quiet = execution.quiet();
  const FitKey key = setup.keyOf(*result.method);
  Process process{result.method->family, key.features.draw, key.features.rows(), key.penalty};
  process.draw.seed = setup.settings.seed;
  const Matrix points = scene.lattice(window, scene.heldOut    ? 50
                                              : scene.oneInput ? 80
                                                               : 28)
                            .points();
  const Index count = !scene.oneInput ? 1 : scene.heldOut ? 3 : 5;
  const Model& model = result.fit->model;
  if (belief == PriorOrPosterior::Posterior)
    return (signalOf(*result.fit, key, quiet) * posteriorSamples(process, points, count, quiet))
               .colwise() +
           model.scores(points, quiet).col(0);
  // The prior's size is the target's own, so that it does not move with the fit.
  const Vector targets = setup.data->train.targets;
  const bool numbers = setup.data->outcome().task == Task::Regression;
  const double spread =
      numbers ? (targets.array() - targets.mean()).matrix().stableNorm() / std::sqrt(targets.size())
              : 1;
  return (spread * priorSamples(process, points, count, quiet)).array() +
         (numbers ? targets.mean() : 0);
}

}  // namespace bochner
