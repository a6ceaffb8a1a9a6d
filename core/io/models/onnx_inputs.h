#pragma once

#include "core/io/models/model_file.h"
#include "core/io/models/onnx_graph.h"

namespace bochner {

/// The text that stands for a category which no training row has.
constexpr std::string_view kUnseenCategory = "<unseen>";

struct OnnxInputs {
  OnnxGraph::Value unscaled;  ///< The model's inputs, encoded, with NaN for a missing number.
  /// For each row, whether it has a text that is no known spelling of a category. Absent if the
  /// model has no categorical column.
  std::optional<OnnxGraph::Value> unknownText{};
};

/// Declares the graph's inputs. If every column is numeric, there is one input of type `number` for
/// them all. Otherwise there is one input for each column.
OnnxInputs addInputs(OnnxGraph& graph, const SavedModel& saved, OnnxGraph::Type number);

}  // namespace bochner
