#include "core/kernels/laws.h"

#include <numbers>

#include "core/linalg/simd.h"

namespace bochner {

Polyline spectralDensity(const Kernel& kernel) {
  constexpr Index kSteps = 5000;
  constexpr double kStep = 0.04;
  const Vector t = Vector::LinSpaced(kSteps, kStep / 2, (kSteps - 0.5) * kStep);
  const double length = kernel.soleTerm().lengthScale;
  KernelTerm unit = kernel.soleTerm();
  unit.lengthScale = 1;
  Vector profile = Kernel({unit})(t, Matrix::Zero(1, 1));
  // Cutting off a heavy tail would make the transform ring, so such a tail is faded out.
  if (profile(kSteps - 1) > 1e-4)
    profile.array() *= (-8 * (t.array() / t(kSteps - 1)).square()).exp();
  Polyline density;
  for (int k = -60; k <= 60; ++k) {
    const double omega = k / 10.0;
    Vector cosines = omega / (2 * std::numbers::pi) * t;
    simd::waves(simd::viewOf(cosines), nullptr, 1.0);
    density.push_back({omega / length, length * kStep / std::numbers::pi * profile.dot(cosines)});
  }
  return density;
}

Polyline pitchDensity(const Kernel& kernel) {
  constexpr int kSteps = 120;
  if (!kernel.hasPitches()) return {};
  const auto pitch = [&](double u) { return kernel.soleTerm().pitch(u); };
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
