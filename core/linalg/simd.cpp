#include "core/linalg/simd.h"

#include <array>
#include <limits>
#include <numbers>

// Highway compiles this file once per instruction set, by including it again.
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/linalg/simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <hwy/contrib/math/math-inl.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace bochner::simd::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Calls step(tag, i) on whole vectors of [0, size), then on the single elements left over.
template <class T, class Step>
HWY_INLINE void sweep(Index size, const Step& step) {
  const hn::ScalableTag<T> whole;
  const auto lanes = static_cast<Index>(hn::Lanes(whole));
  Index i = 0;
  for (; i + lanes <= size; i += lanes) step(whole, i);
  for (; i < size; ++i) step(hn::CappedTag<T, 1>(), i);
}

template <class T, class Function>
HWY_INLINE void transform(View<T> values, const Function& function) {
  for (Index j = 0; j < values.columns; ++j) {
    T* column = values.column(j);
    sweep<T>(values.rows, [&](auto d, Index i) HWY_ATTR {
      hn::StoreU(function(d, hn::LoadU(d, column + i)), d, column + i);
    });
  }
}

/// Enough Taylor terms to reach the type's rounding within a quarter turn of 0.
template <class T>
constexpr int kTerms = sizeof(T) == sizeof(float) ? 7 : 11;

/// The coefficients in x² of a·cos πx (first power 0) or of a·sin(πx)/x (first power 1).
template <class T>
std::array<T, kTerms<T>> taylorSeries(int firstPower, double amplitude) {
  constexpr double kPi = std::numbers::pi;
  std::array<T, kTerms<T>> coefficients{};
  double term = firstPower == 0 ? amplitude : amplitude * kPi;
  int power = firstPower;
  for (T& coefficient : coefficients) {
    coefficient = static_cast<T>(term);
    power += 2;
    term *= -kPi * kPi / (power * (power - 1));
  }
  return coefficients;
}

template <class D, class T = hn::TFromD<D>>
HWY_INLINE hn::Vec<D> polynomial(D d, const std::array<T, kTerms<T>>& coefficients, hn::Vec<D> x) {
  auto sum = hn::Set(d, coefficients.back());
#pragma GCC unroll 16
  for (int k = kTerms<T> - 2; k >= 0; --k) sum = hn::MulAdd(sum, x, hn::Set(d, coefficients[k]));
  return sum;
}

template <class T>
void wavesOf(View<T> phases, T* sines, T amplitude) {
  const auto cosineSeries = taylorSeries<T>(0, amplitude);
  const auto sineSeries = taylorSeries<T>(1, amplitude);
  for (Index j = 0; j < phases.columns; ++j) {
    T* column = phases.column(j);
    T* sineColumn = sines == nullptr ? nullptr : sines + j * phases.stride;
    sweep<T>(phases.rows, [&](auto d, Index i) HWY_ATTR {
      // The angle is π(x + h) with |x| ≤ ½ and h in {−1, 0, 1}; h ≠ 0 flips both signs.
      const auto turns = hn::LoadU(d, column + i);
      const auto fraction = hn::Sub(turns, hn::Round(turns));
      const auto halfTurns = hn::Add(fraction, fraction);
      const auto h = hn::Round(halfTurns);
      const auto x = hn::Sub(halfTurns, h);
      const auto square = hn::Mul(x, x);
      const auto sign = hn::NegMulAdd(hn::Add(h, h), h, hn::Set(d, T{1}));
      hn::StoreU(hn::Mul(sign, polynomial(d, cosineSeries, square)), d, column + i);
      if (sineColumn == nullptr) return;
      hn::StoreU(hn::Mul(hn::Mul(sign, x), polynomial(d, sineSeries, square)), d, sineColumn + i);
    });
  }
}

void wavesInDouble(View<double> phases, double* sines, double amplitude) {
  wavesOf(phases, sines, amplitude);
}

void wavesInFloat(View<float> phases, float* sines, float amplitude) {
  wavesOf(phases, sines, amplitude);
}

