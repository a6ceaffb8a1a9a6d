#pragma once

#include <optional>
#include <vector>

#include "core/analyses/kernel_view.h"
#include "core/training/result.h"

namespace bochner {

/// One draw over the decision maps' lattice.
struct SingleDraw {
  enum class Kind { Wave, Grid, Landmark };
  Kind kind = Kind::Wave;
  Vector values{};  ///< For a grid, the number of training rows in each node's cell.
  std::vector<Index> cells{};
  double wavelength = 0;  ///< In scaled units.
};

/// A look inside one feature map. Only what one page of the Kernel tab shows is filled in.
struct MapAnatomy {
  const Method* method = nullptr;
  Index draws = 0;  ///< Fewer than D if so many would be slow.

  Vector profile{};                   ///< z(x)·z(x + t·e₁), for Anatomy::offsets t.
  Vector deviations{};                ///< Of that, in theory. Empty if there is none.
  Vector around{};                    ///< z(x)·z(·) on the lattice.
  std::vector<double> frequencies{};  ///< Along the first input.
  std::vector<double> pitches{};
  SingleDraw last{};

  Matrix gram{};
  Vector eigenvalues{};

  Curve largestErrors{};
  std::vector<double> errors{};  ///< Their sizes over pairs and seeds, ascending.
};

struct Anatomy {
  static constexpr Index kSampleRows = 128;
  static constexpr Index kSide = 120;

  KernelView view;
  Point probe{};  ///< The point x, on the scene's axes.
  Vector offsets{};
  Vector profile{};
  Vector around{};
  Polyline spectrum{};      ///< The density of one input's frequency.
  Polyline pitchDensity{};  ///< Empty if the kernel has none; one point if it has a single pitch.
  Index sampleRows = 0;
  Matrix gram{};  ///< Of the sample, sorted by class and then along the scene.
  Vector eigenvalues{};
  std::vector<MapAnatomy> maps{};
};

/// For the run's feature maps that are not refused. The run has its data and scene.
Anatomy dissect(const RunResult& run, const KernelView& view, const Execution& execution);

/// Hoeffding's bound on P(|error| ≥ ε) for one pair: 2·exp(−2Dε²/R²), where one draw's term has
/// range R.
double hoeffdingBound(const Family& family, Index draws, double epsilon);

}  // namespace bochner
