#include "core/features/fourier.h"

#include "core/features/family_table.h"
#include "core/features/wave_map.h"

namespace bochner {

Matrix fourierFeatures(const Matrix& x, const Matrix& omega) {
  const Index draws = omega.cols();
  Matrix z(x.rows(), 2 * draws);
  for (Index j = 0; j < draws; ++j) {
    const Eigen::ArrayXd angles = x * omega.col(j);
    z.col(2 * j) = angles.cos();
    z.col(2 * j + 1) = angles.sin();
  }
  return z / std::sqrt(draws);
}

namespace {

template <WaveMap::Form Form>
DrawnFeatures drawIndependent(const DrawSettings& settings, const Rows& rows,
                              const Execution& execution) {
  return WaveMap::drawn(Form, drawWaves(settings, rows.cols(), execution), settings, rows);
}

}  // namespace

constinit const Family kFourier{
    .id = "fourier",
    .name = "Fourier",
    .help = "A cosine and a sine for each random frequency. Best for smooth problems.",
    .drawName = "frequency",
    .drawsName = "frequencies",
    .requirement = "spectrum to draw from",
    .takes = hasSpectrum,
    .drawMap = drawIndependent<WaveMap::Form::Pairs>,
    .variance = [](double k, double kAtDouble) { return (1 + kAtDouble) / 2 - k * k; },
    .drawEstimateRange = 2,
    .forecastMap = WaveMap::forecast<WaveMap::Form::Pairs>,
    .learns = true,
};

constinit const Family kFourierPhase{
    .id = "fourier-phase",
    .name = "Fourier (phase)",
    .help = "One cosine with a random phase for each frequency, as in scikit-learn's RBFSampler.",
    .drawName = "shifted cosine",
    .drawsName = "shifted cosines",
    .requirement = "spectrum to draw from",
    .takes = hasSpectrum,
    .drawMap = drawIndependent<WaveMap::Form::Shifted>,
    .variance = [](double k, double kAtDouble) { return 1 + kAtDouble / 2 - k * k; },
    .drawEstimateRange = 4,
    .forecastMap = WaveMap::forecast<WaveMap::Form::Shifted>,
    .learns = true,
};

}  // namespace bochner
