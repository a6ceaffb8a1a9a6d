#include "core/measures/correlated_columns.h"

#include <algorithm>

#include "core/base/text.h"

namespace bochner {
namespace {

/// The sizes of the columns' correlations. The farthest 1% of values at each end are pulled in, or
/// one shared outlier would make any two columns look alike.
Matrix correlationSizes(const PreparedData& data) {
  const std::vector<Encoder::Source>& sources = data.schema->encoder.sources();
  const DenseRows rows = data.train.sample(2000).dense();
  Matrix unit = Matrix::Zero(rows.rows(), std::ssize(sources));
  for (Index j = 0; j < unit.cols(); ++j) {
    if (sources[j].categorical && sources[j].inputs.size != 2) continue;
    Vector sorted = rows.col(sources[j].inputs.begin);
    std::sort(sorted.begin(), sorted.end());
    const Index tail = sorted.size() / 100;
    const Interval kept{sorted(tail), sorted(sorted.size() - 1 - tail)};
    const Vector values = rows.col(sources[j].inputs.begin).cwiseMax(kept.low).cwiseMin(kept.high);
    if (kept.length() > 0)
      unit.col(j) = (values.array() - values.mean()).matrix().stableNormalized();
  }
  return Rows(unit).transposeTimes(unit).cwiseAbs();
}

}  // namespace

ColumnGroups correlatedColumns(const PreparedData& data, double least) {
  constexpr Index kFewestRows = 20;
  constexpr Index kMostInputs = 1000;
  const Index columns = std::ssize(data.schema->encoder.sources());
  ColumnGroups groups(columns);
  for (Index j = 0; j < columns; ++j) groups[j] = {j};
  if (data.train.rows() < kFewestRows || data.inputs() > kMostInputs) return groups;

  // Complete linkage: two groups are as close as their farthest pair, and the closest merge first.
  Matrix closeness = correlationSizes(data);
  closeness.diagonal().setZero();
  for (Index a = 0, b = 0; closeness.maxCoeff(&a, &b) >= least;) {
    if (a > b) std::swap(a, b);
    groups[a].insert(groups[a].end(), groups[b].begin(), groups[b].end());
    groups[b].clear();
    const Vector merged = closeness.col(a).cwiseMin(closeness.col(b));
    closeness.col(a) = merged;
    closeness.row(a) = merged.transpose();
    closeness.col(b).setZero();
    closeness.row(b).setZero();
  }
  std::erase(groups, std::vector<Index>());
  for (std::vector<Index>& group : groups) std::sort(group.begin(), group.end());
  return groups;
}

std::string nameOfGroup(const std::vector<Index>& group, const Encoder& encoder) {
  std::vector<std::string> names(group.size());
  std::ranges::transform(group, names.begin(),
                         [&](Index j) { return onOneLine(encoder.sources()[j].name); });
  return join(names, " + ");
}

}  // namespace bochner
