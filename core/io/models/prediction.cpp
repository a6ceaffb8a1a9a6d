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

void scoreInBlocks(const Model& model, const Dataset& data, const Execution& execution,
                   const std::function<void(const Matrix&)>& onBlock) {
  constexpr Index kValuesPerBlock = 2'000'000;
  const Encoder& encoder = model.schema->encoder;
  const Execution predicting = execution.during("Predicting");
  const Index width = std::ssize(encoder.inputs()) + model.weights.cols();
  const Partition blocks{data.rows(), std::clamp<Index>(kValuesPerBlock / width, 1, 32'000)};
  for (Index b = 0; b < blocks.count(); ++b) {
    const Matrix scores = model.scores(
        encoder.encode(data, positionsIn(blocks[b]), predicting.quiet()), predicting.quiet());
    for (Index i = 0; i < scores.rows(); ++i) {
      if (scores.row(i).allFinite()) continue;
      throw DataError("Row " + formatCount(blocks[b].begin + i + 1) + " of " + data.name +
                      " is too far from the training rows to be scored.");
    }
    onBlock(scores);
    predicting.report(static_cast<double>(b + 1) / static_cast<double>(blocks.count()));
  }
}

Dataset readForModel(const SavedModel& saved, const DataOrigin& origin, ImportOptions options,
                     const Execution& execution) {
  if (!options.sheet) options.sheet = saved.reading.sheet;
  if (!options.missing) options.missing = saved.reading.missing;
  if (!options.dates) options.dates = saved.reading.dates;
  options.rules = saved.reading.rules;
  Dataset data = readInputs(origin, options, saved.layout, execution);
  saved.model.schema->encoder.noteUnseen(data, positionsIn({0, data.rows()}), data.notes);
  return data;
}

void writePredictions(const Model& model, const Dataset& data,
                      std::string (*field)(std::string_view), const Execution& execution,
                      const std::function<void(const std::string&)>& write) {
  const Outcome& outcome = model.schema->outcome;
  const bool classes = outcome.task == Task::Classification;
  std::string text = classes && outcome.outputs() == 1 ? "prediction,score" : "prediction";
  for (Index c = 0; outcome.outputs() > 1 && c < outcome.outputs(); ++c)
    text += ',' + field("score " + outcome.classes[c]);
  text += '\n';
  scoreInBlocks(model, data, execution, [&](const Matrix& scores) {
    const Vector predicted = predictions(scores, outcome);
    for (Index i = 0; i < scores.rows(); ++i) {
      if (classes) text += field(outcome.classes[static_cast<Index>(predicted(i))]) + ',';
      for (Index j = 0; j < scores.cols(); ++j)
        text += formatExact(scores(i, j)) + (j + 1 < scores.cols() ? ',' : '\n');
    }
    write(std::exchange(text, {}));
  });
}

}  // namespace bochner
