#include <numbers>

#include "core/base/quantiles.h"
#include "core/kernels/kernel_table.h"

namespace bochner {

constinit const KernelShape kGaussian{
    .id = "gaussian",
    .name = "Gaussian (RBF)",
    .formula = "exp(−‖<i>x</i> − <i>y</i>‖<sup>2</sup>/2ℓ<sup>2</sup>)",
    .recipe =
        [](ParameterValues) {
          return Recipe{simd::Fold::SumOfSquares, 1 / std::numbers::sqrt2,
                        Recipe::Decay::Exponential};
        },
    .separable = true,
    .isotropic = true,
    .frequency = independentFrequency<quantile::normal>,
    .gamma = [](double lengthScale) { return 0.5 / (lengthScale * lengthScale); },
};

}  // namespace bochner
