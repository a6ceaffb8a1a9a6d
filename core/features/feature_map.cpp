#include "core/features/feature_map.h"

namespace bochner {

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
