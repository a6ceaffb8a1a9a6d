#pragma once

#include <cstdint>

#include "core/base/index.h"

namespace bochner::simd {

/// One tile of rows of the fused pass. Frequencies go in chunks, whose waves fit in the first
/// cache; a chunk makes two panels of Z's columns, its cosines and then its sines.
struct WaveTile {
  static constexpr Index kRows = 8;
  static constexpr Index kChunk = 64;

  Index chunks = 0;
  Index denseInputs = 0;
  Index inputs = 0;  ///< The dense ones, then the flags.
  Index outputs = 0;
  const float* frequencies = nullptr;  ///< [chunk][input][kChunk], in turns.
  const float* dense = nullptr;        ///< [row][dense input].
  const std::int32_t* flags =
      nullptr;  ///< Row i has 1 at flags[flagsBegin[i] … flagsBegin[i + 1]).
  const Index* flagsBegin = nullptr;
  Index rows = 0;                  ///< The rest of kRows are padding.
  const float* v = nullptr;        ///< [output][panel][kChunk]; null for zeros.
  const float* offsets = nullptr;  ///< [output][row].
  float* sums = nullptr;           ///< Laid out as v.
  float* scratch = nullptr;

  Index scratchSize() const { return kRows * kChunk * (2 * chunks + outputs); }
};

/// sums ← sums + Zᵀ(Zv + offsets), for the tile's Z of unit cosines and sines, each right to 3e-6.
void addWaveProduct(const WaveTile& tile);

}  // namespace bochner::simd
