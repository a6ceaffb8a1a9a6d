#include "core/features/feature_map.h"

#include <numeric>

namespace bochner {

FeatureMap::Rescorer FeatureMap::rescorerThrough(const FeatureMap& map, const Matrix& rows,
                                                 Matrix weights, const Execution& execution) {
  return [&, weights = std::move(weights)](const std::vector<Index>& chosen, Block inputs,
                                           const Matrix& values) {
    Matrix changed = rows(chosen, Eigen::all);
    columnsOf(changed, inputs) = values;
    return map.apply(changed, weights, execution);
  };
}

// Shuffling a column of categories, or of mostly zeros, leaves many rows unchanged. Those keep
// their scores, and only the others are scored again.
std::vector<Matrix> FeatureMap::applyShuffled(const ShuffledRows& mixed, const Matrix& weights,
                                              const Execution& execution) const {
  const Execution serial = execution.quiet().withThreads(1);
  std::vector<Matrix> versions(mixed.orders.size() * mixed.inputs.size(),
                               Matrix(mixed.rows.rows(), weights.cols()));
  execution.forEachBlock({mixed.rows.rows(), rowsPerRescorer()}, [&](Block block, int) {
    const Matrix rows = rowsOf(mixed.rows, block);
    const Rescorer rescore = rescorerOf(rows, weights, serial);
    std::vector<Index> chosen(block.size);
    std::iota(chosen.begin(), chosen.end(), 0);
    const Matrix plain = rescore(chosen, {}, Matrix(block.size, 0));
    for (std::size_t k = 0; k < versions.size(); ++k) {
      serial.checkStop();
      const Block inputs = mixed.inputs[k % mixed.inputs.size()];
      const Index* donors = &mixed.orders[k / mixed.inputs.size()][block.begin];
      Matrix given(block.size, inputs.size);
      Vector apart = Vector::Zero(block.size);
      for (Index m = 0; m < inputs.size; ++m) {
        for (Index i = 0; i < block.size; ++i)
          given(i, m) = mixed.rows(donors[i], inputs.begin + m);
        apart += (given.col(m) - rows.col(inputs.begin + m)).cwiseAbs();
      }
      chosen.clear();
      for (Index i = 0; i < block.size; ++i) {
        if (apart(i) != 0) chosen.push_back(i);
      }
      auto scores = rowsOf(versions[k], block);
      scores = plain;
      if (!chosen.empty())
        scores(chosen, Eigen::all) = rescore(chosen, inputs, given(chosen, Eigen::all));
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
