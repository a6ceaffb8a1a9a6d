#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/linalg/simd.h"

namespace bochner::simd {

/// A few rows of a matrix Z, rounded so that ZᵀZ can be multiplied out in 16-bit integers. Most
/// processors do that twice as fast as in floats. Entry (i, j) is meanⱼ + stepⱼ·kᵢⱼ, where each
/// column of whole numbers k has a length under √2³¹, so that no sum of products overflows.
struct RoundedRows {
  static constexpr Index kMostRows = 256;
  /// Columns are stored in strips of this many.
  static constexpr Index kStrip = 32;

  struct alignas(64) Strip {
    /// Each value holds k for two rows, one in each half. The layout is [pair of rows][column].
    std::array<std::int32_t, kMostRows / 2 * kStrip> pairs;
    std::array<double, kStrip> means;
    std::array<double, kStrip> steps;
  };

  /// Rounds the rows that are the columns of `zt`, whose length must be a multiple of kStrip.
  /// `firstRow` is their place in Z, which chooses their noise.
  void assign(View<const float> zt, Index firstRow);

  /// The expected sum of the squares of a column's rounding errors. Noise is added before rounding,
  /// which makes the errors of equal entries independent, and doubles the usual step²/12.
  double squaredError(Index column) const {
    const double step = strips[column / kStrip].steps[column % kStrip];
    return static_cast<double>(rows) * step * step / 6;
  }

  Index rows = 0;
  std::vector<Strip> strips;
};

/// Adds a tile of ZᵀZ to the same place in `gram`, where Z has the rows of all the `parts`. The
/// tile's rows and columns must begin at multiples of kStrip. Nothing above the diagonal is added.
void addRoundedGram(std::span<const RoundedRows> parts, Block down, Block across,
                    View<double> gram);

}  // namespace bochner::simd
