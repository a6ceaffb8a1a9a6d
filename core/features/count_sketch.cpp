#include "core/features/count_sketch.h"

#include <mutex>

#include "core/base/random.h"
#include "core/linalg/rounded_gram.h"

namespace bochner {

NormalEquations countSketch(const FloatFeatures& features, const Matrix& targets, Index groupRows,
                            const Execution& execution) {
  const DenseMap& map = features.map();
  const Rows& rows = features.rows();
  const Partition groups{rows.rows(), groupRows};
  // Targets may lie outside a float's range.
  const double unit = std::max(targets.cwiseAbs().maxCoeff(), std::numeric_limits<double>::min());
  Matrix rightSide = Matrix::Zero(map.columns(), targets.cols());
  std::mutex lock;

  const auto sketchGroups = [&](Block some, RefOf<float> out) {
    const Index first = groups[some.begin].begin;
    const Block taken{first, groups[some.end() - 1].end() - first};
    MatrixOf<float> signsAndTargets(taken.size, 1 + targets.cols());
    RandomStream random(Purpose::Probe, 0, some.begin);
    for (float& sign : signsAndTargets.col(0)) sign = random.uniform() < 0.5 ? -1 : 1;
    signsAndTargets.rightCols(targets.cols()) = (rowsOf(targets, taken) / unit).cast<float>();
    const Matrix product = features.sketch(taken, groupRows, signsAndTargets, out);
    const std::scoped_lock turn(lock);
    rightSide += product;
  };
  // Take about a hundredth of a second's work at a time, so that a stop is noticed promptly. Sums
  // in single precision should also be kept short.
  const Work perGroup = map.costs(rows.first(groupRows)).product;
  const auto groupsAtOnce = static_cast<Index>(
      std::clamp(3e8 / perGroup.nominal(), 1.0, 1 + 1024.0 / static_cast<double>(groupRows)));
  const auto makeRows = [&](Block block, RefOf<float> out) {
    const Partition parts{block.size, groupsAtOnce};
    for (Index p = 0; p < parts.count(); ++p) {
      execution.checkStop();
      sketchGroups({block.begin + parts[p].begin, parts[p].size}, columnsOf(out, parts[p]));
    }
  };
  NormalEquations equations =
      accumulateRounded(makeRows, map.columns(), Matrix::Zero(groups.count(), 1), execution);
  equations.rightSide = unit * rightSide;
  return equations;
}

}  // namespace bochner
