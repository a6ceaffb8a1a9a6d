#include "core/kernels/laws.h"

#include <numbers>

#include "core/linalg/simd.h"

namespace bochner {

Polyline spectralDensity(const Kernel& kernel) {
  constexpr Index kSteps = 5000;
  constexpr double kStep = 0.04;
  const Vector t = Vector::LinSpaced(kSteps, kStep / 2, (kSteps - 0.5) * kStep);
  std::vector<KernelTerm> terms = kernel.terms();
  std::erase_if(terms, [](const KernelTerm& term) { return !term.shape->hasSpectrum(); });
  if (terms.empty()) return {};
  // Each term has as many draws, whatever its amplitude.
  for (KernelTerm& term : terms) term.amplitude = 1 / std::sqrt(terms.size());
  const double length = Kernel(terms).finestLength();
  Vector profile = Kernel(terms)(length * t, Matrix::Zero(1, 1));
  // Cutting off a heavy tail would make the transform ring, so such a tail is faded out.
  if (profile.tail(kSteps / 4).cwiseAbs().maxCoeff() > 1e-4)
    profile.array() *= (-8 * (t.array() / t(kSteps - 1)).square()).exp();
  Polyline density;
  const int steps = terms.size() == 1 && terms[0].shape->recipe != nullptr ? 60 : 600;
  for (int k = -steps; k <= steps; ++k) {
    const double omega = 6.0 * k / steps;
    Vector cosines = omega / (2 * std::numbers::pi) * t;
    simd::waves(simd::viewOf(cosines), nullptr, 1.0);
    density.push_back({omega / length, length * kStep / std::numbers::pi * profile.dot(cosines)});
  }
  return density;
}

Polyline pitchDensity(const Kernel& kernel) {
  constexpr int kSteps = 120;
  if (!kernel.hasPitches()) return {};
  const auto pitch = [&](double u) { return kernel.terms()[0].pitch(u); };
  if (pitch(0.1) == pitch(0.9)) return {{pitch(0.5), 0}};
  // The steps crowd towards the ends, where the quantile is steep.
  const auto share = [](int k) { return 0.5 - 0.5 * std::cos(std::numbers::pi * k / kSteps); };
  Polyline density;
  for (int k = 1; k + 1 < kSteps; ++k)
    density.push_back({(pitch(share(k)) + pitch(share(k + 1))) / 2,
                       (share(k + 1) - share(k)) / (pitch(share(k + 1)) - pitch(share(k)))});
  return density;
}

}  // namespace bochner
