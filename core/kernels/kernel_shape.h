#pragma once

#include <numbers>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/quantiles.h"
#include "core/linalg/rows.h"
#include "core/linalg/simd.h"

namespace bochner {

/// A kernel's value, as steps that SIMD and the exported models can all follow: fold the inputs of
/// Δ·scale/ℓ into one number v, then let it decay.
struct Recipe {
  /// The commonest decays have loops of their own. Any other is a formula.
  enum class Decay {
    None,         ///< v
    Exponential,  ///< exp(−v)
    OfRoot,       ///< (1 + linear·s + quadratic·s²)·exp(−s), with s = √v
    ByFormula,    ///< formula(v)
  };

  simd::Fold fold = simd::Fold::SumOfSquares;
  double scale = 1;
  Decay decay = Decay::None;
  double linear = 0;
  double quadratic = 0;
  Formula formula = Formula::variable();

  /// Replaces each folded v by the kernel's value.
  void applyDecay(simd::View<double> values) const;
};

/// A number that a shape takes beside its length scale. Each becomes a setting, with a slider.
/// Shapes that use the same key share the setting, and no other setting may have that key.
struct KernelParameter {
  std::string_view key;    ///< As in `rational(alpha=2)`.
  std::string_view label;  ///< It ends in the parameter's symbol.
  std::string_view help;
  double standard = 1;  ///< The default. It is infinite for a parameter that may be left out.
  Interval allowed;
  Interval usual;      ///< What the slider covers, on a log scale.
  bool whole = false;  ///< Whether it is a whole number, which no gradient can move.
};

/// A value for each of a shape's parameters, in their order.
using ParameterValues = std::span<const double>;

/// A normal bump in a spectrum, at ± its centre. Frequencies are in cycles per unit.
struct Bump {
  double centre = 0;
  double width = 0;
  double weight = 1;

  /// The width of the spectrum of a Gaussian kernel with that length scale.
  static double widthOf(double length) { return 1 / (2 * std::numbers::pi * length); }
};

/// A shape that is no recipe: one with a period, which ℓ must not stretch, or one that depends on
/// more than x − y. Exported models know these by their shapes' ids.
struct DirectForm {
  /// out(i, j) ← k(xᵢ, yⱼ).
  void (*evaluate)(ParameterValues values, double lengthScale, const Rows& x, const Rows& y,
                   MatrixRef out) = nullptr;
  /// As KernelShape::frequency, but at that length scale. It is null unless k is shift-invariant.
  void (*frequency)(ParameterValues values, double lengthScale, std::span<const double> perInput,
                    std::span<double> omega) = nullptr;
  /// The spectrum along one input, as a mixture of bumps. It is null if `frequency` is.
  std::vector<Bump> (*bumps)(ParameterValues values, double lengthScale) = nullptr;
};

/// One entry of the table of kernels, at ℓ = 1, described by what it can do. Feature maps ask for a
/// capability, which is null where the shape lacks it, and never for a shape's name.
struct KernelShape {
  std::string_view id;
  std::string_view name;
  std::string_view formula;  ///< The formula to show, as rich text.
  std::span<const KernelParameter> parameters{};

  /// A shape has either a recipe or a direct form.
  Recipe (*recipe)(ParameterValues values) = nullptr;
  DirectForm direct{};

  /// Whether k is a product of one factor per input.
  bool separable = false;

  /// Whether k depends on the Euclidean distance alone, so that its spectrum has no direction.
  bool isotropic = false;

  /// Whether ℓ is a distance along the inputs. The periodic kernel's is not: it says how much
  /// detail one period holds, and the kernel's reach is its decay.
  bool lengthHasUnits = true;

  /// Whether k is the inner product of u = (x/ℓ, 1), so that u serves as its features, with no
  /// draw.
  bool isLinear = false;

  /// Writes a frequency ω from the spectrum, so that E cos ω·Δ = k(Δ). It is made from uniform
  /// numbers: one per input, and one more that the inputs share.
  void (*frequency)(ParameterValues values, std::span<const double> perInput, double shared,
                    std::span<double> omega) = nullptr;

  /// The quantile of the grid pitch, whose density is δ·k″(δ).
  double (*pitch)(ParameterValues values, double u) = nullptr;

  /// scikit-learn's `gamma` for a length scale.
  double (*gamma)(double lengthScale) = nullptr;

  bool hasSpectrum() const { return frequency != nullptr || direct.frequency != nullptr; }
  bool shiftInvariant() const { return recipe != nullptr || direct.frequency != nullptr; }
};

/// KernelShape::frequency for a spectrum whose inputs are independent, each with this quantile.
template <double (*Quantile)(double)>
void independentFrequency(ParameterValues /*values*/, std::span<const double> perInput,
                          double /*shared*/, std::span<double> omega) {
  std::transform(perInput.begin(), perInput.end(), omega.begin(), Quantile);
}

/// Writes ω ~ N(0, stretch²·I). A random stretch makes the kernel a mixture of Gaussians.
inline void normalFrequency(double stretch, std::span<const double> perInput,
                            std::span<double> omega) {
  std::transform(perInput.begin(), perInput.end(), omega.begin(),
                 [stretch](double u) { return stretch * quantile::normal(u); });
}

}  // namespace bochner
