#include "core/features/family_table.h"
#include "core/features/wave_map.h"

namespace bochner {
namespace {

/// Orthogonal random features. The kernel's spectrum is the same in every direction, so a
/// frequency's length is independent of its direction. Making the directions orthogonal within each
/// block of as many draws as there are inputs, by Gram–Schmidt, therefore leaves each frequency's
/// distribution unchanged.
DrawnFeatures drawOrthogonal(const DrawSettings& settings, const Rows& rows,
                             const Execution& execution) {
  Waves waves = drawWaves(settings, rows.cols(), execution);
  execution.quiet().forEachBlock({settings.draws, rows.cols()}, [&](Block draws, int) {
    auto block = columnsOf(waves.frequencies, draws);
    const RowVector lengths = block.colwise().stableNorm();
    for (Index j = 0; j < draws.size; ++j) {
      execution.checkStop();
      block.col(j) -= block.leftCols(j) * (block.leftCols(j).transpose() * block.col(j));
      block.col(j).stableNormalize();
    }
    block *= lengths.asDiagonal();
  });
  return WaveMap::drawn(WaveMap::Form::Pairs, std::move(waves), settings, rows);
}

}  // namespace

constinit const Family kOrthogonal{
    .id = "orthogonal",
    .name = "Orthogonal",
    .help =
        "Fourier features whose directions are at right angles within each block (Yu et al. 2016). "
        "Better with many inputs.",
    .drawName = "orthogonal frequency",
    .drawsName = "orthogonal frequencies",
    .requirement = "spectrum that is the same in every direction",
    .takes = [](const KernelShape& shape) { return shape.isotropic && shape.hasSpectrum(); },
    .drawMap = drawOrthogonal,
    .forecastMap = WaveMap::forecast<WaveMap::Form::Pairs>,
    .learns = true,
};

}  // namespace bochner
