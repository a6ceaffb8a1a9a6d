#include "core/analyses/surface.h"

#include <cmath>
#include <limits>

#include "core/analyses/boundaries.h"

namespace bochner {
namespace {

/// A round step that fits at most eight times into `length`.
double roundStep(double length) {
  const double rough = length / 8;
  const double decade = std::pow(10, std::floor(std::log10(rough)));
  return decade * (rough > 5 * decade ? 10 : rough > 2 * decade ? 5 : 2);
}

}  // namespace

Surface makeSurface(const SurfaceKey& key, Matrix scores, const Execution& execution) {
  const Model& model = key.fit->model;
  Surface surface{key.window, key.scene->lattice(key.window, key.side).u.size(), std::move(scores),
                  model.calibration};
  traceSurface(surface, *key.scene, model.schema->outcome.task, execution);
  return surface;
}

void findWinners(Surface& surface) {
  const Matrix& scores = surface.scores;
  surface.classes.resize(scores.rows());
  surface.strengths.resize(scores.rows());
  if (const std::optional<Calibration>& calibration = surface.calibration) {
    const Matrix probabilities = calibration->probabilities(scores);
    const Vector winners = calibration->decide(probabilities);
    for (Index node = 0; node < scores.rows(); ++node) {
      surface.classes[node] = static_cast<int>(winners(node));
      surface.strengths[node] = probabilities(node, surface.classes[node]);
    }
    return;
  }
  // Two classes share one column: the first class's score is its negative.
  if (scores.cols() == 1) {
    Eigen::ArrayXi::Map(surface.classes.data(), scores.rows()) = (scores.array() > 0).cast<int>();
    Eigen::ArrayXd::Map(surface.strengths.data(), scores.rows()) = scores.array().abs();
    return;
  }
  for (Index node = 0; node < scores.rows(); ++node) {
    double best = -std::numeric_limits<double>::infinity();
    double second = best;
    Index winner = 0;
    for (Index c = 0; c < scores.cols(); ++c) {
      const double score = scores(node, c);
      second = std::max(second, std::min(best, score));
      if (score > best) winner = c;
      best = std::max(best, score);
    }
    surface.classes[node] = static_cast<int>(winner);
    surface.strengths[node] = (best - second) / 2;
  }
}

void traceSurface(Surface& surface, const Scene& scene, Task task, const Execution& execution) {
  if (scene.oneInput || scene.picture) return;
  if (task == Task::Classification) {
    findWinners(surface);
    execution.checkStop();
    surface.curves = traceBoundaries(
        surface.calibration ? surface.calibration->shifted(surface.scores) : surface.scores,
        surface.width, surface.window);
    return;
  }
  const Interval range = scene.targets.padded(0);
  surface.contourStep = roundStep(range.length());
  for (int k = 1; k <= 8; ++k) {
    const double level = (std::floor(range.low / surface.contourStep) + k) * surface.contourStep;
    if (level >= range.high) break;
    const auto contours =
        traceBoundaries(surface.scores.array() - level, surface.width, surface.window);
    surface.curves.insert(surface.curves.end(), contours.begin(), contours.end());
  }
}

}  // namespace bochner
