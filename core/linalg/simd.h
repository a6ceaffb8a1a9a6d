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

/// Replaces each phase t by amplitude·cos 2πt, and writes amplitude·sin 2πt to `sines` unless that
/// is null. Phases are in turns (one turn is 2π radians), so that whole cycles can be removed
/// exactly however large a phase is.
void waves(View<double> phases, double* sines, double amplitude);
void waves(View<float> phases, float* sines, float amplitude);

/// out ← base + factor·step, over `size` values. `out` may be `base` or `step`.
void addMultiple(const double* base, double factor, const double* step, Index size, double* out);

/// The order in which a matrix's columns are read. If a matrix is a little too large for the cache,
/// a pass that goes the other way from the last one starts on the part that is still there.
enum class Sweep { Forwards, Backwards };

/// out ← out + a·v, where `a` is symmetric and only its lower triangle is read.
void addSymmetricProduct(View<const double> a, const double* v, Sweep order, double* out);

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
void foldPairs(Fold fold, View<const float> x, View<const float> y, float scale, View<float> out);

/// out(i, m) ← Σⱼ weights(i, j)·sign(xᵢₘ − xⱼₘ). This is the gradient of Σⱼ weights(i, j)·‖xᵢ −
/// xⱼ‖₁ by row i.
void sumSignedWeights(View<const double> x, View<const double> weights, View<double> out);

/// v ← exp(−v), for v ≥ 0. Results under 1e-60, or 1e-15 for floats, become 0, as subnormal
/// products are slow.
void negativeExp(View<double> values);
void negativeExp(View<float> values);

/// v ← (1 + a·s + b·s²)·exp(−s), with s = √v.
void polynomialTimesExpOfRoot(View<double> values, double a, double b);
void polynomialTimesExpOfRoot(View<float> values, float a, float b);

/// v ← formula(v). As in negativeExp, an exponential under 1e-60 becomes 0.
void applyFormula(View<double> values, const Formula& formula);

/// An input along which a binning grid splits the rows among more than one cell, with the grid's
/// constants for that input.
struct CutInput {
  Index column;
  double inversePitch;
  double offset;
  std::uint64_t multiplier;
};

/// Hashes the grid cell of each row of x:
/// keys[i] ← Σ ⌊x(i, column)·inversePitch − offset⌋·multiplier over the inputs, modulo 2⁶⁴.
void cellKeys(View<const double> x, std::span<const CutInput> inputs, std::uint64_t* keys);

/// out(i, j) ← scale × the number of columns in which row i of a equals row j of b.
void countMatches(View<const std::int32_t> a, View<const std::int32_t> b, double scale,
                  View<double> out);

/// An instruction set, such as AVX2.
struct Target {
  std::int64_t id = 0;
  std::string name;
};

/// The instruction sets that were compiled and that this processor has, the best first.
std::vector<Target> targets();

/// Makes the whole process use one instruction set for as long as this object lives. It is for
/// tests, and must be made and destroyed while no work runs.
class ScopedTarget {
 public:
  explicit ScopedTarget(const Target& target);
  ~ScopedTarget();
  ScopedTarget(const ScopedTarget&) = delete;
  ScopedTarget& operator=(const ScopedTarget&) = delete;
};

}  // namespace bochner::simd
