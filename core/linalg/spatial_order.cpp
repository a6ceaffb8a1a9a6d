#include "core/linalg/spatial_order.h"

#include <bit>
#include <numeric>

namespace bochner {
namespace {

/// One bit of a row's place: whether it lies in an odd slab of this width.
struct Halving {
  Index input = 0;
  double low = 0;
  double inverseWidth = 0;
};

/// Each next bit halves the slabs of the input whose slabs are widest, as in a Z-order curve.
std::vector<Halving> halvingsOf(const DenseRows& sample, std::size_t count) {
  const RowVector low = sample.colwise().minCoeff();
  RowVector widths = sample.colwise().maxCoeff() - low;
  std::vector<Halving> halvings;
  for (Index m = 0; halvings.size() < count && widths.maxCoeff(&m) > 1e-100;)
    halvings.push_back({m, low(m), 1 / (widths(m) /= 2)});
  return halvings;
}

}  // namespace

std::vector<std::int32_t> spatialOrder(const Rows& rows, const Execution& execution) {
  std::vector<std::int32_t> order(rows.rows());
  std::iota(order.begin(), order.end(), 0);
  if (rows.isSparse()) return order;
  const std::vector<Halving> halvings =
      halvingsOf(rows.first(1024).dense(), std::bit_width(order.size()));
  const DenseRows values = rows.dense();
  std::vector<std::int32_t> places(order.size());
  execution.forEachBlock({rows.rows(), 4096}, [&](Block block, int) {
    for (const auto& [input, low, inverseWidth] : halvings) {
      for (Index i = block.begin; i < block.end(); ++i) {
        const double slab = std::clamp((values(i, input) - low) * inverseWidth, 0.0, 0x1p30);
        places[i] = 2 * places[i] + (static_cast<std::int32_t>(slab) & 1);
      }
    }
  });
  std::vector<std::int32_t> starts((std::size_t{1} << halvings.size()) + 1);
  for (const std::int32_t place : places) ++starts[place + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (std::int32_t i = 0; i < rows.rows(); ++i) order[starts[places[i]]++] = i;
  return order;
}

}  // namespace bochner
