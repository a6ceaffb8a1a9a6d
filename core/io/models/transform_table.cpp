#include "core/io/models/transform_table.h"

#include "core/io/files/bundle.h"

namespace bochner {
namespace {

void readKnots(const Bundle& bundle, std::vector<Input>& inputs) {
  const Matrix knots = bundle.matrix("knots", {{}, 2});
  const Matrix counts = bundle.matrix("knot_counts", {std::ssize(inputs), 1});
  if ((counts.array() < 0 || counts.array() != counts.array().floor()).any() ||
      counts.sum() != static_cast<double>(knots.rows()))
    bundle.refuse("its knots are miscounted");
  for (Index m = 0, row = 0; m < counts.rows(); ++m) {
    Transform& transform = inputs[m].transform;
    for (Index k = nearestWhole(counts(m)); k > 0; --k, ++row)
      transform.knots.push_back({knots(row, 0), knots(row, 1)});
    const auto fails = [](Point a, Point b) { return a.x >= b.x || a.y >= b.y; };
    if (transform.warp == Transform::Warp::Knots &&
        (counts(m) < 2 || std::adjacent_find(transform.knots.begin(), transform.knots.end(),
                                             fails) != transform.knots.end()))
      bundle.refuse("an input's knots do not rise");
  }
}

}  // namespace

TransformTable::TransformTable(const std::vector<Input>& inputs)
    : scaling(std::ssize(inputs), Index{kColumns}), knotCounts(std::ssize(inputs)) {
  for (Index m = 0; m < scaling.rows(); ++m) {
    const Transform& transform = inputs[m].transform;
    scaling.row(m) << transform.median, static_cast<int>(transform.warp), transform.shift,
        transform.scale;
    knotCounts(m) = static_cast<double>(transform.knots.size());
  }
  knots.resize(nearestWhole(knotCounts.sum()), 2);
  for (Index row = 0; const Input& input : inputs) {
    for (const Point knot : input.transform.knots) knots.row(row++) << knot.x, knot.y;
  }
}

void TransformTable::write(BundleWriter& writer) const {
  writer.add("scaling", scaling);
  if (knots.rows() == 0) return;
  writer.add("knots", knots);
  writer.add("knot_counts", knotCounts);
}

void TransformTable::read(const Bundle& bundle, std::vector<Input>& inputs) {
  constexpr int kKnots = static_cast<int>(Transform::Warp::Knots);
  const Matrix table = bundle.matrix("scaling", {std::ssize(inputs), kColumns});
  for (Index m = 0; m < table.rows(); ++m) {
    const double warp = table(m, kWarp);
    if (table(m, kScale) <= 0) bundle.refuse("a scale is not positive");
    if (warp != 0 && warp != 1 && warp != kKnots) bundle.refuse("an input's warp is unknown");
    inputs[m].transform = {table(m, kMedian), static_cast<Transform::Warp>(nearestWhole(warp)),
                           table(m, kShift), table(m, kScale)};
  }
  if ((table.col(kWarp).array() == kKnots).any()) readKnots(bundle, inputs);
}

}  // namespace bochner
