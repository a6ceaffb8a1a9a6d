#pragma once

#include "core/io/models/model_file.h"

namespace bochner {

/// Some rows of a data set, with their encoded inputs and the model's predictions.
struct PredictedBlock {
  Block rows;
  std::span<const Index> positions;  ///< The same rows, as a list.
  const Rows& inputs;
  const Predictions& predicted;
};

/// Predicts every row of `data`, whose columns are the model's, and hands them on a block at a
/// time.
void predictInBlocks(const Model& model, const Dataset& data, const Execution& execution,
                     const std::function<void(const PredictedBlock&)>& onBlock);

/// Reads a file to predict, as the training file was read unless the options say otherwise. Its
/// notes count the categories that the model does not know. `report` is as in readInputs().
Dataset readForModel(const SavedModel& saved, const DataOrigin& origin, ImportOptions options,
                     const Execution& execution, ImportReport* report = nullptr);

}  // namespace bochner
