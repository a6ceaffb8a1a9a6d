#pragma once

#include <cstdint>
#include <span>

#include "core/base/index.h"

namespace bochner::simd {

/// The arguments of WavePass's inner loop, for one tile of kRows rows. Frequencies are taken in
/// chunks of kChunk, whose cosines and sines fit in the L1 cache. Each chunk makes two panels of
/// Z's columns: its cosines, and then its sines. Brackets below give each array's layout.
struct WaveTile {
  static constexpr Index kRows = 8;
  static constexpr Index kChunk = 64;

  /// A sparse input that is not 0.
  struct Entry {
    std::int32_t input;
    float value;
  };

  Index chunks = 0;
  Index denseInputs = 0;
  Index inputs = 0;  ///< The number of inputs: the dense ones come first, then the sparse ones.
  Index outputs = 0;
  const float* frequencies = nullptr;  ///< [chunk][input, and last the phase][kChunk], in turns.
  const float* dense = nullptr;        ///< [row][dense input].
  const std::span<const Entry>* entries = nullptr;  ///< [row].
  Index rows = 0;                  ///< How many of the kRows rows are real, and not padding.
  const float* v = nullptr;        ///< [output][panel][kChunk]; null for zeros.
  const float* offsets = nullptr;  ///< [output][row].
  float* sums = nullptr;           ///< Laid out as v.
  float* scratch = nullptr;  ///< Begins with the tile's Z when the loop ends: [panel][row][kChunk].

  Index scratchSize() const { return kRows * kChunk * (2 * chunks + outputs); }
};

/// sums ← sums + Zᵀ(Zv + offsets), where Z holds the cosines and sines of the tile's rows, with
/// amplitude 1. Each of them is accurate to 3e-6.
void addWaveProduct(const WaveTile& tile);

}  // namespace bochner::simd
