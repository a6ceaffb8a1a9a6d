#pragma once

#include "core/linalg/matrix.h"

namespace bochner {

/// Random Fourier features, stated plainly. By Bochner's theorem a shift-invariant kernel is
/// k(x, y) = E[cos ω·(x − y)], where the frequency ω is drawn from the kernel's spectrum. For the
/// Gaussian kernel exp(−‖x − y‖²/2ℓ²), each entry of ω is a standard normal number over ℓ. Since
/// cos ω·(x − y) = cos ω·x cos ω·y + sin ω·x sin ω·y, the features
///
///   z(x) = √(1/D) (cos ω₁·x, sin ω₁·x, …, cos ω_D·x, sin ω_D·x)
///
/// have E[z(x)·z(y)] = k(x, y). `x` has a row for each point, and `omega` a column for each of the
/// D frequencies. WaveMap finds the same features faster, and the tests hold it to this function.
Matrix fourierFeatures(const Matrix& x, const Matrix& omega);

}  // namespace bochner
