#include "core/features/family_table.h"
#include "core/features/wave_map.h"

namespace bochner {
namespace {

bool hasSpectrum(const Kernel& kernel) {
  return kernel.frequency != nullptr;
}

template <WaveMap::Form Form>
DrawnFeatures draw(const DrawSettings& settings, const ConstMatrixRef& rows,
                   const Execution& execution) {
  Waves waves = drawWaves(settings, rows.cols(), execution);
  // Beyond 2⁵² turns a double has no fraction left.
  const double typicalTurns = rows.topRows(std::min<Index>(rows.rows(), 8)).cwiseAbs().maxCoeff() /
                              settings.kernel.lengthScale;
  DrawnFeatures drawn = withDesign(std::make_shared<WaveMap>(Form, std::move(waves)), rows);
  if (typicalTurns > 0x1p46) drawn.warnings.emplace_back("phases are lost to rounding: raise ℓ");
  return drawn;
}

template <WaveMap::Form Form>
double memory(const ProblemSize& size) {
  return WaveMap::trainingMemory(Form, size);
}

}  // namespace

constinit const Family kFourier{
    .id = "fourier",
    .name = "Fourier",
    .help = "A cosine and a sine for each random frequency. Best for smooth problems.",
    .drawName = "frequency",
    .drawsName = "frequencies",
    .requirement = "spectrum to draw from",
    .supports = hasSpectrum,
    .draw = draw<WaveMap::Form::Pairs>,
    .variance = [](double k, double kAtDouble) { return (1 + kAtDouble) / 2 - k * k; },
    .memory = memory<WaveMap::Form::Pairs>,
};

constinit const Family kFourierPhase{
    .id = "fourier-phase",
    .name = "Fourier (phase)",
    .help = "One cosine with a random phase for each frequency, as in scikit-learn's RBFSampler.",
    .drawName = "shifted cosine",
    .drawsName = "shifted cosines",
    .requirement = "spectrum to draw from",
    .supports = hasSpectrum,
    .draw = draw<WaveMap::Form::Shifted>,
    .variance = [](double k, double kAtDouble) { return 1 + kAtDouble / 2 - k * k; },
    .memory = memory<WaveMap::Form::Shifted>,
};

}  // namespace bochner
