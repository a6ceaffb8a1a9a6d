#include "core/features/feature_map.h"

namespace bochner {

Matrix FeatureMap::applyOnLattice(const Plane& plane, const Matrix& weights,
                                  const Execution& execution) const {
  if (!plane.hasCategories()) return applyOnPlane(plane, weights, execution);
  // A category spans many nodes, of which one is scored.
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
