#include "core/analyses/margins.h"

namespace bochner {

TrainingMargins measureMargins(const Document& document, TimeLimit limit, Stages& stages,
                               const Execution& execution) {
  TrainingMargins found(stages.prepare(document, execution));
  const Execution threaded = found.withItsThreads(execution);
  const Rows rows = found.data->train.sample(TrainingMargins::kMostRows);
  const Vector labels = 2 * found.data->train.targets.head(rows.rows()).array() - 1;
  for (const Method* method : found.acceptedMethods())
    found.attempt(*method, [&] { addFit(found, *method, limit, stages, threaded); });
  for (const MethodFit& result : found.trained) {
    if (found.data->outcome().classCount() == 2)
      found.margins[result.method] =
          labels.cwiseProduct(result.fit->model.scores(rows, threaded.quiet()));
  }
  found.stage = TrainingMargins::Stage::Done;
  return found;
}

}  // namespace bochner
