#pragma once

#include <optional>
#include <vector>

#include "core/analyses/kernel_diagnostics.h"

namespace bochner {

struct ProbeRequest : DiagnosticsRequest {
  std::optional<Point> probe{};  ///< If it is absent, the probe is at the middle of the scene.
  /// If it is set, the maps end at this draw, which is also looked at alone.
  std::optional<Index> lastDraw{};
  std::optional<double>
      frame{};  ///< An ℓ that sets the axes, so that they stay put as the kernel changes.
};

/// One draw over the decision maps' lattice.
struct SingleDraw {
  enum class Kind { Wave, Grid, Landmark, Neuron };
  Kind kind = Kind::Wave;
  Vector values{};  ///< For a grid, the number of training rows in each node's cell.
  std::vector<Index> cells{};
  double wavelength = 0;  ///< In scaled units.
};

/// One feature map's estimate of the kernel around the probe x.
struct ProbedMap : InspectedMap {
  Vector profile{};     ///< z(x)·z(x + t·e₁), at each of the offsets t.
  Vector deviations{};  ///< The profile's standard deviations in theory; empty if there is none.
  Vector around{};      ///< z(x)·z(·) on the lattice.
  std::vector<double> frequencies{};  ///< Along the first input.
  std::vector<double> pitches{};
  SingleDraw last{};
};

/// The kernel around one point x, exactly and by each map, and the laws that the maps draw from.
struct KernelProbe : KernelDiagnostics {
  using KernelDiagnostics::KernelDiagnostics;

  static constexpr Index kSide = 120;  ///< Of the lattice over the scene.

  Point probe;               ///< The point x, on the scene's axes.
  bool singleDraws = false;  ///< Whether each map's last draw was asked for.
  Vector offsets;
  Vector profile;
  Vector around;
  Polyline spectrum;  ///< The density of one input's frequency.
  Polyline
      pitchDensity;  ///< It is empty if the kernel has no pitches, and one point for one pitch.
  Polyline wouldBePitches;  ///< δ·k″(δ) for a product of profiles that has no pitch law.
  std::optional<double> frame;
  std::vector<ProbedMap> maps;
};

KernelProbe probeKernel(const ProbeRequest& request, Stages& stages, const Execution& execution);

}  // namespace bochner
