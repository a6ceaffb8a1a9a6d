#include "core/base/quantiles.h"
#include "core/kernels/kernel_table.h"
#include "core/linalg/simd.h"

namespace bochner {
namespace {

/// exp(−‖Δ‖₁/ℓ)
void evaluate(const ConstMatrixRef& x, const ConstMatrixRef& y, double lengthScale, MatrixRef out) {
  simd::foldPairs(simd::Fold::SumOfMagnitudes, simd::viewOf(x), simd::viewOf(y), 1 / lengthScale,
                  simd::viewOf(out));
  simd::negativeExp(simd::viewOf(out));
}

}  // namespace

constinit const Kernel kLaplacian{
    .id = "laplacian",
    .name = "Laplacian (L1)",
    .formula = "exp(−‖<i>x</i> − <i>y</i>‖<sub>1</sub>/ℓ)",
    .evaluate = evaluate,
    .separable = true,
    .frequency = independentFrequency<quantile::cauchy>,
    .pitch = [](double u) { return quantile::gamma(2, u); },
    .gamma = [](double lengthScale) { return 1 / lengthScale; },
};

}  // namespace bochner
