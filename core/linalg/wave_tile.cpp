#include "core/linalg/wave_tile.h"

// Highway compiles this file once per instruction set, by including it again.
// clang-format off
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

/// Two rows by four vectors at a time: eight independent sums, for six loads.
HWY_INLINE void project(const WaveTile& tile, const float* frequencies,
                        float* HWY_RESTRICT phases) {
  const Floats d;
  const auto n = static_cast<Index>(hn::Lanes(d));
  for (Index row = 0; row < kRows; row += 2) {
    const float* x = tile.dense + row * tile.denseInputs;
    for (Index j = 0; j < kChunk; j += 4 * n) {
      auto a0 = hn::Zero(d), a1 = a0, a2 = a0, a3 = a0, b0 = a0, b1 = a0, b2 = a0, b3 = a0;
      for (Index m = 0; m < tile.denseInputs; ++m) {
        const float* omega = frequencies + m * kChunk + j;
        const auto a = hn::Set(d, x[m]);
        const auto b = hn::Set(d, x[tile.denseInputs + m]);
        const auto add = [&](Index at, auto& first, auto& second) HWY_ATTR {
          const auto w = hn::Load(d, omega + at);
          first = hn::MulAdd(a, w, first);
          second = hn::MulAdd(b, w, second);
        };
        add(0, a0, b0), add(n, a1, b1), add(2 * n, a2, b2), add(3 * n, a3, b3);
      }
      const auto finish = [&](Index i, auto s0, auto s1, auto s2, auto s3) HWY_ATTR {
        for (Index k = tile.flagsBegin[i]; k < tile.flagsBegin[i + 1]; ++k) {
          const float* omega = frequencies + tile.flags[k] * kChunk + j;
          s0 = hn::Add(s0, hn::Load(d, omega));
          s1 = hn::Add(s1, hn::Load(d, omega + n));
          s2 = hn::Add(s2, hn::Load(d, omega + 2 * n));
          s3 = hn::Add(s3, hn::Load(d, omega + 3 * n));
        }
        float* out = phases + i * kChunk + j;
        hn::Store(hn::Sub(s0, hn::Round(s0)), d, out);
        hn::Store(hn::Sub(s1, hn::Round(s1)), d, out + n);
        hn::Store(hn::Sub(s2, hn::Round(s2)), d, out + 2 * n);
        hn::Store(hn::Sub(s3, hn::Round(s3)), d, out + 3 * n);
      };
      finish(row, a0, a1, a2, a3);
      finish(row + 1, b0, b1, b2, b3);
    }
  }
}

/// With s = √2·sin πx and c = √2·cos πx, from minimax polynomials on |x| ≤ ½:
/// cos 2πx = 1 − s² and sin 2πx = s·c.
HWY_INLINE void makeWaves(float* HWY_RESTRICT phases, float* HWY_RESTRICT sines) {
  const Floats d;
  const auto n = static_cast<Index>(hn::Lanes(d));
#pragma GCC unroll 2
  for (Index i = 0; i < kPanel; i += n) {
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
  const auto n = static_cast<Index>(hn::Lanes(d));
  const auto at = [&](Index row) HWY_ATTR { return hn::Load(d, dots + row * kChunk); };
  auto s0 = at(0), s1 = at(1), s2 = at(2), s3 = at(3), s4 = at(4), s5 = at(5), s6 = at(6),
       s7 = at(7);
  for (Index panel = 0; panel < 2; ++panel) {
    for (Index j = 0; j < kChunk; j += n) {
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
  const auto n = static_cast<Index>(hn::Lanes(d));
  const auto u = [&](Index row) HWY_ATTR {
    if (row >= tile.rows) return hn::Zero(d);
    return hn::Add(hn::SumOfLanes(d, hn::Load(d, dots + row * kChunk)),
                   hn::Set(d, tile.offsets[output * kRows + row]));
  };
  const auto u0 = u(0), u1 = u(1), u2 = u(2), u3 = u(3), u4 = u(4), u5 = u(5), u6 = u(6), u7 = u(7);
  float* sums = tile.sums + output * 2 * tile.chunks * kChunk;
  for (Index panel = 2 * tile.chunks - 1; panel >= 0; --panel) {
    for (Index j = 0; j < kChunk; j += n) {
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
    project(tile, tile.frequencies + chunk * tile.inputs * kChunk, z);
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
