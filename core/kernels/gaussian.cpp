#include <numbers>

#include "core/base/quantiles.h"
#include "core/kernels/kernel_table.h"
#include "core/linalg/simd.h"

namespace bochner {
namespace {

/// exp(−‖Δ‖²/2ℓ²)
void evaluate(const ConstMatrixRef& x, const ConstMatrixRef& y, double lengthScale, MatrixRef out) {
  simd::foldPairs(simd::Fold::SumOfSquares, simd::viewOf(x), simd::viewOf(y),
                  1 / (std::numbers::sqrt2 * lengthScale), simd::viewOf(out));
  simd::negativeExp(simd::viewOf(out));
}

}  // namespace

constinit const Kernel kGaussian{
    .id = "gaussian",
    .name = "Gaussian (RBF)",
    .formula = "exp(−‖<i>x</i> − <i>y</i>‖<sup>2</sup>/2ℓ<sup>2</sup>)",
    .evaluate = evaluate,
    .separable = true,
    .isotropic = true,
    .frequency = independentFrequency<quantile::normal>,
    .gamma = [](double lengthScale) { return 0.5 / (lengthScale * lengthScale); },
};

}  // namespace bochner
