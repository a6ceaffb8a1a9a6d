#include "core/data/encoder.h"

namespace bochner {
namespace {

/// Reorders `values`.
double medianOf(Vector& values) {
  const auto middle = values.begin() + values.size() / 2;
  std::nth_element(values.begin(), middle, values.end());
  return values.size() % 2 == 1 ? *middle
                                : (*middle + *std::max_element(values.begin(), middle)) / 2;
}

Input fitInput(const Column& column, std::span<const Index> rows, Scaling scaling) {
  Vector values(rows.size());
  std::transform(rows.begin(), rows.end(), values.begin(),
                 [&](Index row) { return column.values[row]; });
  Input input{column.name};
  if ((values.array() == 0 || values.array() == 1).all()) {
    input.median = values.mean() > 0.5 ? 1 : 0;
    return input;
  }

  input.median = medianOf(values);
  input.logarithmic = scaling == Scaling::Log;
  if (input.logarithmic) values = values.unaryExpr([](double v) { return std::asinh(v); });
  const double low = values.minCoeff();
  const double range = values.maxCoeff() - low;
  input.shift = low;
  if (range == 0) return input;
  if (scaling == Scaling::MinMax) {
    input.scale = range;
    return input;
  }

  // Moments of the values mapped to [0, 1], whose squares neither overflow nor vanish.
  values = (values.array() - low) / range;
  const double mean = values.mean();
  input.shift += range * mean;
  if (scaling != Scaling::None) {
    input.scale = range * std::sqrt((values.array() - mean).square().mean());
  }
  return input;
}

}  // namespace

Encoder::Encoder(const Dataset& data, std::span<const Index> trainingRows, Scaling scaling,
                 const Execution& execution)
    : inputs_(data.inputs.size()) {
  execution.forEach(std::ssize(inputs_), [&](Index j, int) {
    inputs_[j] = fitInput(data.inputs[j], trainingRows, scaling);
  });
}

Matrix Encoder::encode(const Dataset& data, std::span<const Index> rows,
                       const Execution& execution) const {
  Matrix encoded = largeMatrix(std::ssize(rows), std::ssize(inputs_));
  execution.forEach(encoded.cols(), [&](Index j, int) {
    std::transform(rows.begin(), rows.end(), encoded.col(j).begin(),
                   [&](Index row) { return inputs_[j].scaled(data.inputs[j].values[row]); });
  });
  return encoded;
}

}  // namespace bochner
