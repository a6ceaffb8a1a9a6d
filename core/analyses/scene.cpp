#include "core/analyses/scene.h"

#include <algorithm>

#include "core/analyses/automatic_slice.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/data/sketch.h"
#include "core/linalg/principal_components.h"
#include "core/solvers/discriminants.h"
#include "core/training/stage_cache.h"

namespace bochner {
namespace {

constexpr Index kMostPoints = 2500;
const Encoder::Source& columnOf(Index input, const Encoder& encoder) {
  return *std::find_if(encoder.sources().begin(), encoder.sources().end(),
                       [&](const Encoder::Source& source) { return input < source.inputs.end(); });
}

/// The plane of two inputs or columns, with the rest at their medians.
void sliceAlong(Scene& scene, const Encoder& encoder, InputPair pair) {
  const std::vector<Input>& inputs = encoder.inputs();
  const Index count = std::ssize(inputs);
  Plane& plane = scene.plane;
  plane.origin = RowVector::NullaryExpr(
      count, [&](Index m) { return inputs[m].transform.scaled(inputs[m].transform.median); });
  plane.across = plane.up = RowVector::Zero(count);
  const bool byColumns =
      count > 2 && pair.byColumns && &columnOf(pair.across, encoder) != &columnOf(pair.up, encoder);
  const auto lay = [&](Index input, SceneAxis& axis, RowVector& direction, Block& categories) {
    const Encoder::Source& column = columnOf(input, encoder);
    if (byColumns && column.categorical) {
      axis.name = column.name;
      axis.categories = column.categories;
      axis.categories.resize(column.inputs.size, "(missing)");
      categories = column.inputs;
      plane.origin.segment(categories.begin, categories.size).setZero();
      return;
    }
    static_cast<Input&>(axis) = inputs[input];
    plane.origin(input) = 0;
    direction(input) = 1;
  };
  lay(pair.across, scene.across, plane.across, plane.acrossCategories);
  if (!scene.oneInput) lay(pair.up, scene.up, plane.up, plane.upCategories);
  plane.categoryMarks = {inputs[plane.acrossCategories.begin].transform.scaled(1),
                         inputs[plane.upCategories.begin].transform.scaled(1)};
  if (count > 2 && !scene.oneInput)
    scene.caveats.emplace_back("the other inputs are held at their medians");
}

void sliceAlongComponents(Scene& scene, const Examples& train, const Execution& execution) {
  const PrincipalComponents components = principalComponents(train.sample(2000), 2, execution);
  const auto axis = [&](int k) {
    return "PC " + std::to_string(k + 1) + " (" + formatPercent(components.varianceShare(k)) +
           " of variance)";
  };
  scene.across.name = axis(0);
  scene.up.name = axis(1);
  scene.plane = {
      components.mean, components.directions.col(0), components.directions.col(1), {}, {}};
  scene.caveats.emplace_back("the points are projected onto this plane");
}

/// False if the data has no such plane.
bool sliceAlongClasses(Scene& scene, const PreparedData& data, const Execution& execution) {
  constexpr Index kMostRows = 4000;
  constexpr Index kMostInputs = 2000;
  const Index classes = data.outcome().classCount();
  const Index rows = std::min(data.labelledRows(), kMostRows);
  if (classes < 2 || rows == 0 || data.inputs() > kMostInputs) return false;
  const auto found = discriminantsOf(data.train.sample(rows).dense(), data.train.targets.head(rows),
                                     classes, execution.quiet());
  if (!found) return false;
  scene.across.name = classes > 2 ? "discriminant 1" : "discriminant";
  scene.up.name = classes > 2 ? "discriminant 2" : "widest other direction";
  scene.plane = {found->mean, found->directions.row(0), found->directions.row(1), {}, {}};
  scene.projector = found->projector;
  scene.caveats.emplace_back("the points are projected onto the plane that best parts the classes");
  return true;
}

/// With one input, classes stand at the scores that are wanted for them.
double heightOf(double target, const Outcome& outcome, double unlabelled) {
  if (std::isnan(target)) return unlabelled;
  if (outcome.task == Task::Regression) return target;
  return outcome.outputs() == 1 && target == 0 ? -1 : 1;
}

std::vector<ScenePoint> project(const Scene& scene, const Examples& examples, Index count,
                                const Outcome& outcome) {
  const Rows rows = examples.sample(count);
  const Matrix projected =
      rows.times(scene.projector).rowwise() - (scene.plane.origin * scene.projector).eval();
  const Vector u = projected.col(0);
  const Vector v = projected.col(1);
  // Rows with no label lie in a line: between the classes, or at the least target.
  const double least =
      examples.rows() > 0 ? examples.targets.minCoeff<Eigen::PropagateNumbers>() : 0;
  const double unlabelled = outcome.task == Task::Regression && !std::isnan(least) ? least : 0;
  // The rows of a category are spread at random over its band. A row whose category is not among
  // the training rows is not drawn.
  RandomStream random(Purpose::Probe, 0);
  const auto place = [&](Index i, const SceneAxis& axis, const Vector& along, Block categories) {
    if (categories.size == 0) return axis.transform.unscaled(along(i));
    Index category = 0;
    const bool known = rows.block({i, 1}).columns(categories).row(0).maxCoeff(&category) > 0;
    return known ? static_cast<double>(category) + 0.7 * (random.uniform() - 0.5) : std::nan("");
  };
  std::vector<ScenePoint> points;
  for (Index i = 0; i < u.size(); ++i) {
    const double target = examples.targets(i);
    const double y = scene.oneInput ? heightOf(target, outcome, unlabelled)
                                    : place(i, scene.up, v, scene.plane.upCategories);
    points.push_back({{place(i, scene.across, u, scene.plane.acrossCategories), y}, target});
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
  const auto around = [](const SceneAxis& axis, Interval points) {
    return axis.categories.empty()
               ? points.padded(0.08)
               : Interval{-0.5, static_cast<double>(axis.categories.size()) - 0.5};
  };
  scene.home = {around(scene.across, scene.home.x),
                showsScores ? Interval{-1.5, 1.5} : around(scene.up, scene.home.y)};
}

/// Leaves the farthest hundredth at each end out of view, where it would squash the rest into a
/// corner.
void frameTheBulk(Scene& scene) {
  bool trimmed = false;
  for (const auto& [coordinate, range] :
       {std::pair(&Point::x, &scene.home.x), {&Point::y, &scene.home.y}}) {
    std::vector<double> values;
    values.reserve(std::size(scene.trainPoints));
    for (const ScenePoint& point : scene.trainPoints) values.push_back(point.position.*coordinate);
    std::sort(values.begin(), values.end());
    const Interval bulk{values[values.size() / 100],
                        values[values.size() - 1 - values.size() / 100]};
    const bool categorical =
        !(coordinate == &Point::x ? scene.across : scene.up).categories.empty();
    if (categorical || bulk.length() == 0 || 3 * bulk.length() > range->length()) continue;
    *range = bulk.padded(0.08);
    trimmed = true;
  }
  if (trimmed) scene.caveats.emplace_back("a few far points lie outside");
}

/// A few very large targets would leave the rest of a map in one colour, so the colours then cover
/// the middle nine tenths of the targets.
void colourTheBulk(Scene& scene) {
  std::vector<double> targets;
  for (const ScenePoint& point : scene.trainPoints) {
    if (point.labelled()) targets.push_back(point.target);
  }
  if (targets.empty()) return;
  std::sort(targets.begin(), targets.end());
  const std::size_t tail = targets.size() / 20;
  const Interval bulk{targets[tail], targets[targets.size() - 1 - tail]};
  if (bulk.length() == 0 || 3 * bulk.length() > scene.targets.length()) return;
  scene.targets = bulk;
  scene.caveats.emplace_back("extreme values share the colours at the ends of the scale");
}

/// If the test rows lie beyond the training rows, leaves room for a forecast past them all.
void frameForecast(Scene& scene, const PreparedData& data) {
  const Transform& transform = scene.across.transform;
  const Matrix train = data.train.inputs.columns({0, 1});
  const Matrix test = data.test.rows() > 0 ? data.test.inputs.columns({0, 1}) : train;
  if (data.test.rows() > 0 && test.minCoeff() < train.maxCoeff()) return;
  const Interval all{transform.unscaled(train.minCoeff()), transform.unscaled(test.maxCoeff())};
  scene.heldOut = {transform.unscaled(train.maxCoeff()), all.high};
  scene.home.x = {all.at(-0.02), all.at(1.15)};
}

double scaledValue(const SceneAxis& axis, double value) {
  if (axis.categories.empty()) return axis.transform.scaled(value);
  return std::clamp(std::round(value), 0.0, static_cast<double>(axis.categories.size()) - 1);
}

Vector scaledSteps(const SceneAxis& axis, Interval range, Index count) {
  return Vector::LinSpaced(count, range.low, range.high).unaryExpr([&](double value) {
    return scaledValue(axis, value);
  });
}

struct SceneKey {
  std::shared_ptr<const PreparedData> data;
  Slice slice;
  std::optional<Box> home;  ///< If it is absent, the scene is framed around the points.
  bool sharedUnits = false;
  bool picture = false;

  bool operator==(const SceneKey&) const = default;
};

struct SceneCache : StageCache<SceneKey, const Scene> {};

/// A map that keeps its shape is made about as high as a panel is, so that it fills one.
void heighten(Box& frame) {
  constexpr double kLeastHeightOverWidth = 0.85;
  const double lack = kLeastHeightOverWidth * frame.x.length() / frame.y.length() - 1;
  if (lack > 0) frame.y = frame.y.padded(lack / 2);
}

/// A scene with only its plane and its axes.
Scene sceneAlong(const Slice& slice, const PreparedData& data, const Execution& execution) {
  const Encoder& encoder = data.schema->encoder;
  const bool oneInput = encoder.isOneAxis();
  const bool sliced = !oneInput && data.inputs() > 2;
  const bool automatic = slice.kind == Slice::Kind::Automatic && sliced;
  Scene scene{.oneInput = oneInput, .slice = automatic ? automaticSlice(data, execution) : slice};
  const InputPair pair = scene.slice.inputs;
  if (!sliced) {
    scene.slice = InputPair();
    if (oneInput && data.inputs() > 1) scene.calendar = std::make_shared<CalendarAxis>(data);
    sliceAlong(scene, encoder, {});
  } else if (scene.slice.kind == Slice::Kind::Inputs && pair.across != pair.up &&
             std::max(pair.across, pair.up) < data.inputs()) {
    if (automatic) scene.caveats.emplace_back("these two columns matter most to a quick fit");
    sliceAlong(scene, encoder, pair);
  } else if (scene.slice.kind != Slice::Kind::Classes ||
             !sliceAlongClasses(scene, data, execution)) {
    scene.slice = Slice::Kind::Components;
    sliceAlongComponents(scene, data.train, execution);
  }
  if (scene.projector.size() == 0) {
    scene.projector.resize(data.inputs(), 2);
    scene.projector << scene.plane.across.transpose(), scene.plane.up.transpose();
  }
  return scene;
}

Scene makeScene(const SceneKey& key, const Execution& execution) {
  const PreparedData& data = *key.data;
  const Outcome& outcome = data.outcome();
  Scene scene = sceneAlong(key.slice, data, execution);
  if (scene.oneInput) scene.up.name = outcome.task == Task::Regression ? outcome.name : "score";
  if (scene.oneInput) scene.up.dates = outcome.dates;

  scene.trainPoints = project(scene, data.train, kMostPoints, outcome);
  scene.testPoints = project(scene, data.test, kMostPoints / 4, outcome);
  if (data.train.rows() > kMostPoints) {
    scene.caveats.push_back(formatCount(kMostPoints) + " of " + formatCount(data.train.rows()) +
                            " points shown");
  }
  frame(scene, outcome);
  if (!scene.oneInput && outcome.task == Task::Regression) colourTheBulk(scene);
  if (scene.oneInput && data.isSeries() && outcome.task == Task::Regression)
    frameForecast(scene, data);
  if (!scene.oneInput && data.inputs() > 2 && scene.slice.kind == Slice::Kind::Inputs)
    frameTheBulk(scene);
  const bool keepsShape = key.sharedUnits && !scene.oneInput && data.inputs() == 2;
  if (keepsShape) heighten(scene.home);
  scene.home = key.home.value_or(scene.home);
  scene.across.sharedUnits = scene.up.sharedUnits = keepsShape;
  scene.picture = key.picture && outcome.task == Task::Regression;
  if (scene.picture) scene.caveats.clear();
  return scene;
}

}  // namespace

std::shared_ptr<const Scene> sceneOf(const Setup& setup, Slice slice, Stages& stages,
                                     const Execution& execution) {
  const std::shared_ptr<const Sketch> sketch = setup.source.sketch();
  const std::optional<Box> home = sketch ? std::optional(sketch->frame()) : std::nullopt;
  const Dataset* table = setup.source.dataset().get();
  if (table != nullptr && table->picture) {
    const auto sideOf = [&](std::size_t input) {
      return Interval{-0.5, table->inputs[input].values[table->rows() - 1] + 0.5};
    };
    return stages.cache<SceneCache>().get(
        {setup.data, slice, Box{sideOf(0), sideOf(1)}, true, true}, makeScene, execution);
  }
  // A drawing does not know its units, but those of a generated set give it a frame that is nearly
  // square.
  const bool sharedUnits = home ? std::abs(std::log2(home->x.length() / home->y.length())) < 1
                                : setup.source.generator() != nullptr;
  return stages.cache<SceneCache>().get({setup.data, slice, home, sharedUnits}, makeScene,
                                        execution);
}

Matrix Scene::inputsAt(Point position) const {
  Plane single = plane;
  single.u = Vector::Constant(1, scaledValue(across, position.x));
  single.v = Vector::Constant(1, scaledValue(up, position.y));
  if (calendar) calendar->follow(single);
  return single.points();
}

Plane Scene::lattice(const Box& window, Index side) const {
  // A node costs as much to score as a dense row, so very wide data gets fewer.
  constexpr double kMostValues = 2e7;
  side = std::min(side,
                  nearestWhole(std::sqrt(kMostValues / static_cast<double>(plane.origin.size()))));
  Plane result = plane;
  result.u = scaledSteps(across, window.x, nodesPerSide() * side);
  result.v = oneInput ? Vector::Zero(1) : scaledSteps(up, window.y, side);
  if (calendar) calendar->follow(result);
  return result;
}

Point positionOf(RowPlace row, const Scene& scene, const PreparedData& data) {
  const std::vector<ScenePoint>& drawn = row.test ? scene.testPoints : scene.trainPoints;
  if (row.position < std::ssize(drawn)) return drawn[row.position].position;
  const Examples& part = data.partOf(row);
  const Examples alone{OwnedRows(part.inputs.block({row.position, 1})),
                       part.targets.segment(row.position, 1)};
  return project(scene, alone, 1, data.outcome())[0].position;
}

}  // namespace bochner
