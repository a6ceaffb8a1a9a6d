#include "core/kernels/spectrum.h"

#include <cmath>
#include <numbers>
#include <vector>

namespace bochner {
namespace {

/// Bumps for a shape that does not state them. They come from the term's own sampler, at uniform
/// numbers that crowd towards 0 and 1 to reach the tails.
std::vector<Bump> sampledBumps(const KernelTerm& term) {
  constexpr int kSteps = 60;
  constexpr double kBelowOneDeviation = 0.8413447460685429;
  const auto uniformAt = [](double step) { return 1 / (1 + std::exp(-step / 4)); };
  const auto turnsAt = [&](double perInput, double shared) {
    double turns = 0;
    term.drawFrequencyInTurns({&perInput, 1}, shared, {&turns, 1});
    return turns;
  };
  std::vector<Bump> bumps;
  for (int k = term.shape->isotropic ? -kSteps : 0; k < kSteps; ++k) {
    const double share = uniformAt(k + 1) - uniformAt(k);
    if (term.shape->isotropic) {
      bumps.push_back({0, turnsAt(kBelowOneDeviation, uniformAt(k + 0.5)), share});
    } else {
      const Interval turns{turnsAt(uniformAt(k), 0.5), turnsAt(uniformAt(k + 1), 0.5)};
      bumps.push_back({turns.at(0.5), 0.7 * turns.length(), 2 * share});
    }
  }
  return bumps;
}

}  // namespace

Vector spectrumOf(const KernelTerm& term, const Vector& frequencies, double resolution) {
  Eigen::ArrayXd density = Eigen::ArrayXd::Zero(frequencies.size());
  if (!term.shape->hasSpectrum()) return density;
  const std::vector<Bump> bumps = term.shape->direct.bumps != nullptr
                                      ? term.shape->direct.bumps(term.parameters, term.lengthScale)
                                      : sampledBumps(term);
  for (const Bump& bump : bumps) {
    const double width = std::max(std::hypot(bump.width, kSharpestBump * bump.centre), resolution);
    for (const double centre : {-bump.centre, bump.centre})
      density += bump.weight / width *
                 (-0.5 * ((frequencies.array() - centre) / width).square()).max(-200).exp();
  }
  return term.amplitude * term.amplitude / std::sqrt(2 * std::numbers::pi) * density;
}

}  // namespace bochner
