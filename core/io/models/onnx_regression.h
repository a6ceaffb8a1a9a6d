#pragma once

#include "core/io/models/model_file.h"
#include "core/io/models/onnx_graph.h"

/// What an ONNX model does after its sums, for a regression.
namespace bochner {

/// As Outcome::scoresFrom().
OnnxGraph::Value inTargetUnits(OnnxGraph& graph, OnnxGraph::Value sums, const Outcome& outcome);

/// The lower and upper ends of each row's 90% interval, as PredictionIntervals::around() gives
/// them. `unscaled` are the rows' inputs before scaling.
std::array<OnnxGraph::Value, 2> intervalEnds(OnnxGraph& graph, const OnnxGraph::Value& predicted,
                                             const OnnxGraph::Value& unscaled,
                                             const SavedModel& saved);

}  // namespace bochner
