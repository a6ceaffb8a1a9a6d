#include "core/features/wave_map.h"

#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/linalg/blas.h"
#include "core/linalg/simd.h"
#include "core/linalg/wave_pass.h"

namespace bochner {

namespace {

constexpr double kFlopsPerSineAndCosine = 80;

/// Whether WavePass suits these rows. It reads all the frequencies again for every few rows, so the
/// rows must be dense and not too wide. It also packs the rows first, which few draws do not repay.
bool canFuse(const Rows& rows, Index draws) {
  constexpr Index kMostInputs = 2000;
  return !rows.isSparse() && rows.cols() <= kMostInputs && draws >= simd::WaveTile::kChunk;
}

}  // namespace

Waves drawWaves(const DrawSettings& settings, Index inputs, const Execution& execution,
                const UniformSource& source) {
  Waves waves{largeMatrix(inputs, settings.draws), RowVector(settings.draws)};
  const Index drawsPerBlock = std::max<Index>(512 / inputs, 1);
  std::vector<Matrix> scratch(execution.threads());
  execution.quiet().forEachBlock({settings.draws, drawsPerBlock}, [&](Block draws, int worker) {
    Matrix& uniforms = scratch[worker];
    uniforms.resize(inputs + 2, draws.size);
    for (Index j = 0; j < draws.size; ++j) {
      RandomStream random(Purpose::Frequency, settings.seed, draws.begin + j);
      for (double& u : uniforms.col(j)) u = random.uniform();
    }
    if (source) source(draws, uniforms);
    for (Index j = draws.begin; j < draws.end(); ++j) {
      const std::span<const double> u(uniforms.col(j - draws.begin).data(), uniforms.rows());
      waves.phases(j) = u[0];
      settings.kernel.terms()[settings.termOf(j)].drawFrequencyInTurns(
          u.subspan(2), u[1], {waves.frequencies.col(j).data(), u.size() - 2});
    }
  });
  return waves;
}

WaveMap::WaveMap(Form form, Waves waves)
    : form_(form),
      waves_(std::move(waves)),
      amplitude_(std::sqrt(2 / static_cast<double>(columnsPerDraw() * waves_.frequencies.cols()))) {
}

Block WaveMap::drawsOf(Block columns) const {
  return {columns.begin / columnsPerDraw(), columns.size / columnsPerDraw()};
}

/// Writes the features of `rows` for the given draws to `out`, in the layout of `form`, which need
/// not be the map's own. They have this map's amplitude and, if the map is Shifted, its phases.
template <class Real, class Inputs>
void WaveMap::makeWaves(const Inputs& rows, Block draws, Form form, RefOf<Real> out) const {
  RefOf<Real> phases = form == Form::Pairs ? RefOf<Real>(alternateColumns(out, 0)) : out;
  const ConstRefOf<Real> frequencies = columnsOf(waves_.frequencies, draws).template cast<Real>();
  const Real shifts = form_ == Form::Shifted ? 1 : 0;
  if (shifts != 0) phases.rowwise() = columnsOf(waves_.phases, draws).template cast<Real>();
  if constexpr (std::is_same_v<Inputs, Rows>) {
    rows.multiply(frequencies, phases, 1, shifts);
  } else {
    blas::multiply(blas::Product::AB, rows, frequencies, phases, Real{1}, shifts);
  }
  simd::waves(simd::viewOf(phases), form == Form::Pairs ? out.col(1).data() : nullptr,
              static_cast<Real>(amplitude_));
}

void WaveMap::features(const Rows& rows, Index firstColumn, MatrixRef out) const {
  makeWaves<double>(rows, drawsOf({firstColumn, out.cols()}), form_, out);
}

void WaveMap::floatFeatures(const Rows& rows, Index firstColumn, RefOf<float> out) const {
  if (rows.isSparse()) return DenseMap::floatFeatures(rows, firstColumn, out);
  // A phase in single precision is off by about 1e-7 of its largest term. A heavy-tailed spectrum
  // gives some frequencies too large for that, and their panels are computed in double.
  constexpr double kMostTurns = 64;
  const MatrixOf<float> narrowRows = rows.dense().cast<float>();
  const RowVector reach = narrowRows.cwiseAbs().colwise().maxCoeff().cast<double>();
  const Partition panels{out.cols(), 128};
  for (Index p = 0; p < panels.count(); ++p) {
    const Block columns{firstColumn + panels[p].begin, panels[p].size};
    const Block draws = drawsOf(columns);
    if (((reach * columnsOf(waves_.frequencies, draws).cwiseAbs()).array() < kMostTurns).all()) {
      makeWaves<float>(narrowRows, draws, form_, columnsOf(out, panels[p]));
    } else {
      DenseMap::floatFeatures(rows, columns.begin, columnsOf(out, panels[p]));
    }
  }
}

// On a lattice each phase is Aᵢ + Bⱼ, and
//   c·cos(A + B) + s·sin(A + B) = (c·cos A + s·sin A)·cos B + (s·cos A − c·sin A)·sin B,
// so the scores are one matrix product, with sines taken only along the two edges.
Matrix WaveMap::applyOnPlane(const Plane& plane, const Matrix& weights,
                             const Execution& execution) const {
  const Matrix across = plane.acrossParts();
  const Matrix up = plane.upParts();
  Matrix scores = Matrix::Zero(plane.size(), weights.cols());
  const Partition panels{waves_.frequencies.cols(), 256};
  for (Index p = 0; p < panels.count(); ++p) {
    const Block draws = panels[p];
    Matrix a(across.rows(), 2 * draws.size);
    Matrix b(up.rows(), 2 * draws.size);
    execution.quiet().forEach(2, [&](Index edge, int) {
      if (edge == 0) return makeWaves<double>(across, draws, Form::Pairs, a);
      auto cosB = alternateColumns<double>(b, 0);
      blas::multiply(blas::Product::AB, up, columnsOf(waves_.frequencies, draws), cosB);
      simd::waves(simd::viewOf(cosB), b.col(1).data(), 1.0);
    });

    // Two halves of the lattice for each output, so that one output keeps two threads busy.
    const Partition halves{a.rows(), (a.rows() + 1) / 2};
    execution.quiet().forEach(halves.count() * weights.cols(), [&](Index task, int) {
      const Index output = task / halves.count();
      const Block half = halves[task % halves.count()];
      const auto part = rowsOf(a, half);
      Matrix weighted(half.size, a.cols());
      for (Index j = 0; j < draws.size; ++j) {
        const Index column = columnsPerDraw() * (draws.begin + j);
        const double c = weights(column, output);
        const double s = form_ == Form::Pairs ? weights(column + 1, output) : 0;
        weighted.col(2 * j) = c * part.col(2 * j) + s * part.col(2 * j + 1);
        weighted.col(2 * j + 1) = s * part.col(2 * j) - c * part.col(2 * j + 1);
      }
      Eigen::Map<Matrix> lattice(scores.col(output).data(), a.rows(), b.rows());
      blas::multiply(blas::Product::ABt, weighted, b, rowsOf(lattice, half), 1.0, 1.0);
    });
  }
  return scores;
}

/// A change of category alters only two of a block's one-hot inputs, so no more than two count.
double WaveMap::rescoringCostShare(double changed) const {
  const auto flopsPerWave = [](double inputs) { return 2 * inputs + kFlopsPerSineAndCosine; };
  return flopsPerWave(std::min(changed, 2.0)) /
         flopsPerWave(static_cast<double>(waves_.frequencies.rows()));
}

Index WaveMap::rowsPerRescorer() const {
  return rowsInCache(waves_.frequencies.cols());
}

namespace {

/// to = from + frequencies · changes, where an input that did not change costs nothing.
void shiftPhases(const double* from, const Matrix& frequencies, const auto& changes, double* to) {
  for (Index m = 0; m < changes.size(); ++m) {
    if (const double change = changes(m); change != 0)
      simd::addMultiple(std::exchange(from, to), change, frequencies.col(m).data(),
                        frequencies.rows(), to);
  }
  if (from != to) std::copy_n(from, frequencies.rows(), to);
}

}  // namespace

// The rows' phases are computed once. Changing an input then adds frequency × change to each phase,
// and the unchanged inputs cost nothing.
FeatureMap::Rescorer WaveMap::rescorerOf(const Rows& rows, const Matrix& weights,
                                         const Execution& /*execution*/) const {
  // Each row's phases are a column of this matrix, so that they are contiguous.
  const Index draws = waves_.frequencies.cols();
  Matrix phases = Matrix::Zero(draws, rows.rows());
  Matrix factors = weights;  // The weights of the cosines, and then those of any sines.
  if (form_ == Form::Shifted) {
    phases.colwise() = waves_.phases.transpose();
  } else if (weights.cols() == 1) {
    // c·cos A + s·sin A = √(c² + s²)·cos(A − atan2(s, c)), which needs no sines.
    factors.resize(draws, 1);
    for (Index j = 0; j < draws; ++j) {
      factors(j) = std::hypot(weights(2 * j), weights(2 * j + 1));
      phases(j, 0) = -std::atan2(weights(2 * j + 1), weights(2 * j)) / (2 * std::numbers::pi);
    }
    phases.rightCols(rows.rows() - 1).colwise() = phases.col(0);
  } else {
    factors << weights(Eigen::seq(0, Eigen::last, 2), Eigen::all),
        weights(Eigen::seq(1, Eigen::last, 2), Eigen::all);
  }
  phases += rows.times(waves_.frequencies).transpose();

  // For one output, a few rows are scored at a time, while their features are in the L1 cache. For
  // several outputs, all the rows go into one matrix product.
  Matrix z(factors.rows(), factors.cols() == 1 ? 12 : rows.rows());
  return [this, draws, phases = std::move(phases), factors = std::move(factors),
          z](const Change& change) mutable {
    const Matrix frequencies = rowsOf(waves_.frequencies, change.inputs).transpose();
    Matrix scores(change.chosen.size(), factors.cols());
    const Partition parts{scores.rows(), z.cols()};
    for (Index p = 0; p < parts.count(); ++p) {
      const Block part = parts[p];
      for (Index i = part.begin; i < part.end(); ++i) {
        shiftPhases(&phases(0, change.chosen[i]), frequencies,
                    change.after.row(i) - change.before.row(i), &z(0, i - part.begin));
      }
      simd::waves(simd::viewOf(z.topLeftCorner(draws, part.size)),
                  z.rows() > draws ? &z(draws, 0) : nullptr, amplitude_);
      blas::multiply(blas::Product::AtB, z.leftCols(part.size), factors, rowsOf(scores, part));
    }
    return scores;
  };
}

/// Whether the typical phase is small enough for single precision, in which a phase is off by about
/// 1e-7 of its size. A few large phases from a heavy-tailed spectrum do no harm.
bool WaveMap::phasesFitFloats(const Rows& rows) const {
  constexpr double kMostTurns = 150;
  const RowVector meanSquares = rows.first(256).dense().array().square().colwise().mean();
  return (meanSquares * waves_.frequencies.cwiseAbs2()).mean() < kMostTurns * kMostTurns;
}

std::shared_ptr<const WavePass> WaveMap::wavePass(const Rows& rows,
                                                  const Execution& execution) const {
  if (!canFuse(rows, waves_.frequencies.cols()) || !phasesFitFloats(rows)) return nullptr;
  const auto pass = std::make_shared<const WavePass>(
      rows.dense(), waves_.frequencies, form_ == Form::Shifted ? waves_.phases : RowVector(),
      amplitude_, execution);
  // One outlying row can have phases that are far larger than the typical one.
  constexpr double kMostTurns = 3000;
  const double farthest = (pass->reach().cwiseAbs2() * waves_.frequencies.cwiseAbs2()).mean();
  return farthest < kMostTurns * kMostTurns ? pass : nullptr;
}

DesignCosts WaveMap::costs(const Rows& rows) const {
  const Index draws = waves_.frequencies.cols();
  DesignCosts costs = forecastOf(form_, draws, rows).design;
  if (canFuse(rows, draws) && !phasesFitFloats(rows)) costs.product = 2 * costs.making;
  return costs;
}

Forecast WaveMap::forecastOf(Form form, Index draws, const Rows& rows) {
  // The fused pass works in single precision, yet each of its operations costs nearly as much as
  // one of BLAS's in double.
  constexpr double kFlopsPerFusedOperation = 0.8;
  const auto inputs = static_cast<double>(rows.cols());
  const auto count = static_cast<double>(draws);
  const double perDraw = form == Form::Pairs ? 2 : 1;
  const double waves = static_cast<double>(rows.rows()) * count;
  const double flopsPerWave = flopsPerProjection(rows) + kFlopsPerSineAndCosine;
  DesignCosts design = denseCosts(rows.rows(), perDraw * count, flopsPerWave / perDraw);
  if (canFuse(rows, draws)) {
    const double operations = WavePass::operationsPerWave(rows.dense());
    design.product = {waves * kFlopsPerFusedOperation * operations};
    design.furtherOutput = {waves * kFlopsPerFusedOperation * WavePass::kOperationsPerOutput};
    design.productBytes = 2 * design.rows * operations;
  }
  return {design,
          {kFlopsPerQuantile * count * inputs},
          {count * flopsPerWave},
          sizeof(double) * count * (inputs + 1)};
}

DrawnFeatures WaveMap::drawn(Form form, Waves waves, const DrawSettings& settings,
                             const Rows& rows) {
  for (Index j = 0; j < waves.frequencies.cols(); ++j) {
    if (const auto& directions = settings.kernel.terms()[settings.termOf(j)].directions)
      waves.frequencies.col(j) = directions->frequencyOnInputs(waves.frequencies.col(j));
  }
  DrawnFeatures features = withDesign(std::make_shared<WaveMap>(form, std::move(waves)), rows);
  // Beyond 2⁵² turns a double has no fraction left.
  const double typicalTurns =
      rows.first(8).dense().cwiseAbs().maxCoeff() / settings.kernel.finestLength();
  if (typicalTurns > 0x1p46) features.warnings.emplace_back("phases are lost to rounding: raise ℓ");
  return features;
}

}  // namespace bochner
