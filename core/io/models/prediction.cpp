#include "core/io/models/prediction.h"

#include <numeric>

#include "core/base/text.h"
#include "core/io/tables/data_file.h"

namespace bochner {
namespace {

std::vector<Index> positionsIn(Block block) {
  std::vector<Index> positions(block.size);
  std::iota(positions.begin(), positions.end(), block.begin);
  return positions;
}

}  // namespace

void predictInBlocks(const Model& model, const Dataset& data, const Execution& execution,
                     const std::function<void(const PredictedBlock&)>& onBlock) {
  constexpr Index kValuesPerBlock = 2'000'000;
  const Encoder& encoder = model.schema->encoder;
  const Execution predicting = execution.during("Predicting");
  const Index width = nearestWhole(encoder.valuesPerRow(data)) + model.weights.cols();
  const Partition blocks{data.rows(), std::clamp<Index>(kValuesPerBlock / width, 1, 32'000)};
  for (Index b = 0; b < blocks.count(); ++b) {
    const std::vector<Index> positions = positionsIn(blocks[b]);
    const OwnedRows inputs = encoder.encode(data, positions, predicting.quiet());
    const Predictions predicted = model.predict(inputs, predicting.quiet());
    for (Index i = 0; i < inputs.rows(); ++i) {
      if (predicted.scores.row(i).allFinite()) continue;
      throw DataError("Row " + formatCount(blocks[b].begin + i + 1) + " of " + data.name +
                      " is too far from the training rows to be scored.");
    }
    onBlock({blocks[b], positions, inputs, predicted});
    predicting.report(static_cast<double>(b + 1) / static_cast<double>(blocks.count()));
  }
}

Dataset readForModel(const SavedModel& saved, const DataOrigin& origin, ImportOptions options,
                     const Execution& execution, ImportReport* report) {
  if (!options.sheet) options.sheet = saved.reading.sheet;
  if (!options.missing) options.missing = saved.reading.missing;
  if (!options.dates) options.dates = saved.reading.dates;
  options.targetIsClass = saved.model.schema->outcome.task == Task::Classification;
  Dataset data = readInputs(origin, options, saved.layout, execution, report);
  saved.model.schema->encoder.noteUnseen(data, positionsIn({0, data.rows()}), data.notes);
  return data;
}

}  // namespace bochner
