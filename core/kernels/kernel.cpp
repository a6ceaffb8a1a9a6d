#include "core/kernels/kernel.h"

namespace bochner {

void Kernel::evaluate(const ConstMatrixRef& x, const ConstMatrixRef& y, double lengthScale,
                      MatrixRef out) const {
  simd::foldPairs(recipe.fold, simd::viewOf(x), simd::viewOf(y), recipe.scale / lengthScale,
                  simd::viewOf(out));
  if (recipe.decay == Recipe::Decay::Exponential) simd::negativeExp(simd::viewOf(out));
  if (recipe.decay == Recipe::Decay::OfRoot)
    simd::polynomialTimesExpOfRoot(simd::viewOf(out), recipe.linear, recipe.quadratic);
}

}  // namespace bochner
