#pragma once

#include <cstdint>

#include "core/base/index.h"

namespace bochner::simd {

/// The arguments of WavePass's inner loop, for one tile of kRows rows. Frequencies are taken in
/// chunks of kChunk, whose cosines and sines fit in the L1 cache. Each chunk makes two panels of
/// Z's columns: its cosines, and then its sines. Brackets below give each array's layout.
struct WaveTile {
  static constexpr Index kRows = 8;
  static constexpr Index kChunk = 64;

  Index chunks = 0;
  Index denseInputs = 0;
  Index inputs = 0;  ///< The number of inputs: the dense ones come first, then the 0/1 flags.
  Index outputs = 0;
  const float* frequencies = nullptr;  ///< [chunk][input][kChunk], in turns.
  const float* dense = nullptr;        ///< [row][dense input].
  /// The flags that are 1 in row i are listed from flags[flagsBegin[i]] up to, but not including,
  /// flags[flagsBegin[i + 1]].
  const std::int32_t* flags = nullptr;
  const Index* flagsBegin = nullptr;
  Index rows = 0;                  ///< How many of the kRows rows are real, and not padding.
  const float* v = nullptr;        ///< [output][panel][kChunk]; null for zeros.
  const float* offsets = nullptr;  ///< [output][row].
  float* sums = nullptr;           ///< Laid out as v.
  float* scratch = nullptr;

  Index scratchSize() const { return kRows * kChunk * (2 * chunks + outputs); }
};

/// sums ← sums + Zᵀ(Zv + offsets), where Z holds the cosines and sines of the tile's rows, with
/// amplitude 1. Each of them is accurate to 3e-6.
void addWaveProduct(const WaveTile& tile);

}  // namespace bochner::simd
