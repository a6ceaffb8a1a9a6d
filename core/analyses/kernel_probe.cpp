#include "core/analyses/kernel_probe.h"

#include <numbers>

#include "core/features/dense_map.h"
#include "core/features/grid_map.h"
#include "core/features/kernel_map.h"
#include "core/features/neuron_map.h"
#include "core/features/product_map.h"
#include "core/features/random_grid.h"
#include "core/features/sum_map.h"
#include "core/features/wave_map.h"
#include "core/kernels/kernel_table.h"
#include "core/kernels/laws.h"

namespace bochner {
namespace {

/// Reads the draws out of a map, whatever its form.
class DrawReader final : public MapVisitor {
 public:
  DrawReader(ProbedMap& probed, const Matrix& points, const Rows& rows)
      : probed_(probed), points_(points), rows_(rows) {}

  void visit(const WaveMap& map, const Matrix& /*weights*/) override {
    constexpr double kTurn = 2 * std::numbers::pi;
    const Waves& waves = map.waves();
    for (const double frequency : waves.frequencies.row(0))
      probed_.frequencies.push_back(kTurn * frequency);
    const double phase = map.form() == WaveMap::Form::Shifted ? waves.phases(Eigen::last) : 0;
    probed_.last = {SingleDraw::Kind::Wave,
                    (kTurn * ((points_ * waves.frequencies.rightCols(1)).array() + phase)).cos()};
    probed_.last.wavelength = 1 / waves.frequencies.rightCols(1).norm();
  }

  void visit(const GridMap& map, const Matrix& /*weights*/) override {
    for (const RandomGrid& grid : map.grids())
      probed_.pitches.push_back(1 / grid.lattice().inversePitches[0]);
    RandomGrid grid(map.grids().back().lattice(), {});
    std::vector<std::int32_t> ofRows(rows_.rows());
    std::vector<std::int32_t> ofPoints(points_.rows());
    grid.occupy(BoxedRows(rows_), ofRows.data());
    grid.occupy(BoxedRows(points_), ofPoints.data());
    Vector counts = Vector::Zero(grid.occupiedCells());
    for (const std::int32_t cell : ofRows) ++counts(cell);
    probed_.last = {SingleDraw::Kind::Grid, counts(ofPoints), {ofPoints.begin(), ofPoints.end()}};
  }

  void visit(const KernelMap& map, const Matrix& /*weights*/) override {
    probed_.last = {SingleDraw::Kind::Landmark,
                    map.kernel()(points_, map.centres().block({map.columns() - 1, 1}))};
  }

  void visit(const NeuronMap& map, const Matrix& /*weights*/) override {
    const Vector sums =
        (points_ * map.directions().rightCols(1)).array() + map.biases()(Eigen::last);
    probed_.last = {SingleDraw::Kind::Neuron,
                    sums.cwiseMax(0) / std::max(sums.cwiseAbs().maxCoeff(), 1e-300)};
  }

  void visit(const ProductMap& map, const Matrix& /*weights*/) override {
    const Vector values =
        map.apply(points_, Vector::Unit(map.columns(), map.columns() - 1), Execution());
    probed_.last = {SingleDraw::Kind::Product,
                    values / std::max(values.cwiseAbs().maxCoeff(), 1e-300)};
  }

  void visit(const SumParts& sum, const Matrix& weights) override {
    probed_.last = {SingleDraw::Kind::Neuron, Vector::Zero(points_.rows())};
    if (sum.drawn) sum.drawn->accept(*this, sum.onDrawn(weights));
  }

 private:
  ProbedMap& probed_;
  const Matrix& points_;
  Rows rows_;
};

/// Four lengths of its widest term, but no more than four of any period.
double reachOf(const Kernel& kernel) {
  double widest = 0;
  double period = INFINITY;
  for (const KernelTerm& term : kernel.terms()) {
    period = std::min(period, term.period().value_or(INFINITY));
    widest = std::max(widest, !term.shape->lengthHasUnits ? period / 2 : term.lengthScale);
  }
  return 4 * std::min(widest, period);
}

/// z(x), as a column.
Matrix featuresAt(const DrawnFeatures& drawn, const Matrix& x, const Execution& execution) {
  const auto dense = std::dynamic_pointer_cast<const DenseMap>(drawn.map);
  const Matrix one = Matrix::Ones(1, 1);
  return dense ? withDesign(dense, x).design->transposeTimes(one, execution)
               : drawn.design->transposeTimes(one, execution);
}

}  // namespace

KernelProbe probeKernel(const ProbeRequest& request, Stages& stages, const Execution& execution) {
  constexpr Index kMostInputsForSingleDraws = 2000;  // The lattice's points must fit in memory.
  KernelProbe found(request, stages, execution);
  const Execution working = found.working(execution);
  const Kernel kernel = found.settings.scaledKernel();
  const Scene& scene = *found.scene;
  found.singleDraws = request.lastDraw.has_value();
  if (!found.singleDraws) {
    found.spectrum = spectralDensity(kernel);
    found.pitchDensity = pitchDensity(kernel);
  }

  const Point wanted = request.probe.value_or(Point{scene.home.x.at(0.5), scene.home.y.at(0.5)});
  found.probe = {std::clamp(wanted.x, scene.home.x.low, scene.home.x.high),
                 std::clamp(wanted.y, scene.home.y.low, scene.home.y.high)};
  const Plane plane = scene.lattice(scene.home, KernelProbe::kSide);
  const Matrix x = scene.inputsAt(found.probe);

  found.frame = request.frame;
  const double reach = request.frame ? 4 * *request.frame : reachOf(kernel);
  found.offsets = Vector::LinSpaced(241, -reach, reach);
  Matrix line = x.replicate(found.offsets.size(), 1);
  line.col(0) += found.offsets;
  found.profile = kernel(line, x);
  for (Index k = found.offsets.size() / 2;
       kernel.separable() && !kernel.hasPitches() && k + 1 < found.offsets.size(); ++k)
    found.signedPitchCurve.push_back(
        {found.offsets(k),
         found.offsets(k) * (found.profile(k + 1) - 2 * found.profile(k) + found.profile(k - 1)) /
             std::pow(found.offsets(1) - found.offsets(0), 2)});
  found.around = KernelMap(kernel, x).applyOnLattice(plane, Matrix::Ones(1, 1), working);
  const EstimateVariance variance(kernel, line, x);
  const Matrix points =
      found.singleDraws && x.size() <= kMostInputsForSingleDraws ? plane.points() : x;

  for (const InspectedMap& inspected :
       found.inspectedMaps(request.lastDraw.value_or(found.settings.draws))) {
    ProbedMap& map = found.maps.emplace_back(ProbedMap{inspected});
    const DrawnFeatures drawn = found.draw(*map.method, map.draws, x, working);
    const Matrix z = featuresAt(drawn, x, working);
    map.profile = drawn.map->apply(line, z, working);
    map.around = drawn.map->applyOnLattice(plane, z, working);
    if (const Family& family = *map.method->family; family.variance != nullptr)
      map.deviations = variance.of(family, map.draws).cwiseSqrt();
    DrawReader reader(map, points, found.data->train.sample(std::ssize(scene.trainPoints)));
    drawn.map->accept(reader, z);
  }
  return found;
}

}  // namespace bochner
