#include "core/linalg/wave_tile.h"

#include <array>

// Highway compiles this file once per instruction set, by including it again. SVE's vectors cannot
// be put in arrays, so NEON serves in its place.
// clang-format off
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/linalg/wave_tile.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace bochner::simd::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
constexpr Index kRows = WaveTile::kRows;
constexpr Index kChunk = WaveTile::kChunk;
constexpr Index kPanel = kRows * kChunk;

constexpr auto kLanes = static_cast<Index>(hn::MaxLanes(Floats()));

/// Four vectors of phases for each of this many rows fill the registers.
constexpr Index kRowsAtOnce = kLanes == 16 ? 4 : 2;

/// Finds four vectors of phases for the rows from `top`, which share each load of the frequencies.
HWY_INLINE void projectRows(const WaveTile& tile, Index top, const float* frequencies,
                            float* HWY_RESTRICT out) {
  const Floats d;
  std::array<std::array<hn::Vec<Floats>, 4>, kRowsAtOnce> phases;
#pragma GCC unroll 4
  for (auto& row : phases) {
    const float* first = frequencies + tile.inputs * kChunk;
    row = {hn::Load(d, first), hn::Load(d, first + kLanes), hn::Load(d, first + 2 * kLanes),
           hn::Load(d, first + 3 * kLanes)};
  }
  const auto add = [&](Index row, Index input, float value) HWY_ATTR {
    const float* omega = frequencies + input * kChunk;
#pragma GCC unroll 4
    for (Index k = 0; k < 4; ++k)
      phases[row][k] =
          hn::MulAdd(hn::Set(d, value), hn::Load(d, omega + k * kLanes), phases[row][k]);
  };
  const float* x = tile.dense + top * tile.denseInputs;
  for (Index m = 0; m < tile.denseInputs; ++m) {
#pragma GCC unroll 4
    for (Index row = 0; row < kRowsAtOnce; ++row) add(row, m, x[row * tile.denseInputs + m]);
  }
#pragma GCC unroll 4
  for (Index row = 0; row < kRowsAtOnce; ++row) {
    for (const WaveTile::Entry& entry : tile.entries[top + row]) add(row, entry.input, entry.value);
#pragma GCC unroll 4
    for (Index k = 0; k < 4; ++k)
      hn::Store(hn::Sub(phases[row][k], hn::Round(phases[row][k])), d,
                out + (top + row) * kChunk + k * kLanes);
  }
}

/// Finds a chunk's phases, less their whole turns.
HWY_INLINE void project(const WaveTile& tile, const float* frequencies, float* HWY_RESTRICT out) {
  for (Index top = 0; top < kRows; top += kRowsAtOnce) {
    for (Index j = 0; j < kChunk; j += 4 * kLanes) projectRows(tile, top, frequencies + j, out + j);
  }
}

/// With s = √2·sin πx and c = √2·cos πx, from minimax polynomials on |x| ≤ ½:
/// cos 2πx = 1 − s² and sin 2πx = s·c.
HWY_INLINE void makeWaves(float* HWY_RESTRICT phases, float* HWY_RESTRICT sines) {
  const Floats d;
#pragma GCC unroll 2
  for (Index i = 0; i < kPanel; i += kLanes) {
    const auto x = hn::Load(d, phases + i);
    const auto q = hn::Mul(x, x);
    const auto next = [&](auto sum, float term)
                          HWY_ATTR { return hn::MulAdd(sum, q, hn::Set(d, term)); };
    const auto s = hn::Mul(
        x, next(next(next(hn::Set(d, -0.784374032F), 3.59478808F), -7.30744342F), 4.4428679F));
    const auto c =
        next(next(next(next(hn::Set(d, 0.310698192F), -1.88356299F), 5.73946117F), -6.97885099F),
             1.4142135F);
    hn::Store(hn::NegMulAdd(s, s, hn::Set(d, 1.0F)), d, phases + i);
    hn::Store(hn::Mul(s, c), d, sines + i);
  }
}

