#pragma once

#include "core/kernels/kernel.h"

namespace bochner {

/// A sharp line of the spectrum is shown as a bump whose standard deviation is this share of its
/// frequency.
constexpr double kSharpestBump = 0.015;

/// The term's variance per unit of frequency along one input, at frequencies in cycles per unit. It
/// integrates to a² over the positive ones, and is 0 for a term without a spectrum. No bump is
/// narrower than `resolution`.
Vector spectrumOf(const KernelTerm& term, const Vector& frequencies, double resolution);

}  // namespace bochner