void addMultiple(const double* base, double factor, const double* step, Index size, double* out) {
  sweep<double>(size, [=](auto d, Index i) HWY_ATTR {
    hn::StoreU(hn::MulAdd(hn::Set(d, factor), hn::LoadU(d, step + i), hn::LoadU(d, base + i)), d,
               out + i);
  });
}

// Each entry below the diagonal is read once, and used for its row and for its column. Four columns
// are taken at a time. The vectors are counted from the last row, so that they are aligned in every
// column if the matrix's end and stride are.
void addSymmetricProduct(View<const double> a, const double* v, Sweep order, double* out) {
  const hn::ScalableTag<double> d;
  const auto lanes = static_cast<Index>(hn::Lanes(d));
  const Index groups = a.rows / 4 + 1;
  for (Index g = 0; g < groups; ++g) {
    const Index end = a.rows - 4 * (order == Sweep::Forwards ? groups - 1 - g : g);
    const Index first = std::max<Index>(end - 4, 0);
    const Index firstWhole = end - first == 4 ? end + (a.rows - end) % lanes : a.rows;
    for (Index j = first; j < end; ++j) {
      const double* column = a.column(j);
      double dot = column[j] * v[j];
      for (Index i = j + 1; i < firstWhole; ++i) {
        dot += column[i] * v[i];
        out[i] += column[i] * v[j];
      }
      out[j] += dot;
    }
    if (firstWhole == a.rows) continue;
    auto dot0 = hn::Zero(d), dot1 = dot0, dot2 = dot0, dot3 = dot0;
    const auto v0 = hn::Set(d, v[first]), v1 = hn::Set(d, v[first + 1]),
               v2 = hn::Set(d, v[first + 2]), v3 = hn::Set(d, v[first + 3]);
    for (Index i = firstWhole; i < a.rows; i += lanes) {
      const auto given = hn::LoadU(d, v + i);
      auto sum = hn::LoadU(d, out + i);
      const auto add = [&](Index j, auto factor, auto& dot) HWY_ATTR {
        const auto entries = hn::LoadU(d, a.column(first + j) + i);
        dot = hn::MulAdd(entries, given, dot);
        sum = hn::MulAdd(entries, factor, sum);
      };
      add(0, v0, dot0), add(1, v1, dot1), add(2, v2, dot2), add(3, v3, dot3);
      hn::StoreU(sum, d, out + i);
    }
    const auto finish = [&](Index j, auto dot)
                            HWY_ATTR { out[first + j] += hn::GetLane(hn::SumOfLanes(d, dot)); };
    finish(0, dot0), finish(1, dot1), finish(2, dot2), finish(3, dot3);
  }
}

/// Folds each row of x with each row of y, four of y's at a time so that one load of x serves four
/// independent sums. step(d, sum, xₘ, yₘ) adds one column; store(d, sum, out) finishes.
template <class T, class Out, class Step, class Store>
HWY_INLINE void foldRows(View<const T> x, View<const T> y, View<Out> out, T start, const Step& step,
                         const Store& store) {
  for (Index j0 = 0; j0 < y.rows; j0 += 4) {
    const Index j1 = std::min(j0 + 1, y.rows - 1);
    const Index j2 = std::min(j0 + 2, y.rows - 1);
    const Index j3 = std::min(j0 + 3, y.rows - 1);
    sweep<T>(x.rows, [&](auto d, Index i) HWY_ATTR {
      auto sum0 = hn::Set(d, start);
      auto sum1 = sum0;
      auto sum2 = sum0;
      auto sum3 = sum0;
      for (Index m = 0; m < x.columns; ++m) {
        const auto left = hn::LoadU(d, x.column(m) + i);
        const T* right = y.column(m);
        sum0 = step(d, sum0, left, hn::Set(d, right[j0]));
        sum1 = step(d, sum1, left, hn::Set(d, right[j1]));
        sum2 = step(d, sum2, left, hn::Set(d, right[j2]));
        sum3 = step(d, sum3, left, hn::Set(d, right[j3]));
      }
      store(d, sum0, out.column(j0) + i);
      store(d, sum1, out.column(j1) + i);
      store(d, sum2, out.column(j2) + i);
      store(d, sum3, out.column(j3) + i);
    });
  }
}

