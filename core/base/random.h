#pragma once

#include <cstdint>
#include <vector>

#include "core/base/index.h"

namespace bochner {

/// What a random stream is used for, so that streams with the same seed are independent. The
/// enumerators' values decide what every seed draws, so add new ones only at the end.
enum class Purpose : std::uint8_t {
  Generator,
  Split,
  LengthScale,
  Frequency,
  Grid,
  Probe,
  Scramble,
  Landmark,
  Shuffle,
  Neuron,
  Sample,
  Signs
};

/// SplitMix64, started from (purpose, seed, index), so that draw j needs none of the draws before
/// it. Unlike the standard distributions, it gives the same numbers with every compiler.
class RandomStream {
 public:
  RandomStream(Purpose purpose, std::uint64_t seed, std::int64_t index = 0);

  std::uint64_t bits() { return mix(state_ += kGoldenRatio); }

  /// Uniform on the open interval (0, 1), so that every quantile of it is finite.
  double uniform() {
    return (static_cast<double>(static_cast<std::int64_t>(bits() >> 12)) + 0.5) * 0x1p-52;
  }

  /// Uniform on 0 … bound − 1.
  Index below(Index bound);

 private:
  static constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;

  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  std::uint64_t state_;
};

/// The numbers 0 to count − 1 in random order. Raising `count` by one changes the order of the
/// others by at most one swap.
std::vector<Index> shuffledIndices(Index count, RandomStream random);

}  // namespace bochner
