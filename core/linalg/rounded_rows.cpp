#include "core/linalg/rounded_rows.h"

#include <algorithm>
#include <array>

#include "core/base/random.h"

// Highway compiles this file once per instruction set, by including it again. AVX3_DL has the dot
// products of AVX-512 VNNI. SVE's vectors cannot be put in arrays, so NEON serves in its place.
// clang-format off
#define HWY_WANT_AVX3_DL
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/linalg/rounded_rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace bochner::simd::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
using Pairs = hn::ScalableTag<std::int32_t>;
constexpr auto kLanes = static_cast<Index>(hn::MaxLanes(Pairs()));
using Strip = RoundedRows::Strip;
constexpr Index kStrip = RoundedRows::kStrip;

// A tile of ZᵀZ is as large as the registers can hold.
constexpr Index kTileRows = 2 * kLanes;
constexpr Index kTileColumns = kLanes == 16 ? 8 : 4;

/// Rounds one vector's worth of Z's columns, from `first`. Entry (i, j) gets noise[5i + j − first].
void roundColumns(View<const float> zt, Index first, const float* noise, Strip& strip) {
  const Floats d;
  const Index rows = zt.columns;
  const auto row = [&](Index i) HWY_ATTR { return hn::LoadU(d, zt.column(i) + first); };
  const auto perRow = [&](auto sum, Index count)
                          HWY_ATTR { return hn::Div(sum, hn::Set(d, static_cast<float>(count))); };

  // The sums below keep their digits because they are taken about a guess at the mean.
  const Index guessRows = std::min<Index>(rows, 16);
  auto guess = hn::Zero(d);
  for (Index i = 0; i < guessRows; ++i) guess = hn::Add(guess, row(i));
  guess = perRow(guess, guessRows);
  HWY_ALIGN std::array<float, RoundedRows::kMostRows * kLanes> centred;
  auto sum = hn::Zero(d), squares = sum, largest = sum;
  for (Index i = 0; i < rows; ++i) {
    const auto value = hn::Sub(row(i), guess);
    hn::Store(value, d, &centred[i * kLanes]);
    sum = hn::Add(sum, value);
    squares = hn::MulAdd(value, value, squares);
    largest = hn::Max(largest, hn::Abs(value));
  }
  const auto rest = perRow(sum, rows);
  const auto step =
      hn::Max(hn::Max(hn::Div(hn::Sqrt(squares), hn::Set(d, 46'000.0F)),
                      hn::Div(hn::Add(largest, hn::Abs(rest)), hn::Set(d, 32'000.0F))),
              hn::Set(d, 1e-20F));

  const Index place = first % kStrip;
  HWY_ALIGN std::array<std::array<float, kLanes>, 3> lanes;
  hn::Store(guess, d, lanes[0].data());
  hn::Store(rest, d, lanes[1].data());
  hn::Store(step, d, lanes[2].data());
  for (Index j = 0; j < kLanes; ++j) {
    strip.means[place + j] = double{lanes[0][j]} + lanes[1][j];
    strip.steps[place + j] = lanes[2][j];
  }

  const Pairs whole;
  const auto inverseStep = hn::Div(hn::Set(d, 1.0F), step);
  const auto rounded = [&](Index i) HWY_ATTR {
    if (i == rows) return hn::Zero(whole);
    const auto value = hn::Sub(hn::Load(d, &centred[i * kLanes]), rest);
    return hn::NearestInt(hn::MulAdd(value, inverseStep, hn::LoadU(d, noise + 5 * i)));
  };
  for (Index i = 0; i < rows; i += 2) {
    hn::Store(
        hn::Or(hn::And(rounded(i), hn::Set(whole, 0xFFFF)), hn::ShiftLeft<16>(rounded(i + 1))),
        whole, &strip.pairs[i / 2 * kStrip + place]);
  }
}

void roundRows(View<const float> zt, const float* noise, Index noiseStarts, RoundedRows& out) {
  for (Index j = 0; j < zt.rows; j += kLanes)
    roundColumns(zt, j, noise + j % noiseStarts, out.strips[j / kStrip]);
}

/// A sum of products of pairs in each lane. Some instruction sets keep it in two parts.
struct PairSums {
  hn::Vec<Pairs> first;
  hn::Vec<Pairs> second;

  HWY_INLINE void add(hn::Vec<Pairs> a, hn::Vec<Pairs> b) {
#if HWY_TARGET == HWY_AVX3_DL
    // Highway 1.0.3 detects this instruction, but does not let the compiler use it.
    auto sum = first.raw;
    asm("vpdpwssd %2, %1, %0" : "+v"(sum) : "v"(a.raw), "v"(b.raw));
    first.raw = sum;
#elif HWY_TARGET == HWY_SCALAR
    first.raw += static_cast<std::int16_t>(a.raw) * static_cast<std::int16_t>(b.raw) +
                 (a.raw >> 16) * (b.raw >> 16);
#else
    const hn::Repartition<std::int16_t, Pairs> halves;
    first = hn::ReorderWidenMulAccumulate(Pairs(), hn::BitCast(halves, a), hn::BitCast(halves, b),
                                          first, second);
#endif
  }
};

using TileSums = std::array<std::array<std::int32_t, kTileRows>, kTileColumns>;

/// Nearly all the time is spent here.
HWY_NOINLINE void multiplyPairs(const std::int32_t* down, const std::int32_t* across, Index pairs,
                                TileSums& out) {
  const Pairs d;
  std::array<std::array<PairSums, 2>, kTileColumns> sums;
#pragma GCC unroll 8
  for (auto& column : sums) column[0] = column[1] = {hn::Zero(d), hn::Zero(d)};
  for (Index k = 0; k < pairs; ++k, down += kStrip, across += kStrip) {
    const auto upper = hn::Load(d, down);
    const auto lower = hn::Load(d, down + kLanes);
#pragma GCC unroll 8
    for (Index j = 0; j < kTileColumns; ++j) {
      const auto factor = hn::Set(d, across[j]);
      sums[j][0].add(upper, factor);
      sums[j][1].add(lower, factor);
    }
  }
#pragma GCC unroll 16
  for (Index s = 0; s < 2 * kTileColumns; ++s) {
    const PairSums& sum = sums[s / 2][s % 2];
    hn::StoreU(hn::RearrangeToOddPlusEven(sum.first, sum.second), d, &out[s / 2][s % 2 * kLanes]);
  }
}

using StripSums = std::array<std::array<double, kStrip>, kStrip>;

// Each column of k sums to 0, but for rounding. So with n rows, entry (i, j) of ZᵀZ is
// n·meanᵢ·meanⱼ + stepᵢ·stepⱼ·Σkᵢkⱼ.
void addStrips(const Strip& down, const Strip& across, Index rows, StripSums& HWY_RESTRICT out) {
  HWY_ALIGN TileSums sums;
  for (Index top = 0; top < kStrip; top += kTileRows) {
    for (Index left = 0; left < kStrip; left += kTileColumns) {
      multiplyPairs(&down.pairs[top], &across.pairs[left], (rows + 1) / 2, sums);
      for (Index j = left; j < left + kTileColumns; ++j) {
        const double total = static_cast<double>(rows) * across.means[j];
        for (Index i = 0; i < kTileRows; ++i) {
          out[j][top + i] = out[j][top + i] + total * down.means[top + i] +
                            across.steps[j] * down.steps[top + i] * sums[j - left][i];
        }
      }
    }
  }
}

void addRoundedGram(std::span<const RoundedRows> parts, Block down, Block across,
                    View<double> gram) {
  for (Index left = across.begin; left < across.end(); left += kStrip) {
    for (Index top = std::max(down.begin, left); top < down.end(); top += kStrip) {
      HWY_ALIGN StripSums sums{};
      for (const RoundedRows& part : parts)
        addStrips(part.strips[top / kStrip], part.strips[left / kStrip], part.rows, sums);
      for (Index j = left; j < std::min(left + kStrip, across.end()); ++j) {
        for (Index i = std::max(top, j); i < std::min(top + kStrip, down.end()); ++i)
          gram.column(j)[i] += sums[j - left][i - top];
      }
    }
  }
}

}  // namespace
}  // namespace bochner::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bochner::simd {

HWY_EXPORT(roundRows);
HWY_EXPORT(addRoundedGram);

void RoundedRows::assign(View<const float> zt, Index firstRow) {
  // All read the same noise, but each column of each part begins at a place of its own.
  constexpr Index kNoiseStarts = 4096;
  static const std::vector<float> noise = [] {
    RandomStream random(Purpose::Probe, 0);
    std::vector<float> values(2 * kNoiseStarts + 5 * kMostRows);
    for (float& value : values) value = static_cast<float>(random.uniform() - 0.5);
    return values;
  }();
  rows = zt.columns;
  strips.resize(zt.rows / kStrip);
  const auto start =
      static_cast<Index>(RandomStream(Purpose::Probe, 1, firstRow).uniform() * kNoiseStarts);
  HWY_DYNAMIC_DISPATCH(roundRows)(zt, &noise[start], kNoiseStarts, *this);
}

void addRoundedGram(std::span<const RoundedRows> parts, Block down, Block across,
                    View<double> gram) {
  HWY_DYNAMIC_DISPATCH(addRoundedGram)(parts, down, across, gram);
}

}  // namespace bochner::simd
#endif
