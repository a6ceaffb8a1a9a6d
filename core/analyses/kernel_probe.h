#pragma once

#include <optional>
#include <vector>

#include "core/analyses/kernel_diagnostics.h"

namespace bochner {

struct ProbeRequest : DiagnosticsRequest {
  /// The point x around which the kernel is examined. If absent, it is the middle of the scene.
  std::optional<Point> probe{};
  /// If set, the maps have only this many draws, and the last of them is also shown alone.
  std::optional<Index> lastDraw{};
  /// If set, the axes are drawn as for this ℓ, so that they stay fixed as the kernel changes.
  std::optional<double> frame{};
};

/// The feature that one draw gives, at each node of a lattice over the scene.
struct SingleDraw {
  enum class Kind { Wave, Grid, Landmark, Neuron, Product };
  Kind kind = Kind::Wave;
  /// The feature's value at each node or, for a grid, the number of training rows in the node's
  /// cell.
  Vector values{};
  std::vector<Index> cells{};  ///< For a grid, the number of each node's cell.
  double wavelength = 0;       ///< For a wave, its length in scaled units.
};

/// One feature map's estimate of the kernel around the probe x.
struct ProbedMap : InspectedMap {
  Vector profile{};  ///< z(x)·z(x + t·e₁), at each of the offsets t.
  /// The theoretical standard deviation of each value of `profile`; empty if it is not known.
  Vector deviations{};
  Vector around{};                    ///< z(x)·z(·) on the lattice.
  std::vector<double> frequencies{};  ///< The drawn frequencies ω, along the first input.
  std::vector<double> pitches{};
  SingleDraw last{};
};

/// The kernel around one point x, computed exactly and estimated by each map, with the
/// distributions that the maps draw from.
struct KernelProbe : KernelDiagnostics {
  using KernelDiagnostics::KernelDiagnostics;

  static constexpr Index kSide = 120;  ///< The nodes along each side of the lattice.

  Point probe;               ///< The point x, on the scene's axes.
  bool singleDraws = false;  ///< Whether each map's last draw was asked for.
  Vector offsets;            ///< The offsets t from x along the first input.
  Vector profile;            ///< k(x, x + t·e₁), at each of the offsets t.
  Vector around;             ///< k(x, ·) on the lattice.
  Polyline spectrum;         ///< The density of one input's frequency.
  /// The density of the grid pitch. It is empty if the kernel has no pitch distribution, and is one
  /// point if the pitch is constant.
  Polyline pitchDensity;
  /// For a separable kernel that binning cannot use, the curve δ·k″(δ) that would be the density of
  /// the pitch if it were never negative.
  Polyline signedPitchCurve;
  std::optional<double> frame;
  std::vector<ProbedMap> maps;
};

KernelProbe probeKernel(const ProbeRequest& request, Stages& stages, const Execution& execution);

}  // namespace bochner
