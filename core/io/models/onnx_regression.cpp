#include "core/io/models/onnx_regression.h"

namespace bochner {
namespace {

/// As InputRanges::excess(), with the shape [rows, 1].
OnnxGraph::Value excessOf(OnnxGraph& graph, const OnnxGraph::Value& unscaled,
                          const SavedModel& saved) {
  const Encoder& encoder = saved.model.schema->encoder;
  RowVector middles = RowVector::Zero(std::ssize(encoder.inputs()));
  RowVector inverseLengths = middles;
  for (Index j = 0; const Encoder::Source& source : encoder.sources()) {
    const RowVector ends = saved.ranges.value().ends.row(j++);
    middles(source.inputs.begin) = ends.mean();
    if (ends(1) > ends(0)) inverseLengths(source.inputs.begin) = 1 / (ends(1) - ends(0));
  }
  const OnnxGraph::Value known = graph.apply(
      "Where", {graph.apply("Equal", {unscaled, unscaled}), unscaled, graph.matrix(middles)});
  const OnnxGraph::Value apart =
      graph.apply("Mul", {graph.apply("Abs", {graph.apply("Sub", {known, graph.matrix(middles)})}),
                          graph.matrix(inverseLengths)});
  const OnnxGraph::Value farthest =
      graph.apply("Unsqueeze", {graph.reduce("ReduceMax", apart, 1), graph.wholes({1})});
  return graph.apply("Relu",
                     {graph.apply("Sub", {farthest, graph.scalar(0.5 + InputRanges::kMargin)})});
}

/// As SpreadCurve::at().
OnnxGraph::Value spreadAt(OnnxGraph& graph, const OnnxGraph::Value& predicted,
                          const Matrix& knots) {
  const Index steps = knots.rows() - 1;
  OnnxGraph::Value first = graph.scalar(knots(0, 1));
  if (steps == 0) return first;
  const Matrix step = knots.bottomRows(steps) - knots.topRows(steps);
  const OnnxGraph::Value along = graph.apply(
      "Div", {graph.apply("Sub", {predicted, graph.matrix(knots.col(0).head(steps).transpose())}),
              graph.matrix(step.col(0).transpose())});
  const OnnxGraph::Value within =
      graph.apply("Min", {graph.apply("Relu", {along}), graph.scalar(1)});
  return graph.apply("Add", {graph.apply("MatMul", {within, graph.matrix(step.col(1))}), first});
}

}  // namespace

OnnxGraph::Value inTargetUnits(OnnxGraph& graph, OnnxGraph::Value sums, const Outcome& outcome) {
  if (outcome.logShift)
    sums = graph.apply("Sub", {graph.apply("Exp", {sums}), graph.scalar(*outcome.logShift)});
  return outcome.neverNegative ? graph.apply("Relu", {sums}) : sums;
}

std::array<OnnxGraph::Value, 2> intervalEnds(OnnxGraph& graph, const OnnxGraph::Value& predicted,
                                             const OnnxGraph::Value& unscaled,
                                             const SavedModel& saved) {
  const PredictionIntervals& intervals = saved.intervals.value();
  const OnnxGraph::Value size = graph.apply(
      "Add",
      {spreadAt(graph, predicted, intervals.spread.knots),
       graph.apply("Mul", {excessOf(graph, unscaled, saved), graph.scalar(intervals.growth)})});
  const auto endAt = [&](double quantile) {
    const OnnxGraph::Value end =
        graph.apply("Add", {predicted, graph.apply("Mul", {size, graph.scalar(quantile)})});
    return intervals.neverNegative
               ? graph.apply("Max", {end, graph.apply("Min", {predicted, graph.scalar(0)})})
               : end;
  };
  const RowVector quantiles = intervals.quantilesAt(kUsualLevel);
  return {endAt(quantiles(0)), endAt(quantiles(1))};
}

}  // namespace bochner
