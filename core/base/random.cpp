#include "core/base/random.h"

#include <numeric>
#include <utility>

namespace bochner {

RandomStream::RandomStream(Purpose purpose, std::uint64_t seed, std::int64_t index)
    : state_(mix(mix(mix(static_cast<std::uint64_t>(purpose) + kGoldenRatio) + seed) +
                 static_cast<std::uint64_t>(index))) {}

Index RandomStream::below(Index bound) {
  return static_cast<Index>(uniform() * static_cast<double>(bound));
}

std::vector<Index> shuffledIndices(Index count, RandomStream random) {
  std::vector<Index> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  for (Index i = 1; i < count; ++i) std::swap(indices[i], indices[random.below(i + 1)]);
  return indices;
}

}  // namespace bochner
