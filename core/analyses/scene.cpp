#include "core/analyses/scene.h"

#include "core/base/text.h"
#include "core/data/sketch.h"
#include "core/linalg/principal_components.h"
#include "core/training/stage_cache.h"

namespace bochner {
namespace {

constexpr Index kMostPoints = 2500;
/// The plane of two inputs, with the rest at their medians.
void sliceAlong(Scene& scene, const std::vector<Input>& inputs, InputPair pair) {
  const Index count = std::ssize(inputs);
  scene.across = inputs[pair.across];
  scene.plane.origin = RowVector::NullaryExpr(
      count, [&](Index m) { return inputs[m].transform.scaled(inputs[m].transform.median); });
  scene.plane.origin(pair.across) = 0;
  scene.plane.across = RowVector::Unit(count, pair.across);
  scene.plane.up = RowVector::Zero(count);
  if (scene.oneInput) return;

  scene.up = inputs[pair.up];
  scene.plane.origin(pair.up) = 0;
  scene.plane.up(pair.up) = 1;
  if (count > 2) scene.caveats.emplace_back("slice at medians; points projected");
}

void sliceAlongComponents(Scene& scene, const Examples& train, const Execution& execution) {
  const PrincipalComponents components = principalComponents(train.sample(2000), 2, execution);
  const auto axis = [&](int k) {
    return Input{"PC " + std::to_string(k + 1) + " (" + formatPercent(components.varianceShare(k)) +
                 " of variance)"};
  };
  scene.across = axis(0);
  scene.up = axis(1);
  scene.plane = {
      components.mean, components.directions.col(0), components.directions.col(1), {}, {}};
  scene.caveats.emplace_back("slice; points projected");
}

/// With one input, classes stand at the scores that are wanted for them.
double heightOf(double target, const Outcome& outcome, double unlabelled) {
  if (std::isnan(target)) return unlabelled;
  if (outcome.task == Task::Regression) return target;
  return outcome.outputs() == 1 && target == 0 ? -1 : 1;
}

std::vector<ScenePoint> project(const Scene& scene, const Examples& examples, Index count,
                                const Outcome& outcome) {
  const Matrix offsets = examples.sample(count).rowwise() - scene.plane.origin;
  const Vector u = offsets * scene.plane.across.transpose();
  const Vector v = offsets * scene.plane.up.transpose();
  // Rows with no label lie in a line: between the classes, or at the least target.
  const double least =
      examples.rows() > 0 ? examples.targets.minCoeff<Eigen::PropagateNumbers>() : 0;
  const double unlabelled = outcome.task == Task::Regression && !std::isnan(least) ? least : 0;
  std::vector<ScenePoint> points;
  for (Index i = 0; i < u.size(); ++i) {
    const double target = examples.targets(i);
    const double y =
        scene.oneInput ? heightOf(target, outcome, unlabelled) : scene.up.transform.unscaled(v(i));
    points.push_back({{scene.across.transform.unscaled(u(i)), y}, target});
  }
  return points;
}

void frame(Scene& scene, const Outcome& outcome) {
  for (const auto* points : {&scene.trainPoints, &scene.testPoints}) {
    for (const ScenePoint& point : *points) {
      scene.home.x.include(point.position.x);
      scene.home.y.include(point.position.y);
      if (point.labelled()) scene.targets.include(point.target);
    }
  }
  const bool showsScores = scene.oneInput && outcome.task == Task::Classification;
  scene.home = {scene.home.x.padded(0.08),
                showsScores ? Interval{-1.5, 1.5} : scene.home.y.padded(0.08)};
}

Vector scaledSteps(const Input& input, Interval range, Index count) {
  return Vector::LinSpaced(count, range.low, range.high).unaryExpr([&](double value) {
    return input.transform.scaled(value);
  });
}

struct SceneKey {
  std::shared_ptr<const PreparedData> data;
  std::optional<InputPair> slice;
  std::optional<Box> home;  ///< If it is absent, the scene is framed around the points.

  bool operator==(const SceneKey&) const = default;
};

struct SceneCache : StageCache<SceneKey, const Scene> {};

Scene makeScene(const SceneKey& key, const Execution& execution) {
  const PreparedData& data = *key.data;
  const Outcome& outcome = data.outcome();
  const std::vector<Input>& inputs = data.schema->encoder.inputs();
  Scene scene{.oneInput = data.inputs() == 1, .slice = key.slice};
  if (data.inputs() <= 2) {
    sliceAlong(scene, inputs, {});
  } else if (key.slice && key.slice->across != key.slice->up &&
             std::max(key.slice->across, key.slice->up) < data.inputs()) {
    sliceAlong(scene, inputs, *key.slice);
  } else {
    sliceAlongComponents(scene, data.train, execution);
  }
  if (scene.oneInput) scene.up.name = outcome.task == Task::Regression ? outcome.name : "score";

  scene.trainPoints = project(scene, data.train, kMostPoints, outcome);
  scene.testPoints = project(scene, data.test, kMostPoints / 4, outcome);
  if (data.train.rows() > kMostPoints) {
    scene.caveats.push_back(formatCount(kMostPoints) + " of " + formatCount(data.train.rows()) +
                            " points shown");
  }
  frame(scene, outcome);
  scene.home = key.home.value_or(scene.home);
  return scene;
}

}  // namespace

std::shared_ptr<const Scene> sceneOf(const Setup& setup, std::optional<InputPair> slice,
                                     Stages& stages, const Execution& execution) {
  const std::shared_ptr<const Sketch>& sketch = setup.source.sketch;
  const std::optional<Box> home = sketch ? std::optional(sketch->frame()) : std::nullopt;
  return stages.cache<SceneCache>().get({setup.data, slice, home}, makeScene, execution);
}

Plane Scene::lattice(const Box& window, Index side) const {
  Plane result = plane;
  result.u = scaledSteps(across, window.x, oneInput ? 3 * side : side);
  result.v = oneInput ? Vector::Zero(1) : scaledSteps(up, window.y, side);
  return result;
}

}  // namespace bochner
