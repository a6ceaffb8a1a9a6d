#pragma once

#include "core/io/models/model_file.h"

namespace bochner {

/// Scores every row of `data`, whose columns are the model's, and hands them on a block at a time.
void scoreInBlocks(const Model& model, const Dataset& data, const Execution& execution,
                   const std::function<void(const Matrix& scores)>& onBlock);

/// Reads a file to predict, as the training file was read unless the options say otherwise. Its
/// notes count the categories that the model does not know.
Dataset readForModel(const SavedModel& saved, const DataOrigin& origin, ImportOptions options,
                     const Execution& execution);

/// CSV with a header and a line per row: the prediction and, for classes, the scores. `field`
/// writes a user's text.
void writePredictions(const Model& model, const Dataset& data,
                      std::string (*field)(std::string_view), const Execution& execution,
                      const std::function<void(const std::string&)>& write);

}  // namespace bochner
