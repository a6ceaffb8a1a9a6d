#include "core/base/random.h"

#include <numeric>
#include <utility>

namespace bochner {
namespace {

constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;

std::uint64_t mix(std::uint64_t z) {
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

}  // namespace

RandomStream::RandomStream(Purpose purpose, std::uint64_t seed, Index index)
    : state_(mix(mix(mix(static_cast<std::uint64_t>(purpose) + kGoldenRatio) + seed) +
                 static_cast<std::uint64_t>(index))) {}

std::uint64_t RandomStream::bits() {
  state_ += kGoldenRatio;
  return mix(state_);
}

double RandomStream::uniform() {
  return (static_cast<double>(bits() >> 12) + 0.5) * 0x1p-52;
}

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
