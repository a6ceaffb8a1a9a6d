#include "core/base/quantiles.h"
#include "core/kernels/kernel_shape.h"

namespace bochner {

extern constinit const KernelShape kCauchy{
    .id = "cauchy",
    .name = "Cauchy",
    .formula = "∏ 1/(1 + Δ<sub><i>m</i></sub><sup>2</sup>/ℓ<sup>2</sup>)",
    .recipe = [](ParameterValues) { return Recipe{simd::Fold::ProductOfCauchies}; },
    .separable = true,
    .frequency = independentFrequency<quantile::laplace>,
};

}  // namespace bochner
