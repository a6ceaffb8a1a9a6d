#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/linalg/matrix.h"
#include "core/linalg/simd.h"

namespace bochner {

/// A kernel's value, as steps that SIMD and the exported models can all follow: fold the inputs of
/// Δ·scale/ℓ into one number v, then let it decay.
struct Recipe {
  enum class Decay {
    None,         ///< v
    Exponential,  ///< exp(−v)
    OfRoot,       ///< (1 + linear·s + quadratic·s²)·exp(−s), with s = √v
  };

  simd::Fold fold = simd::Fold::SumOfSquares;
  double scale = 1;
  Decay decay = Decay::None;
  double linear = 0;
  double quadratic = 0;
};

/// A shift-invariant kernel with k(0) = 1, described by what it can do. Feature maps ask for a
/// capability, which is null where the kernel lacks it, and never for a kernel's name.
struct Kernel {
  std::string_view id;
  std::string_view name;
  std::string_view formula;  ///< Rich text.

  Recipe recipe;

  /// Whether k is a product of one factor per input.
  bool separable = false;

  /// Whether k depends on the Euclidean distance alone, so that its spectrum has no direction.
  bool isotropic = false;

  /// A frequency ω from the kernel's spectrum at ℓ = 1, so that E cos ω·Δ = k(Δ). It is made from
  /// uniform numbers: one per input, and one more that the inputs share.
  void (*frequency)(std::span<const double> perInput, double shared,
                    std::span<double> omega) = nullptr;

  /// The quantile of the grid pitch at ℓ = 1, whose density is δ·k″(δ).
  double (*pitch)(double u) = nullptr;

  /// scikit-learn's `gamma` for a length scale.
  double (*gamma)(double lengthScale) = nullptr;

  /// out(i, j) ← k(xᵢ, yⱼ), for rows xᵢ of x and yⱼ of y.
  void evaluate(const ConstMatrixRef& x, const ConstMatrixRef& y, double lengthScale,
                MatrixRef out) const;
};

/// A kernel at one length scale.
struct ScaledKernel {
  const Kernel* shape = nullptr;
  double lengthScale = 1;

  Matrix operator()(const ConstMatrixRef& x, const ConstMatrixRef& y) const {
    Matrix values(x.rows(), y.rows());
    shape->evaluate(x, y, lengthScale, values);
    return values;
  }

  bool operator==(const ScaledKernel&) const = default;
};

/// Kernel::frequency for a spectrum whose inputs are independent, each with this quantile.
template <double (*Quantile)(double)>
void independentFrequency(std::span<const double> perInput, double /*shared*/,
                          std::span<double> omega) {
  std::transform(perInput.begin(), perInput.end(), omega.begin(), Quantile);
}

}  // namespace bochner
