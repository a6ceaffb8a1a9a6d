#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/base/index.h"
#include "core/data/data_settings.h"
#include "core/data/data_source.h"
#include "core/kernels/kernel.h"
#include "core/measures/judging.h"
#include "core/settings/method.h"
#include "core/solvers/solver.h"

namespace bochner {

/// For learning with few labels, or none.
struct UnlabelledSettings {
  Index components = 2;
  Index clusters = 2;
  double labelledFraction = 1;
  double smoothness = 1;

  bool operator==(const UnlabelledSettings&) const = default;
};

/// Everything that a user chooses about a run. fields.h has each one's name, range and meaning.
struct Settings {
  /// The Gaussian kernel, with Fourier features beside exact ridge.
  Settings();

  GeneratorSettings generated;
  DataSettings data;
  Kernel kernel;                      ///< At ℓ = 1.
  std::optional<double> lengthScale;  ///< Absent: auto.
  std::vector<const Method*> methods;
  Index draws = 256;
  std::uint32_t seed = 0;
  double lambda = 0.1;
  Solver solver = Solver::Auto;
  double cost = 1;
  double epsilon = 0.1;
  Index exactRows = 10'000;
  std::optional<int> threads;  ///< Absent: all cores.

  Judging judging;
  UnlabelledSettings unlabelled;

  bool uses(const Method& method) const;

  /// Whether any of the methods reads the setting.
  bool reads(const Field& field) const;
  bool drawsFeatures() const;

  /// The kernel at its length scale, which is set.
  Kernel scaledKernel() const { return kernel.stretched(lengthScale.value()); }

  /// `data`, but without the centring that only a shift-invariant kernel cannot tell from none.
  DataSettings dataForKernel() const;

  /// Adds or removes a method, and puts the methods in their standard order.
  void setUses(const Method& method, bool used);

  /// Puts back whatever was chosen to suit other data. The kernel, the methods and D stay, as they
  /// are what a lecturer carries from one set to the next.
  void resetFor(const DataSource& source);

  /// What changes with any new source, even the same file read in another way.
  void adaptTo(const DataSource& source);

  int threadCount() const;

  bool operator==(const Settings&) const = default;
};

/// What is learned, and how: the state that undo restores.
struct Document {
  DataSource source;
  Settings settings;

  /// Two moons with the Laplacian kernel, which both of the paper's maps can approximate.
  static Document opening();

  bool operator==(const Document&) const = default;
};

}  // namespace bochner
