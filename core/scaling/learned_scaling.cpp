#include "core/scaling/learned_scaling.h"

namespace bochner {
namespace {

/// The transform that does `first` and then `second`.
Transform chained(Transform first, const Transform& second) {
  if (second.warp == Transform::Warp::None) {
    first.shift += first.scale * second.shift;
    first.scale *= second.scale;
    return first;
  }
  Transform both = second;
  both.median = first.median;
  for (Point& knot : both.knots) knot.x = first.unscaled(knot.x);
  // Rounding may have brought two knots together.
  const auto repeats = std::ranges::unique(both.knots, {}, &Point::x);
  both.knots.erase(repeats.begin(), repeats.end());
  return both;
}

}  // namespace

LearnedScaling LearnedScaling::ofFactors(const RowVector& factors) {
  LearnedScaling scaling;
  for (const double factor : factors)
    scaling.transforms.push_back({.scale = 1 / std::max(factor, kLeastFactor)});
  return scaling;
}

OwnedRows LearnedScaling::applyTo(const Rows& rows) const {
  if (!rows.isSparse()) {
    Matrix values = largeMatrix(rows.rows(), rows.cols());
    rows.forEachValue(
        [&](Index i, Index m, double value) { values(i, m) = transforms[m].scaled(value); });
    return values;
  }
  const RowVector& usual = rows.background();
  SparseTable table{RowVector::NullaryExpr(
      usual.size(), [&](Index m) { return transforms[m].scaled(usual(m)); })};
  for (Index i = 0; i < rows.rows(); ++i) {
    const auto [inputs, differences] = rows.entries(i);
    for (std::size_t k = 0; k < inputs.size(); ++k) {
      const std::int32_t m = inputs[k];
      table.inputs.push_back(m);
      table.differences.push_back(transforms[m].scaled(usual(m) + differences[k]) -
                                  table.background(m));
    }
    table.endRow();
  }
  return table;
}

PreparedData LearnedScaling::applyTo(PreparedData data) const {
  const Encoder& encoder = data.schema->encoder;
  std::vector<Input> inputs = encoder.inputs();
  for (std::size_t m = 0; m < inputs.size(); ++m)
    inputs[m].transform = chained(inputs[m].transform, transforms[m]);
  data.schema =
      std::make_shared<Schema>(Schema{{encoder.sources(), std::move(inputs)}, data.outcome()});
  data.train.inputs = applyTo(data.train.inputs);
  data.test.inputs = applyTo(data.test.inputs);
  data.directions = directions;
  return data;
}

}  // namespace bochner
