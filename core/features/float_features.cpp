#include "core/features/float_features.h"

#include "core/linalg/blas.h"
#include "core/linalg/wave_pass.h"

namespace bochner {
namespace {

Partition featurePanels(const DenseMap& map) {
  return {map.columns(), map.prefersWideTiles() ? 1024 : 128};
}

/// With more operations than this for each wave, BLAS finds the phases sooner than a WavePass does.
constexpr double kMostOperationsToWrite = 300;

}  // namespace

FloatFeatures::FloatFeatures(const DenseMap& map, const Rows& rows, const Execution& execution)
    : map_(map),
      rows_(rows),
      pass_(map.wavePass(rows, execution.quiet())),
      passWrites_(pass_ && WavePass::operationsPerWave(rows.dense()) < kMostOperationsToWrite) {}

void FloatFeatures::write(Block rows, RefOf<float> out, const Execution& execution) const {
  if (passWrites_) return pass_->write(rows, out);
  const Partition panels = featurePanels(map_);
  MatrixOf<float> tile(rows.size, panels[0].size);
  for (Index p = 0; p < panels.count(); ++p) {
    execution.checkStop();
    auto z = tile.leftCols(panels[p].size);
    map_.floatFeatures(rows_.block(rows), panels[p].begin, z);
    rowsOf(out, panels[p]) = z.transpose();
  }
}

Matrix FloatFeatures::sketch(Block rows, Index groupRows, const MatrixOf<float>& signsAndTargets,
                             RefOf<float> out) const {
  if (pass_) return pass_->sketch(rows, groupRows, signsAndTargets, out);
  const Vector signs = signsAndTargets.col(0).cast<double>();
  const Matrix targets = signsAndTargets.rightCols(signsAndTargets.cols() - 1).cast<double>();
  const Partition groups{rows.size, groupRows};
  const Partition panels = featurePanels(map_);
  Matrix rightSide(map_.columns(), targets.cols());
  Matrix tile(rows.size, panels[0].size);
  for (Index p = 0; p < panels.count(); ++p) {
    auto z = tile.leftCols(panels[p].size);
    map_.features(rows_.block(rows), panels[p].begin, z);
    blas::multiply(blas::Product::AtB, z, targets, rowsOf(rightSide, panels[p]));
    z.array().colwise() *= signs.array();
    for (Index g = 0; g < groups.count(); ++g)
      rowsOf(out, panels[p]).col(g) = rowsOf(z, groups[g]).colwise().sum().cast<float>();
  }
  return rightSide;
}

}  // namespace bochner
