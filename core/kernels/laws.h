#pragma once

#include "core/base/geometry.h"
#include "core/kernels/kernel.h"

namespace bochner {

/// The density of one input's frequency, up to ±6/ℓ; empty if no term has a spectrum. By Bochner's
/// theorem it is the Fourier transform of the profile, (1/π)·∫ k(t)·cos ωt dt over t > 0, and so it
/// is computed.
Polyline spectralDensity(const Kernel& kernel);

/// The density of the grid pitch, from its quantile. Empty if the kernel has no pitch law; one
/// point if the pitch is constant.
Polyline pitchDensity(const Kernel& kernel);

}  // namespace bochner
