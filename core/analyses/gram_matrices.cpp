#include "core/analyses/gram_matrices.h"

#include "core/linalg/eigenpairs.h"
#include "core/linalg/symmetric.h"

namespace bochner {
namespace {

GramMatrix withEigenvalues(const Matrix& values) {
  return {values, allEigenpairs(values).values};
}

}  // namespace

GramMatrices compareGramMatrices(const DiagnosticsRequest& request, Stages& stages,
                                 const Execution& execution) {
  GramMatrices found(request, stages, execution);
  const Execution working = found.working(execution);
  const Matrix rows = found.sortedSample();
  found.exact = withEigenvalues(found.settings.scaledKernel()(rows, rows));
  for (const InspectedMap& map : found.inspectedMaps(found.settings.draws)) {
    Matrix values =
        found.draw(*map.method, map.draws, rows, working).map->innerProducts(rows, working);
    mirror(values, working);
    const GramMatrix gram = withEigenvalues(values);
    found.maps.push_back({map, gram});
  }
  return found;
}

}  // namespace bochner