template <class T>
void foldPairsOf(Fold fold, View<const T> x, View<const T> y, T scale, View<T> out) {
  const auto storeTimes = [](T factor) HWY_ATTR {
    return [factor](auto d, auto sum, T* to)
               HWY_ATTR { hn::StoreU(hn::Mul(sum, hn::Set(d, factor)), d, to); };
  };
  const auto addSquare = [](auto, auto sum, auto a, auto b)
                             HWY_ATTR { return hn::MulAdd(hn::Sub(a, b), hn::Sub(a, b), sum); };
  const auto addMagnitude = [](auto, auto sum, auto a, auto b)
                                HWY_ATTR { return hn::Add(sum, hn::Abs(hn::Sub(a, b))); };
  const auto timesOnePlusSquare = [scale](auto d, auto product, auto a, auto b) HWY_ATTR {
    const auto delta = hn::Mul(hn::Sub(a, b), hn::Set(d, scale));
    return hn::Mul(product, hn::MulAdd(delta, delta, hn::Set(d, T{1})));
  };
  const auto storeReciprocal = [](auto d, auto product, T* to) HWY_ATTR {
    hn::StoreU(hn::Div(hn::Set(d, T{1}), product), d, to);
  };
  const auto timesHat = [scale](auto d, auto product, auto a, auto b) HWY_ATTR {
    const auto hat = hn::NegMulAdd(hn::Abs(hn::Sub(a, b)), hn::Set(d, scale), hn::Set(d, T{1}));
    return hn::Mul(product, hn::Max(hat, hn::Zero(d)));
  };
  switch (fold) {
    case Fold::SumOfSquares:
      return foldRows(x, y, out, T{0}, addSquare, storeTimes(scale * scale));
    case Fold::SumOfMagnitudes:
      return foldRows(x, y, out, T{0}, addMagnitude, storeTimes(scale));
    case Fold::ProductOfCauchies:
      return foldRows(x, y, out, T{1}, timesOnePlusSquare, storeReciprocal);
    case Fold::ProductOfHats:
      return foldRows(x, y, out, T{1}, timesHat, storeTimes(1));
  }
}

void foldDoubles(Fold fold, View<const double> x, View<const double> y, double scale,
                 View<double> out) {
  foldPairsOf(fold, x, y, scale, out);
}

void foldFloats(Fold fold, View<const float> x, View<const float> y, float scale, View<float> out) {
  foldPairsOf(fold, x, y, scale, out);
}

void countMatches(View<const std::int32_t> a, View<const std::int32_t> b, double scale,
                  View<double> out) {
  const auto addMatch = [](auto d, auto count, auto left, auto right) HWY_ATTR {
#if HWY_TARGET <= HWY_AVX3
    return hn::IfThenElse(hn::Eq(left, right), hn::Add(count, hn::Set(d, 1)), count);
#else
    // Without registers for masks, a comparison gives −1 in each lane where it holds.
    return hn::Sub(count, hn::VecFromMask(d, hn::Eq(left, right)));
#endif
  };
  const auto store = [scale](auto d, auto count, double* to) HWY_ATTR {
    std::array<std::int32_t, hn::MaxLanes(decltype(d)())> counts{};
    hn::StoreU(count, d, counts.data());
    for (std::size_t lane = 0; lane < hn::Lanes(d); ++lane) to[lane] = scale * counts[lane];
  };
  foldRows(a, b, out, std::int32_t{0}, addMatch, store);
}

void sumSignedWeights(View<const double> x, View<const double> weights, View<double> out) {
  sweep<double>(x.rows, [&](auto d, Index i) HWY_ATTR {
    for (Index m = 0; m < x.columns; ++m) {
      const double* others = x.column(m);
      const auto own = hn::LoadU(d, others + i);
      auto ofLower = hn::Zero(d);
      auto ofHigher = ofLower;
      for (Index j = 0; j < x.rows; ++j) {
        const auto other = hn::Set(d, others[j]);
        const auto weight = hn::LoadU(d, weights.column(j) + i);
        ofLower = hn::Add(ofLower, hn::IfThenElseZero(hn::Lt(other, own), weight));
        ofHigher = hn::Add(ofHigher, hn::IfThenElseZero(hn::Gt(other, own), weight));
      }
      hn::StoreU(hn::Sub(ofLower, ofHigher), d, out.column(m) + i);
    }
  });
}

