#include <cmath>
#include <numbers>

#include "core/base/quantiles.h"
#include "core/kernels/kernel_table.h"

namespace bochner {
namespace {

constexpr double kRootOfFive = 2 * std::numbers::phi - 1;

/// Student's t with 2ν degrees of freedom: g·√(2ν/χ²), for g ~ N(0, I) and one χ² per vector.
template <int TwoNu>
void studentFrequency(ParameterValues /*values*/, std::span<const double> perInput, double shared,
                      std::span<double> omega) {
  const double chiSquared = 2 * quantile::gamma(TwoNu / 2.0, shared);
  normalFrequency(std::sqrt(TwoNu / chiSquared), perInput, omega);
}

}  // namespace

constinit const KernelShape kMatern12{
    .id = "matern12",
    .name = "Matérn 1/2",
    .formula = "exp(−‖<i>x</i> − <i>y</i>‖<sub>2</sub>/ℓ)",
    .recipe =
        [](ParameterValues) {
          return Recipe{simd::Fold::SumOfSquares, 1, Recipe::Decay::OfRoot};
        },
    .isotropic = true,
    .frequency = studentFrequency<1>,
};

constinit const KernelShape kMatern32{
    .id = "matern32",
    .name = "Matérn 3/2",
    .formula = "(1 + <i>s</i>)e<sup>−<i>s</i></sup>, <i>s</i> = √3‖Δ‖/ℓ",
    .recipe =
        [](ParameterValues) {
          return Recipe{simd::Fold::SumOfSquares, std::numbers::sqrt3, Recipe::Decay::OfRoot, 1};
        },
    .isotropic = true,
    .frequency = studentFrequency<3>,
};

constinit const KernelShape kMatern52{
    .id = "matern52",
    .name = "Matérn 5/2",
    .formula = "(1 + <i>s</i> + <i>s</i><sup>2</sup>/3)e<sup>−<i>s</i></sup>, <i>s</i> = √5‖Δ‖/ℓ",
    .recipe =
        [](ParameterValues) {
          return Recipe{simd::Fold::SumOfSquares, kRootOfFive, Recipe::Decay::OfRoot, 1, 1.0 / 3};
        },
    .isotropic = true,
    .frequency = studentFrequency<5>,
};

}  // namespace bochner
