#include "core/features/wave_map.h"

#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/linalg/blas.h"
#include "core/linalg/simd.h"

namespace bochner {

Waves drawWaves(const DrawSettings& settings, Index inputs, const Execution& execution) {
  Waves waves{Matrix(inputs, settings.draws), RowVector(settings.draws)};
  const Index drawsPerBlock = std::max<Index>(512 / inputs, 1);
  execution.quiet().forEachBlock({settings.draws, drawsPerBlock}, [&](Block draws, int) {
    std::vector<double> uniforms(inputs);
    for (Index j = draws.begin; j < draws.end(); ++j) {
      RandomStream random(Purpose::Frequency, settings.seed, j);
      waves.phases(j) = random.uniform();
      const double shared = random.uniform();
      for (double& u : uniforms) u = random.uniform();
      auto omega = waves.frequencies.col(j);
      settings.kernel.shape->frequency(uniforms, shared, {omega.data(), uniforms.size()});
      omega /= 2 * std::numbers::pi * settings.kernel.lengthScale;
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

/// Lays `out` out in the given form, with this map's amplitude and, if it is Shifted, its phases.
template <class Real>
void WaveMap::makeWaves(const ConstRefOf<Real>& rows, Block draws, Form form,
                        RefOf<Real> out) const {
  RefOf<Real> phases = form == Form::Pairs ? RefOf<Real>(alternateColumns(out, 0)) : out;
  const MatrixOf<Real> frequencies = columnsOf(waves_.frequencies, draws).template cast<Real>();
  const bool shifted = form_ == Form::Shifted;
  if (shifted) phases.rowwise() = columnsOf(waves_.phases, draws).template cast<Real>();
  blas::multiply(blas::Product::AB, rows, frequencies, phases, Real{1}, Real(shifted ? 1 : 0));
  simd::waves(simd::viewOf(phases), form == Form::Pairs ? out.col(1).data() : nullptr,
              static_cast<Real>(amplitude_));
}

void WaveMap::features(const ConstMatrixRef& rows, Index firstColumn, MatrixRef out) const {
  makeWaves<double>(rows, drawsOf({firstColumn, out.cols()}), form_, out);
}

void WaveMap::narrowFeatures(const ConstMatrixRef& rows, Index firstColumn,
                             RefOf<float> out) const {
  // A float phase is off by about 1e-7 of its largest term; heavy tails make some too large.
  constexpr double kMostTurns = 64;
  const MatrixOf<float> narrowRows = rows.cast<float>();
  const RowVector reach = narrowRows.cwiseAbs().colwise().maxCoeff().cast<double>();
  const Partition panels{out.cols(), 128};
  for (Index p = 0; p < panels.count(); ++p) {
    const Block columns{firstColumn + panels[p].begin, panels[p].size};
    const Block draws = drawsOf(columns);
    if (((reach * columnsOf(waves_.frequencies, draws).cwiseAbs()).array() < kMostTurns).all()) {
      makeWaves<float>(narrowRows, draws, form_, columnsOf(out, panels[p]));
    } else {
      DenseMap::narrowFeatures(rows, columns.begin, columnsOf(out, panels[p]));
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
  const Partition panels{waves_.frequencies.cols(), 128};
  for (Index p = 0; p < panels.count(); ++p) {
    const Block draws = panels[p];
    Matrix a(across.rows(), 2 * draws.size);
    makeWaves<double>(across, draws, Form::Pairs, a);
    Matrix b(up.rows(), 2 * draws.size);
    auto cosB = alternateColumns<double>(b, 0);
    blas::multiply(blas::Product::AB, up, columnsOf(waves_.frequencies, draws), cosB);
    simd::waves(simd::viewOf(cosB), b.col(1).data(), 1.0);

    execution.quiet().forEach(weights.cols(), [&](Index output, int) {
      Matrix weighted(a.rows(), a.cols());
      for (Index j = 0; j < draws.size; ++j) {
        const Index column = columnsPerDraw() * (draws.begin + j);
        const double c = weights(column, output);
        const double s = form_ == Form::Pairs ? weights(column + 1, output) : 0;
        weighted.col(2 * j) = c * a.col(2 * j) + s * a.col(2 * j + 1);
        weighted.col(2 * j + 1) = s * a.col(2 * j) - c * a.col(2 * j + 1);
      }
      Eigen::Map<Matrix> lattice(scores.col(output).data(), a.rows(), b.rows());
      blas::multiply(blas::Product::ABt, weighted, b, lattice, 1.0, 1.0);
    });
  }
  return scores;
}

double WaveMap::trainingMemory(Form form, const ProblemSize& size) {
  return sizeof(double) * size.draws * (size.inputs + 1) +
         denseTrainingMemory(size, (form == Form::Pairs ? 2 : 1) * size.draws);
}

}  // namespace bochner
