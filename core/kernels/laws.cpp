#include "core/kernels/laws.h"

#include <numbers>

#include "core/linalg/simd.h"

namespace bochner {

Polyline spectralDensity(const ScaledKernel& kernel) {
  constexpr Index kSteps = 5000;
  constexpr double kStep = 0.04;
  const Vector t = Vector::LinSpaced(kSteps, kStep / 2, (kSteps - 0.5) * kStep);
  const Vector profile = ScaledKernel{kernel.shape, 1}(t, Matrix::Zero(1, 1));
  Polyline density;
  for (int k = -60; k <= 60; ++k) {
    const double omega = k / 10.0;
    Vector cosines = omega / (2 * std::numbers::pi) * t;
    simd::waves(simd::viewOf(cosines), nullptr, 1.0);
    density.push_back({omega / kernel.lengthScale,
                       kernel.lengthScale * kStep / std::numbers::pi * profile.dot(cosines)});
  }
  return density;
}

Polyline pitchDensity(const ScaledKernel& kernel) {
  constexpr int kSteps = 120;
  if (kernel.shape->pitch == nullptr) return {};
  const auto pitch = [&](double u) { return kernel.lengthScale * kernel.shape->pitch(u); };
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
