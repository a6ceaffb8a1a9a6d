#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace bochner {

/// Sizes and positions: signed and 64-bit, as in Eigen.
using Index = std::ptrdiff_t;

/// Rounds to the nearest Index. It replaces std::lround, which gives only 32 bits on Windows.
inline Index nearestWhole(double value) {
  return static_cast<Index>(std::llround(value));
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
