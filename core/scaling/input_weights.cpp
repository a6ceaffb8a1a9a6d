#include "core/scaling/input_weights.h"

#include "core/kernels/directions.h"

namespace bochner {

std::vector<InputWeight> inputWeights(const PreparedData& data) {
  const Rows rows = data.train.sample(2000);
  const RowVector mean = rows.mean();
  const RowVector usual = rows.isSparse() ? rows.background() : mean;
  RowVector variances = -(mean - usual).cwiseAbs2();
  rows.forEachValue([&](Index, Index m, double value) {
    variances(m) += (value - usual(m)) * (value - usual(m)) / static_cast<double>(rows.rows());
  });
  RowVector stretches = RowVector::Zero(rows.cols());
  if (const auto& directions = data.directions)
    stretches = directions->isDiagonal() ? RowVector(directions->matrix.cwiseAbs2())
                                         : RowVector(directions->matrix.rowwise().squaredNorm());

  std::vector<InputWeight> weights;
  const auto add = [&](const std::string& name, Block inputs) {
    const RowVector own = columnsOf(variances, inputs).cwiseMax(0);
    weights.push_back(
        {name, inputs, std::sqrt(own.sum()), std::sqrt(own.dot(columnsOf(stretches, inputs)))});
  };
  const Encoder& encoder = data.schema->encoder;
  for (const Encoder::Source& source : encoder.sources()) {
    if (source.muted) continue;
    const Block calendar = source.calendarInputs();
    add(source.name, {source.inputs.begin, source.inputs.size - calendar.size});
    for (Index m = calendar.begin; m < calendar.end(); ++m) add(encoder.inputs()[m].name, {m, 1});
  }
  std::ranges::stable_sort(weights, std::greater(), &InputWeight::total);
  return weights;
}

}  // namespace bochner
