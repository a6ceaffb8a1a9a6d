#include "core/analyses/anatomy.h"

#include <bit>
#include <numeric>

#include "core/features/grid_map.h"
#include "core/features/kernel_map.h"
#include "core/features/wave_map.h"
#include "core/kernels/laws.h"
#include "core/linalg/eigenpairs.h"
#include "core/linalg/symmetric.h"

namespace bochner {
namespace {

/// Reads the draws out of a map, whatever its form.
class DrawReader final : public MapVisitor {
 public:
  DrawReader(MapAnatomy& anatomy, const Matrix& points, const ConstMatrixRef& rows)
      : anatomy_(anatomy), points_(points), rows_(rows) {}

  void visit(const WaveMap& map, const Matrix& /*weights*/) override {
    constexpr double kTurn = 2 * std::numbers::pi;
    const Waves& waves = map.waves();
    for (const double frequency : waves.frequencies.row(0))
      anatomy_.frequencies.push_back(kTurn * frequency);
    const double phase = map.form() == WaveMap::Form::Shifted ? waves.phases(Eigen::last) : 0;
    anatomy_.last = {SingleDraw::Kind::Wave,
                     (kTurn * ((points_ * waves.frequencies.rightCols(1)).array() + phase)).cos()};
    anatomy_.last.wavelength = 1 / waves.frequencies.rightCols(1).norm();
  }

  void visit(const GridMap& map, const Matrix& /*weights*/) override {
    for (const RandomGrid& grid : map.grids())
      anatomy_.pitches.push_back(1 / grid.lattice().inversePitches[0]);
    RandomGrid grid(map.grids().back().lattice(), {});
    std::vector<std::int32_t> ofRows(rows_.rows());
    std::vector<std::int32_t> ofPoints(points_.rows());
    grid.occupy(BoxedRows(rows_), ofRows.data());
    grid.occupy(BoxedRows(points_), ofPoints.data());
    Vector counts = Vector::Zero(grid.occupiedCells());
    for (const std::int32_t cell : ofRows) ++counts(cell);
    anatomy_.last = {SingleDraw::Kind::Grid, counts(ofPoints), {ofPoints.begin(), ofPoints.end()}};
  }

  void visit(const KernelMap& map, const Matrix& /*weights*/) override {
    anatomy_.last = {SingleDraw::Kind::Landmark,
                     map.kernel()(points_, map.centres().bottomRows(1))};
  }

 private:
  MapAnatomy& anatomy_;
  const Matrix& points_;
  ConstMatrixRef rows_;
};

class Dissection {
 public:
  Dissection(const RunResult& run, const KernelView& view, const Execution& execution)
      : run_(run),
        scene_(*run.scene),
        kernel_{run.settings.kernel, run.settings.lengthScale.value()},
        execution_(execution.quiet()),
        anatomy_{view} {
    for (const MethodResult& result : run.methods) {
      if (result.method->family != nullptr && !result.refusal)
        anatomy_.maps.push_back(
            {result.method, affordableDraws(*result.method->family, run.settings.draws)});
    }
  }

  Anatomy finish() {
    switch (anatomy_.view.page) {
      case KernelView::Page::Shape:
        anatomy_.spectrum = spectralDensity(kernel_);
        anatomy_.pitchDensity = pitchDensity(kernel_);
        lookAroundProbe();
        break;
      case KernelView::Page::Draws:
        for (MapAnatomy& map : anatomy_.maps) map.draws = std::min(map.draws, anatomy_.view.draw);
        lookAroundProbe();
        break;
      case KernelView::Page::Matrices:
        compareMatrices();
        break;
      case KernelView::Page::Bounds:
        measureErrors();
    }
    return std::move(anatomy_);
  }

 private:
  Index affordableDraws(const Family& family, Index wanted) const {
    constexpr double kMostWork = 4e10;
    constexpr double kRowsScored = 20'000;
    const auto work = [&](Index draws) {
      const Forecast forecast = family.forecast(
          {kernel_, draws}, run_.data->train.sample(family.adaptive ? run_.data->train.rows() : 2));
      return (8 * forecast.drawing + kRowsScored * forecast.scoringRow).nominal();
    };
    Index draws = wanted;
    while (draws > 1 && work(draws) > kMostWork)
      draws = static_cast<Index>(std::bit_floor(static_cast<std::size_t>(draws - 1)));
    return draws;
  }

  /// Binning's map has only the cells of `rows`, which are all that their inner products need.
  DrawnFeatures draw(const Method& method, Index draws, const Matrix& rows,
                     std::uint32_t seedsOn = 0) const {
    const Family& family = *method.family;
    return family.draw({kernel_, draws, run_.settings.seed + seedsOn},
                       family.adaptive ? run_.data->train.inputs : rows, execution_);
  }

