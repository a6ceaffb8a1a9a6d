#include "core/features/count_sketch.h"

#include <mutex>

#include "core/base/random.h"

namespace bochner {

NormalEquations countSketch(const DenseMap& map, const Rows& rows, const Matrix& targets,
                            Index groupRows, Precision precision, const Execution& execution) {
  const Partition groups{rows.rows(), groupRows};
  const Index outputs = targets.cols();
  // Targets may lie outside a float's range.
  const double unit = std::max(targets.cwiseAbs().maxCoeff(), std::numeric_limits<double>::min());
  Matrix rightSide = Matrix::Zero(map.columns(), outputs);
  std::mutex lock;

  const auto sumsOf = [&](Block some) -> Matrix {
    const Index first = groups[some.begin].begin;
    const Block taken{first, groups[some.end() - 1].end() - first};
    RandomStream random(Purpose::Probe, 0, some.begin);
    Matrix u(taken.size, 1 + outputs);
    for (double& sign : u.col(0)) sign = random.uniform() < 0.5 ? -1 : 1;
    u.rightCols(outputs) = rowsOf(targets, taken) / unit;
    const Matrix sums = map.groupSums(rows.block(taken), groupRows, u);
    const std::scoped_lock turn(lock);
    for (Index g = 0; g < some.size; ++g) rightSide += sums.middleCols(g * u.cols() + 1, outputs);
    return sums(Eigen::all, Eigen::seqN(0, some.size, u.cols()));
  };
  // Take about a hundredth of a second's work at a time, so that a stop is noticed promptly.
  const Work perGroup = map.costs(rows.first(groupRows)).product;
  const Index groupsAtOnce = std::clamp<Index>(static_cast<Index>(3e8 / perGroup.nominal()), 1, 32);
  const auto makeRows = [&]<class Real>(Block block, RefOf<Real> out) {
    const Partition parts{block.size, groupsAtOnce};
    for (Index p = 0; p < parts.count(); ++p) {
      execution.checkStop();
      rowsOf(out, parts[p]) =
          sumsOf({block.begin + parts[p].begin, parts[p].size}).transpose().template cast<Real>();
    }
  };
  const Matrix none = Matrix::Zero(groups.count(), 1);
  NormalEquations equations =
      precision == Precision::Single
          ? accumulateNormalEquations<float>(makeRows, map.columns(), none, execution)
          : accumulateNormalEquations<double>(makeRows, map.columns(), none, execution);
  equations.rightSide = unit * rightSide;
  return equations;
}

}  // namespace bochner
