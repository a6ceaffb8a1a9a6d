#pragma once

#include "core/io/models/model_file.h"
#include "core/io/models/onnx_graph.h"

namespace bochner {

/// The text that stands for a category which no training row has.
constexpr std::string_view kUnseenCategory = "<unseen>";

struct OnnxInputs {
  OnnxGraph::Value unscaled;  ///< The model's inputs, encoded, with NaN for a missing number.
  /// Whether each row has a text that is no known spelling of a category. Absent without text.
  std::optional<OnnxGraph::Value> unknownText{};
};

/// Gives the graph its inputs: one of type `number` for all columns or, if any is text, one for
/// each.
OnnxInputs addInputs(OnnxGraph& graph, const SavedModel& saved, OnnxGraph::Type number);

}  // namespace bochner
