#pragma once

#include "core/data/encoder.h"
#include "core/io/models/onnx_graph.h"

namespace bochner {

/// `inputs` has a copy of a date, in years, at each input that is a part of its calendar. Returns
/// the same with those copies turned into their parts, as partOfDate() does.
OnnxGraph::Value withCalendarParts(OnnxGraph& graph, OnnxGraph::Value inputs,
                                   const Encoder& encoder);

}  // namespace bochner
