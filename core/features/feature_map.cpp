#include "core/features/feature_map.h"

#include <numeric>

namespace bochner {

FeatureMap::Rescorer FeatureMap::rescorerOf(const Rows& rows, const Matrix& weights,
                                            const Execution& execution) const {
  return [this, dense = rows.dense(), weights, execution](const Change& change) {
    Matrix changed = dense(change.chosen, Eigen::all);
    columnsOf(changed, change.inputs) = change.after;
    return apply(changed, weights, execution);
  };
}

// Shuffling a column of categories, or of mostly zeros, leaves many rows unchanged. Those keep
// their scores, and only the others are scored again.
std::vector<Matrix> FeatureMap::applyShuffled(const ShuffledRows& mixed, const Matrix& weights,
                                              const Execution& execution) const {
  // Only the inputs that are shuffled are made dense.
  Index first = mixed.rows.cols();
  Index end = 0;
  for (const Block inputs : mixed.inputs) {
    if (inputs.size == 0) continue;
    first = std::min(first, inputs.begin);
    end = std::max(end, inputs.end());
  }
  first = std::min(first, end);
  const Matrix values = mixed.rows.columns({first, end - first});

  const Execution serial = execution.quiet().withThreads(1);
  std::vector<Matrix> versions(mixed.orders.size() * mixed.inputs.size(),
                               Matrix(values.rows(), weights.cols()));
  const Index blockRows = std::min(rowsPerRescorer(), values.rows() / execution.threads() + 1);
  execution.forEachBlock({values.rows(), blockRows}, [&](Block block, int) {
    const Rescorer rescore = rescorerOf(mixed.rows.block(block), weights, serial);
    Change change{std::vector<Index>(block.size), {}, Matrix(block.size, 0), Matrix(block.size, 0)};
    std::iota(change.chosen.begin(), change.chosen.end(), 0);
    const Matrix plain = rescore(change);
    for (std::size_t k = 0; k < versions.size(); ++k) {
      serial.checkStop();
      auto scores = rowsOf(versions[k], block);
      scores = plain;
      change.inputs = mixed.inputs[k % mixed.inputs.size()];
      if (change.inputs.size == 0) continue;
      const auto column = values.middleCols(change.inputs.begin - first, change.inputs.size);
      const auto own = rowsOf(column, block);
      const Matrix given =
          column(std::span(mixed.orders[k / mixed.inputs.size()]).subspan(block.begin, block.size),
                 Eigen::all);
      const Vector apart = (given - own).cwiseAbs().rowwise().sum();
      change.chosen.clear();
      for (Index i = 0; i < block.size; ++i) {
        if (apart(i) != 0) change.chosen.push_back(i);
      }
      if (change.chosen.empty()) continue;
      change.before = own(change.chosen, Eigen::all);
      change.after = given(change.chosen, Eigen::all);
      scores(change.chosen, Eigen::all) = rescore(change);
    }
  });
  return versions;
}

Matrix FeatureMap::applyOnLattice(const Plane& plane, const Matrix& weights,
                                  const Execution& execution) const {
  if (plane.followers.size() > 0) return apply(plane.points(), weights, execution);
  if (!plane.hasCategories()) return applyOnPlane(plane, weights, execution);
  // Many lattice points along an axis fall on the same category, so only one of them is scored.
  Plane distinct = plane;
  const auto dropRepeats = [](Vector& steps) {
    std::vector<Index> positions;
    Index last = 0;
    for (const double step : Vector(steps)) {
      if (step != steps(last)) steps(++last) = step;
      positions.push_back(last);
    }
    steps.conservativeResize(last + 1);
    return positions;
  };
  const std::vector<Index> across = dropRepeats(distinct.u);
  const std::vector<Index> up = dropRepeats(distinct.v);
  const Matrix scored = apply(distinct.points(), weights, execution);
  Matrix scores(plane.size(), weights.cols());
  for (Index node = 0; node < plane.size(); ++node)
    scores.row(node) =
        scored.row(across[node % plane.u.size()] + distinct.u.size() * up[node / plane.u.size()]);
  return scores;
}

Matrix FeatureMap::applyOnPlane(const Plane& plane, const Matrix& weights,
                                const Execution& execution) const {
  constexpr Index kValuesPerBlock = 16384;
  const Matrix across = plane.acrossParts();
  const Matrix up = plane.upParts();
  const Index width = across.rows();
  const Index linesPerBlock = std::max<Index>(kValuesPerBlock / across.size(), 3);
  const Execution serial = execution.quiet().withThreads(1);

  Matrix scores(plane.size(), weights.cols());
  execution.forEachBlock({up.rows(), std::min<Index>(linesPerBlock, 10)}, [&](Block lines, int) {
    Matrix points(width * lines.size, across.cols());
    for (Index j = 0; j < lines.size; ++j) {
      points.middleRows(j * width, width) = across.rowwise() + up.row(lines.begin + j);
    }
    scores.middleRows(lines.begin * width, points.rows()) = apply(points, weights, serial);
  });
  return scores;
}

}  // namespace bochner
