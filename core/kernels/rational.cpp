#include <array>
#include <cmath>

#include "core/kernels/kernel_table.h"

namespace bochner {

namespace {

constexpr std::array kRationalParameters{KernelParameter{
    .key = "alpha",
    .label = "Shape α",
    .help = "A small α mixes many length scales. As α grows, the kernel becomes the Gaussian.",
    .standard = 1,
    .allowed = {1e-2, 1e6},
    .usual = {0.1, 100},
}};

}  // namespace

/// A mixture of Gaussians whose 1/ℓ² is Gamma(α) distributed.
constinit const KernelShape kRational{
    .id = "rational",
    .name = "Rational quadratic",
    .formula = "(1 + ‖Δ‖<sup>2</sup>/2αℓ<sup>2</sup>)<sup>−α</sup>",
    .parameters = kRationalParameters,
    .recipe =
        [](ParameterValues values) {
          const double alpha = values[0];
          return Recipe{.scale = 1 / std::sqrt(2 * alpha),
                        .decay = Recipe::Decay::ByFormula,
                        .formula = pow(1 + Formula::variable(), -alpha)};
        },
    .isotropic = true,
    .frequency =
        [](ParameterValues values, std::span<const double> perInput, double shared,
           std::span<double> omega) {
          const double alpha = values[0];
          normalFrequency(std::sqrt(quantile::gamma(alpha, shared) / alpha), perInput, omega);
        },
};

}  // namespace bochner