  void lookAroundProbe() {
    const Point wanted =
        anatomy_.view.probe.value_or(Point{scene_.home.x.at(0.5), scene_.home.y.at(0.5)});
    anatomy_.probe = {std::clamp(wanted.x, scene_.home.x.low, scene_.home.x.high),
                      std::clamp(wanted.y, scene_.home.y.low, scene_.home.y.high)};
    const Plane plane = scene_.lattice(scene_.home, Anatomy::kSide);
    const Matrix x = plane.origin + scene_.across.scaled(anatomy_.probe.x) * plane.across +
                     scene_.up.scaled(anatomy_.probe.y) * plane.up;
    anatomy_.offsets = Vector::LinSpaced(241, -4 * kernel_.lengthScale, 4 * kernel_.lengthScale);
    Matrix line = x.replicate(anatomy_.offsets.size(), 1);
    line.col(0) += anatomy_.offsets;
    anatomy_.profile = kernel_(line, x);
    anatomy_.around = KernelMap(kernel_, x).applyOnPlane(plane, Matrix::Ones(1, 1), execution_);
    const Vector atDouble = ScaledKernel{kernel_.shape, kernel_.lengthScale / 2}(line, x);
    // In many dimensions, the lattice's points would not fit in memory.
    const Matrix points =
        anatomy_.view.page == KernelView::Page::Draws && x.size() <= 2000 ? plane.points() : x;

    for (MapAnatomy& map : anatomy_.maps) {
      const DrawnFeatures drawn = draw(*map.method, map.draws, x);
      const Matrix z = featuresAt(drawn, x);
      map.profile = drawn.map->apply(line, z, execution_);
      map.around = drawn.map->applyOnPlane(plane, z, execution_);
      if (const auto variance = map.method->family->variance)
        map.deviations = (anatomy_.profile.binaryExpr(atDouble, variance).cwiseMax(0) /
                          static_cast<double>(map.draws))
                             .cwiseSqrt();
      DrawReader reader(map, points, run_.data->train.sample(std::ssize(scene_.trainPoints)));
      drawn.map->accept(reader, z);
    }
  }

  /// z(x), as a column.
  Matrix featuresAt(const DrawnFeatures& drawn, const Matrix& x) const {
    const auto dense = std::dynamic_pointer_cast<const DenseMap>(drawn.map);
    const Matrix one = Matrix::Ones(1, 1);
    return dense ? withDesign(dense, x).design->transposeTimes(one, execution_)
                 : drawn.design->transposeTimes(one, execution_);
  }

  Matrix sortedSample() {
    anatomy_.sampleRows = std::min(Anatomy::kSampleRows, run_.data->train.rows());
    std::vector<Index> order(anatomy_.sampleRows);
    std::iota(order.begin(), order.end(), 0);
    const auto place = [&](Index row) {
      const ScenePoint& point = scene_.trainPoints[row];
      return std::pair(
          run_.data->outcome().task == Task::Classification && point.labelled() ? point.target : -1,
          point.position.x);
    };
    std::sort(order.begin(), order.end(), [&](Index a, Index b) { return place(a) < place(b); });
    return run_.data->train.inputs(order, Eigen::all);
  }

  void compareMatrices() {
    const Matrix rows = sortedSample();
    anatomy_.gram = kernel_(rows, rows);
    anatomy_.eigenvalues = allEigenpairs(anatomy_.gram).values;
    for (MapAnatomy& map : anatomy_.maps) {
      map.gram = draw(*map.method, map.draws, rows).map->innerProducts(rows, execution_);
      mirror(map.gram, execution_);
      map.eigenvalues = allEigenpairs(map.gram).values;
    }
  }

  void measureErrors() {
    constexpr Index kLargestTraced = 1024;
    const Matrix rows = sortedSample();
    const Matrix exact = kernel_(rows, rows);
    const auto errorsOf = [&](const Method& method, Index draws, int seed,
                              std::vector<double>& sizes) {
      const Matrix estimate = draw(method, draws, rows, seed).map->innerProducts(rows, execution_);
      for (Index j = 0; j < rows.rows(); ++j) {
        for (Index i = j + 1; i < rows.rows(); ++i)
          sizes.push_back(std::abs(estimate(i, j) - exact(i, j)));
      }
    };
    for (MapAnatomy& map : anatomy_.maps) {
      for (int seed = 0; seed < CurveBasis::kDraws; ++seed)
        errorsOf(*map.method, map.draws, seed, map.errors);
      std::sort(map.errors.begin(), map.errors.end());
      const Index most = std::max(map.draws, affordableDraws(*map.method->family, kLargestTraced));
      for (Index draws = 1; draws <= most; draws *= 2) {
        CurvePoint& point = map.largestErrors.emplace_back(CurvePoint{draws});
        for (int seed = 0; seed < CurveBasis::kDraws; ++seed) {
          std::vector<double> sizes;
          errorsOf(*map.method, draws, seed, sizes);
          const double largest = *std::max_element(sizes.begin(), sizes.end());
          point.mean += largest / CurveBasis::kDraws;
          point.spread.include(largest);
        }
      }
    }
  }

  const RunResult& run_;
  const Scene& scene_;
  ScaledKernel kernel_;
  Execution execution_;
  Anatomy anatomy_;
};

}  // namespace

Anatomy dissect(const RunResult& run, const KernelView& view, const Execution& execution) {
  return Dissection(run, view, execution.during("Looking inside the features")).finish();
}

double hoeffdingBound(const Family& family, Index draws, double epsilon) {
  return 2 * std::exp(-2 * static_cast<double>(draws) *
                      std::pow(epsilon / family.termRange.value(), 2));
}

}  // namespace bochner
