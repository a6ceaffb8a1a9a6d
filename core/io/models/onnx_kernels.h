#pragma once

#include "core/io/models/onnx_graph.h"
#include "core/kernels/kernel.h"

namespace bochner {

/// The kernel's value between one row, which is a vector, and each of the centres.
OnnxGraph::Value kernelOfRow(OnnxGraph& graph, const Kernel& kernel, const OnnxGraph::Value& row,
                             const Matrix& centres);

}  // namespace bochner
