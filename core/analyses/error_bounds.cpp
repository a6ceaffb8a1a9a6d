#include "core/analyses/error_bounds.h"

namespace bochner {

ErrorBounds measureErrorBounds(const DiagnosticsRequest& request, Stages& stages,
                               const Execution& execution) {
  constexpr Index kLargestTraced = 1024;
  ErrorBounds found(request, stages, execution);
  const Execution working = found.working(execution);
  const Matrix rows = found.sortedSample();
  const Matrix exact = found.settings.scaledKernel()(rows, rows);
  found.sampleRows = rows.rows();
  const auto errorsOf = [&](const Method& method, Index draws, int seed) {
    const Matrix estimate =
        found.draw(method, draws, rows, working, seed).map->innerProducts(rows, working);
    std::vector<double> sizes;
    for (Index j = 0; j < rows.rows(); ++j) {
      for (Index i = j + 1; i < rows.rows(); ++i)
        sizes.push_back(std::abs(estimate(i, j) - exact(i, j)));
    }
    return sizes;
  };

  for (const InspectedMap& inspected : found.inspectedMaps(found.settings.draws)) {
    MapErrors& map = found.maps.emplace_back(MapErrors{inspected});
    map.bounded = map.method->family->drawEstimateRange && found.settings.kernel.isPlain();
    for (int seed = 0; seed < kSeedsPerPoint; ++seed) {
      const std::vector<double> sizes = errorsOf(*map.method, map.draws, seed);
      map.errors.insert(map.errors.end(), sizes.begin(), sizes.end());
    }
    std::sort(map.errors.begin(), map.errors.end());

    const Index most = std::max(map.draws, found.affordableDraws(*map.method, kLargestTraced));
    for (Index draws = 1; draws <= most; draws *= 2) {
      CurvePoint& point = map.largestErrors.emplace_back(CurvePoint{static_cast<double>(draws)});
      for (int seed = 0; seed < kSeedsPerPoint; ++seed) {
        const std::vector<double> sizes = errorsOf(*map.method, draws, seed);
        const double largest = *std::max_element(sizes.begin(), sizes.end());
        point.mean += largest / kSeedsPerPoint;
        point.spread.include(largest);
      }
    }
  }
  return found;
}

double hoeffdingBound(const Family& family, Index draws, double epsilon) {
  return 2 * std::exp(-2 * static_cast<double>(draws) *
                      std::pow(epsilon / family.drawEstimateRange.value(), 2));
}

}  // namespace bochner
