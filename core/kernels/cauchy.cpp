#include "core/base/quantiles.h"
#include "core/kernels/kernel_table.h"

namespace bochner {

constinit const KernelShape kCauchy{
    .id = "cauchy",
    .name = "Cauchy",
    .formula = "∏ 1/(1 + Δ<sub><i>m</i></sub><sup>2</sup>/ℓ<sup>2</sup>)",
    .recipe = [](ParameterValues) { return Recipe{simd::Fold::ProductOfCauchies}; },
    .separable = true,
    .frequency = independentFrequency<quantile::laplace>,
};

}  // namespace bochner
