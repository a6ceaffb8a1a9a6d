#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace bochner {

/// Sizes and positions: signed, as in Eigen. In a browser they have only 32 bits, so a product of
/// sizes that is not itself the size of something in memory must be taken in double, or by
/// wideProduct().
using Index = std::ptrdiff_t;

/// Rounds to the nearest Index. A value beyond the range of Index gives the end of that range.
inline Index nearestWhole(double value) {
  constexpr auto kMost = std::numeric_limits<Index>::max();
  if (std::abs(value) >= static_cast<double>(kMost)) return value > 0 ? kMost : -kMost;
  return static_cast<Index>(std::llround(value));
}

/// a·b in 64 bits, for a count that may be too large for an Index.
constexpr std::int64_t wideProduct(std::int64_t a, std::int64_t b) {
  return a * b;
}

/// ⌊total·part / parts⌋, which is where that one of equal parts of `total` begins.
constexpr Index startOfPart(Index total, Index part, Index parts) {
  return static_cast<Index>(wideProduct(total, part) / parts);
}

/// The positions [begin, begin + size).
struct Block {
  Index begin = 0;
  Index size = 0;

  Index end() const { return begin + size; }
};

/// [0, total) cut into blocks of `blockSize`; the last may be shorter.
struct Partition {
  Index total = 0;
  Index blockSize = 1;

  Index count() const { return (total + blockSize - 1) / blockSize; }
  Block operator[](Index i) const {
    return {i * blockSize, std::min(blockSize, total - i * blockSize)};
  }
};

}  // namespace bochner