/// exp(−138) ≈ 1e-60, and exp(−35) ≈ 1e-15.
template <class T>
constexpr T kLargestExponent = sizeof(T) == sizeof(float) ? 35 : 138;

template <class D>
HWY_INLINE hn::Vec<D> expOfMinus(D d, hn::Vec<D> v) {
  const auto limit = hn::Set(d, kLargestExponent<hn::TFromD<D>>);
  return hn::IfThenZeroElse(hn::Gt(v, limit), hn::Exp(d, hn::Neg(hn::Min(v, limit))));
}

template <class T>
void negativeExpOf(View<T> values) {
  transform(values, [](auto d, auto v) HWY_ATTR { return expOfMinus(d, v); });
}

void negativeExpOfDoubles(View<double> values) {
  negativeExpOf(values);
}

void negativeExpOfFloats(View<float> values) {
  negativeExpOf(values);
}

template <class T>
void decayOfRoot(View<T> values, T a, T b) {
  transform(values, [a, b](auto d, auto v) HWY_ATTR {
    const auto s = hn::Min(hn::Sqrt(v), hn::Set(d, 2 * kLargestExponent<T>));
    const auto factor =
        hn::MulAdd(hn::MulAdd(hn::Set(d, b), s, hn::Set(d, a)), s, hn::Set(d, T{1}));
    return hn::Mul(factor, expOfMinus(d, s));
  });
}

void decayOfRootInDouble(View<double> values, double a, double b) {
  decayOfRoot(values, a, b);
}

void decayOfRootInFloat(View<float> values, float a, float b) {
  decayOfRoot(values, a, b);
}

/// Follows the steps for one vector. `stack` has room for a vector per step.
template <class D>
HWY_INLINE hn::Vec<D> followSteps(D d, hn::Vec<D> v, std::span<const Formula::Step> steps,
                                  double* stack) {
  using Operation = Formula::Operation;
  auto top = v;
  const auto pop = [&]() HWY_ATTR { return hn::LoadU(d, stack -= hn::Lanes(d)); };
  for (const Formula::Step& step : steps) {
    switch (step.operation) {
      case Operation::Variable:
      case Operation::Constant:
        hn::StoreU(top, d, stack);
        stack += hn::Lanes(d);
        top = step.operation == Operation::Variable ? v : hn::Set(d, step.constant);
        break;
      case Operation::Add:
        top = hn::Add(pop(), top);
        break;
      case Operation::Subtract:
        top = hn::Sub(pop(), top);
        break;
      case Operation::Multiply:
        top = hn::Mul(pop(), top);
        break;
      case Operation::Divide:
        top = hn::Div(pop(), top);
        break;
      case Operation::Sqrt:
        top = hn::Sqrt(top);
        break;
      case Operation::Exp:
        top = expOfMinus(d, hn::Neg(top));
        break;
      case Operation::Log:
        top = hn::Log(d, hn::Min(top, hn::Set(d, std::numeric_limits<double>::max())));
    }
  }
  return top;
}

void applyFormula(View<double> values, const Formula& formula) {
  std::vector<double> stack(formula.steps().size() * hn::Lanes(hn::ScalableTag<double>()));
  transform(values, [&](auto d, auto v)
                        HWY_ATTR { return followSteps(d, v, formula.steps(), stack.data()); });
}

void cellKeys(View<const double> x, std::span<const CutInput> inputs, std::uint64_t* keys) {
  sweep<double>(x.rows, [&](auto d, Index i) HWY_ATTR {
    const hn::RebindToSigned<decltype(d)> integers;
    const hn::RebindToUnsigned<decltype(d)> words;
    auto key = hn::Zero(words);
    for (const CutInput& input : inputs) {
      const auto position = hn::MulSub(hn::LoadU(d, x.column(input.column) + i),
                                       hn::Set(d, input.inversePitch), hn::Set(d, input.offset));
      const auto cell = hn::BitCast(words, hn::ConvertTo(integers, hn::Floor(position)));
      key = hn::Add(key, hn::Mul(cell, hn::Set(words, input.multiplier)));
    }
    hn::StoreU(key, words, keys + i);
  });
}

}  // namespace
}  // namespace bochner::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bochner::simd {

