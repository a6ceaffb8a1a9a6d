#include "core/base/quantiles.h"
#include "core/kernels/kernel_table.h"

namespace bochner {

constinit const KernelShape kLaplacian{
    .id = "laplacian",
    .name = "Laplacian (L1)",
    .formula = "exp(−‖<i>x</i> − <i>y</i>‖<sub>1</sub>/ℓ)",
    .recipe =
        [](ParameterValues) {
          return Recipe{simd::Fold::SumOfMagnitudes, 1, Recipe::Decay::Exponential};
        },
    .separable = true,
    .frequency = independentFrequency<quantile::cauchy>,
    .pitch = [](ParameterValues, double u) { return quantile::gammaOfTwo(u); },
    .gamma = [](double lengthScale) { return 1 / lengthScale; },
};

}  // namespace bochner
