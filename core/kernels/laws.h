#pragma once

#include "core/base/geometry.h"
#include "core/kernels/kernel.h"

namespace bochner {

/// The probability density of one input's frequency ω, as a curve over |ω| ≤ 6/ℓ for plotting. It
/// is computed numerically from Bochner's theorem, as the Fourier transform of the kernel along one
/// input: p(ω) = (1/π)·∫ k(t)·cos ωt dt over t > 0. It is empty if no term has a spectrum.
Polyline spectralDensity(const Kernel& kernel);

/// The probability density of binning's grid pitch, as a curve for plotting. It is empty if the
/// kernel has no pitch distribution or is a sum, and is a single point if the pitch is constant.
Polyline pitchDensity(const Kernel& kernel);

}  // namespace bochner