HWY_EXPORT(wavesInDouble);
HWY_EXPORT(wavesInFloat);
HWY_EXPORT(addMultiple);
HWY_EXPORT(addSymmetricProduct);
HWY_EXPORT(foldDoubles);
HWY_EXPORT(foldFloats);
HWY_EXPORT(countMatches);
HWY_EXPORT(sumSignedWeights);
HWY_EXPORT(negativeExpOfDoubles);
HWY_EXPORT(negativeExpOfFloats);
HWY_EXPORT(decayOfRootInDouble);
HWY_EXPORT(decayOfRootInFloat);
HWY_EXPORT(applyFormula);
HWY_EXPORT(cellKeys);

namespace {

void chooseTarget() {
  hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

// Highway would choose at the first call, which threads may make at once.
[[maybe_unused]] const bool kTargetChosen = (chooseTarget(), true);

}  // namespace

void waves(View<double> phases, double* sines, double amplitude) {
  HWY_DYNAMIC_DISPATCH(wavesInDouble)(phases, sines, amplitude);
}

void waves(View<float> phases, float* sines, float amplitude) {
  HWY_DYNAMIC_DISPATCH(wavesInFloat)(phases, sines, amplitude);
}

void addMultiple(const double* base, double factor, const double* step, Index size, double* out) {
  HWY_DYNAMIC_DISPATCH(addMultiple)(base, factor, step, size, out);
}

void foldPairs(Fold fold, View<const double> x, View<const double> y, double scale,
               View<double> out) {
  HWY_DYNAMIC_DISPATCH(foldDoubles)(fold, x, y, scale, out);
}

void foldPairs(Fold fold, View<const float> x, View<const float> y, float scale, View<float> out) {
  HWY_DYNAMIC_DISPATCH(foldFloats)(fold, x, y, scale, out);
}

void countMatches(View<const std::int32_t> a, View<const std::int32_t> b, double scale,
                  View<double> out) {
  HWY_DYNAMIC_DISPATCH(countMatches)(a, b, scale, out);
}

void addSymmetricProduct(View<const double> a, const double* v, Sweep order, double* out) {
  HWY_DYNAMIC_DISPATCH(addSymmetricProduct)(a, v, order, out);
}

void sumSignedWeights(View<const double> x, View<const double> weights, View<double> out) {
  HWY_DYNAMIC_DISPATCH(sumSignedWeights)(x, weights, out);
}

void negativeExp(View<double> values) {
  HWY_DYNAMIC_DISPATCH(negativeExpOfDoubles)(values);
}

void negativeExp(View<float> values) {
  HWY_DYNAMIC_DISPATCH(negativeExpOfFloats)(values);
}

void polynomialTimesExpOfRoot(View<double> values, double a, double b) {
  HWY_DYNAMIC_DISPATCH(decayOfRootInDouble)(values, a, b);
}

void polynomialTimesExpOfRoot(View<float> values, float a, float b) {
  HWY_DYNAMIC_DISPATCH(decayOfRootInFloat)(values, a, b);
}

void applyFormula(View<double> values, const Formula& formula) {
  HWY_DYNAMIC_DISPATCH(applyFormula)(values, formula);
}

void cellKeys(View<const double> x, std::span<const CutInput> inputs, std::uint64_t* keys) {
  HWY_DYNAMIC_DISPATCH(cellKeys)(x, inputs, keys);
}

std::vector<Target> targets() {
  std::vector<Target> found;
  for (const std::int64_t id : hwy::SupportedAndGeneratedTargets()) {
    found.push_back({id, hwy::TargetName(id)});
  }
  return found;
}

ScopedTarget::ScopedTarget(const Target& target) {
  hwy::SetSupportedTargetsForTest(target.id);
  chooseTarget();
}

ScopedTarget::~ScopedTarget() {
  hwy::SetSupportedTargetsForTest(0);
  chooseTarget();
}

}  // namespace bochner::simd
#endif
