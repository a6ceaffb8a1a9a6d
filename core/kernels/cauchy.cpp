#include "core/base/quantiles.h"
#include "core/kernels/kernel_table.h"
#include "core/linalg/simd.h"

namespace bochner {
namespace {

/// ∏ 1/(1 + Δₘ²/ℓ²)
void evaluate(const ConstMatrixRef& x, const ConstMatrixRef& y, double lengthScale, MatrixRef out) {
  simd::foldPairs(simd::Fold::ProductOfCauchies, simd::viewOf(x), simd::viewOf(y), 1 / lengthScale,
                  simd::viewOf(out));
}

}  // namespace

constinit const Kernel kCauchy{
    .id = "cauchy",
    .name = "Cauchy",
    .formula = "∏ 1/(1 + Δ<sub><i>m</i></sub><sup>2</sup>/ℓ<sup>2</sup>)",
    .evaluate = evaluate,
    .separable = true,
    .frequency = independentFrequency<quantile::laplace>,
};

}  // namespace bochner
