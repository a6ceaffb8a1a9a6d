#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/base/index.h"
#include "core/linalg/formula.h"

/// Inner loops, compiled for several instruction sets; the best that the processor has is used.
namespace bochner::simd {

/// A matrix stored by column. Eigen stays out of code that is built for other instruction sets.
template <class T>
struct View {
  T* data;
  Index rows;
  Index columns;
  Index stride;

  T* column(Index j) const { return data + j * stride; }
};

template <class Dense>
auto viewOf(Dense&& matrix) {
  using T = std::remove_pointer_t<decltype(matrix.data())>;
  return View<T>{matrix.data(), matrix.rows(), matrix.cols(), matrix.outerStride()};
}

/// Replaces each phase t by a·cos 2πt, and writes a·sin 2πt to `sines` unless that is null.
/// Phases are in turns, whose whole part drops out exactly however large it is.
void waves(View<double> phases, double* sines, double amplitude);
void waves(View<float> phases, float* sines, float amplitude);

/// out ← base + factor·step, over `size` values. `out` may be `base` or `step`.
void addMultiple(const double* base, double factor, const double* step, Index size, double* out);

/// Ways to combine the differences Δₘ = scale·(xₘ − yₘ) of two rows.
enum class Fold {
  SumOfSquares,       ///< Σ Δₘ²
  SumOfMagnitudes,    ///< Σ |Δₘ|
  ProductOfCauchies,  ///< ∏ 1/(1 + Δₘ²)
  ProductOfHats,      ///< ∏ max(0, 1 − |Δₘ|)
};

/// out(i, j) ← the fold of row i of x with row j of y.
void foldPairs(Fold fold, View<const double> x, View<const double> y, double scale,
               View<double> out);

/// sums[m] += Σᵢⱼ weights(i, j)·Δₘ², or the same of |Δₘ|, where Δ is row i of x less row j of y.
/// The fold is one of the two sums.
void weighPairs(Fold fold, View<const double> x, View<const double> y, View<const double> weights,
                double* sums);

/// v ← exp(−v), for v ≥ 0. Results under 1e-60 become 0, as subnormal products are slow.
void negativeExp(View<double> values);

/// v ← (1 + a·s + b·s²)·exp(−s), with s = √v.
void polynomialTimesExpOfRoot(View<double> values, double a, double b);

/// v ← formula(v). As in negativeExp, an exponential under 1e-60 becomes 0.
void applyFormula(View<double> values, const Formula& formula);

/// An input along which a grid has more than one cell.
struct CutInput {
  Index column;
  double inversePitch;
  double offset;
  std::uint64_t multiplier;
};

/// keys[i] ← Σ ⌊x(i, column)·inversePitch − offset⌋·multiplier over the inputs, modulo 2⁶⁴.
void cellKeys(View<const double> x, std::span<const CutInput> inputs, std::uint64_t* keys);

/// out(i, j) ← scale × the number of columns in which row i of a equals row j of b.
void countMatches(View<const std::int32_t> a, View<const std::int32_t> b, double scale,
                  View<double> out);

struct Target {
  std::int64_t id = 0;
  std::string name;
};

/// The instruction sets that were compiled and that this processor has, the best first.
std::vector<Target> targets();

/// Makes the process use one target for as long as it lives. For tests, while no work runs.
class ScopedTarget {
 public:
  explicit ScopedTarget(const Target& target);
  ~ScopedTarget();
  ScopedTarget(const ScopedTarget&) = delete;
  ScopedTarget& operator=(const ScopedTarget&) = delete;
};

}  // namespace bochner::simd