/// Adds a chunk's share of Zv to a vector of partial sums per row.
HWY_INLINE void addDots(const float* z, const float* v, float* HWY_RESTRICT dots) {
  const Floats d;
  const auto at = [&](Index row) HWY_ATTR { return hn::Load(d, dots + row * kChunk); };
  auto s0 = at(0), s1 = at(1), s2 = at(2), s3 = at(3), s4 = at(4), s5 = at(5), s6 = at(6),
       s7 = at(7);
  for (Index panel = 0; panel < 2; ++panel) {
    for (Index j = 0; j < kChunk; j += kLanes) {
      const auto w = hn::Load(d, v + panel * kChunk + j);
      const auto add = [&](Index row, auto& sum) HWY_ATTR {
        sum = hn::MulAdd(hn::Load(d, z + panel * kPanel + row * kChunk + j), w, sum);
      };
      add(0, s0), add(1, s1), add(2, s2), add(3, s3), add(4, s4), add(5, s5), add(6, s6),
          add(7, s7);
    }
  }
  const auto put = [&](Index row, auto sum) HWY_ATTR { hn::Store(sum, d, dots + row * kChunk); };
  put(0, s0), put(1, s1), put(2, s2), put(3, s3), put(4, s4), put(5, s5), put(6, s6), put(7, s7);
}

/// sums ← sums + Zᵀu. The last panels were made last, so they are the likeliest to be in the cache.
HWY_INLINE void addRows(const WaveTile& tile, Index output, const float* z, const float* dots) {
  const Floats d;
  const auto u = [&](Index row) HWY_ATTR {
    if (row >= tile.rows) return hn::Zero(d);
    return hn::Add(hn::SumOfLanes(d, hn::Load(d, dots + row * kChunk)),
                   hn::Set(d, tile.offsets[output * kRows + row]));
  };
  const auto u0 = u(0), u1 = u(1), u2 = u(2), u3 = u(3), u4 = u(4), u5 = u(5), u6 = u(6), u7 = u(7);
  float* sums = tile.sums + output * 2 * tile.chunks * kChunk;
  for (Index panel = 2 * tile.chunks - 1; panel >= 0; --panel) {
    for (Index j = 0; j < kChunk; j += kLanes) {
      auto sum = hn::Load(d, sums + panel * kChunk + j);
      const auto add = [&](Index row, auto weight) HWY_ATTR {
        sum = hn::MulAdd(hn::Load(d, z + panel * kPanel + row * kChunk + j), weight, sum);
      };
      add(0, u0), add(1, u1), add(2, u2), add(3, u3), add(4, u4), add(5, u5), add(6, u6),
          add(7, u7);
      hn::Store(sum, d, sums + panel * kChunk + j);
    }
  }
}

void addWaveProduct(const WaveTile& given) {
  const WaveTile tile = given;  // So that no store can be thought to change it.
  const Floats d;
  float* dots = tile.scratch + 2 * tile.chunks * kPanel;
  for (Index i = 0; i < tile.outputs * kRows; ++i) hn::Store(hn::Zero(d), d, dots + i * kChunk);
  for (Index chunk = 0; chunk < tile.chunks; ++chunk) {
    float* z = tile.scratch + 2 * chunk * kPanel;
    project(tile, tile.frequencies + chunk * (tile.inputs + 1) * kChunk, z);
    makeWaves(z, z + kPanel);
    for (Index output = 0; tile.v != nullptr && output < tile.outputs; ++output) {
      addDots(z, tile.v + (output * tile.chunks + chunk) * 2 * kChunk, dots + output * kPanel);
    }
  }
  for (Index output = 0; output < tile.outputs; ++output)
    addRows(tile, output, tile.scratch, dots + output * kPanel);
}

}  // namespace
}  // namespace bochner::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bochner::simd {

HWY_EXPORT(addWaveProduct);

void addWaveProduct(const WaveTile& tile) {
  HWY_DYNAMIC_DISPATCH(addWaveProduct)(tile);
}

}  // namespace bochner::simd
#endif
