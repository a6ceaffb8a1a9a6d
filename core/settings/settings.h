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
#include "core/solvers/fitting.h"
#include "core/solvers/solver.h"

namespace bochner {

/// The settings of kernel PCA, kernel k-means and semi-supervised learning.
struct UnlabelledSettings {
  Index components = 2;
  Index clusters = 2;
  double labelledFraction = 1;
  double smoothness = 1;

  bool operator==(const UnlabelledSettings&) const = default;
};

/// Everything that a user chooses about a run. fields.h has each one's name, range and meaning.
struct Settings {
  /// The defaults: the Gaussian kernel, with Fourier features and exact ridge as the methods.
  Settings();

  GeneratorSettings generated;
  DataSettings data;
  Kernel kernel;  ///< The kernel at ℓ = 1; scaledKernel() applies `lengthScale`.
  std::optional<double> lengthScale;  ///< ℓ. If absent, it is chosen from the data.
  std::vector<const Method*> methods;
  Index draws = 256;
  std::uint32_t seed = 0;
  double lambda = 0.1;
  Solver solver = Solver::Auto;
  Fitting fitting;
  double cost = 1;
  double epsilon = 0.1;
  std::optional<Index> exactRows;  ///< If absent, exact takes as many rows as time allows.
  std::optional<int> threads;      ///< If absent, all cores are used.

  Judging judging;
  UnlabelledSettings unlabelled;

  bool uses(const Method& method) const;

  /// Whether any of the methods reads the setting.
  bool reads(const Field& field) const;
  bool drawsFeatures() const;

  /// Whether the method is solved as ridge, which it is unless it has another loss or descends.
  bool trainsFeatures() const { return fitting.trainsFeatures && fitting.steps && drawsFeatures(); }
  bool fitsRidge(const Method& method) const { return method.takesLambda() && fitting.isRidge(); }

  /// If the kernel is not shift-invariant, or the methods are only for such kernels, and none of
  /// the feature maps can use it, puts the first that can in their place.
  void suitMethodsToKernel();

  /// Sets the loss. The exact method for the hinge loss is the SVM, with C = 1/λ, so that takes the
  /// place of `exact`, and gives it back for another loss.
  void chooseLoss(Loss loss);
  /// The C at which the SVM solves the same problem as the hinge loss does with λ.
  double costOfLambda() const;

  /// The kernel at the length scale ℓ. `lengthScale` must be set.
  Kernel scaledKernel() const { return kernel.stretched(lengthScale.value()); }

  /// The data settings to prepare the rows with. The scaling "none" normally centres the inputs,
  /// which a shift-invariant kernel cannot notice; for other kernels, that centring is turned off.
  DataSettings dataForKernel() const;

  /// A posterior holds the whole kernel matrix. So for work that needs one, an automatic row limit
  /// of exact becomes the number of rows for which that matrix can be held.
  void limitRowsForPosterior();

  /// Adds or removes a method, and puts the methods in their standard order.
  void setUses(const Method& method, bool used);

  /// For a change to other data: restores the defaults of the settings that were chosen to suit the
  /// old data, such as the scaling, λ and C. The methods, D and the shape of the kernel's first
  /// term stay, as they are what a lecturer carries from one data set to the next.
  void resetFor(const DataSource& source);

  /// Resets what cannot survive any change of source, even to the same file read in another way:
  /// the generator's noise, ℓ, the loss, the target's scale and the judging. If the source has
  /// unlabelled rows, all its labels are kept.
  void adaptTo(const DataSource& source);

  int threadCount() const;

  bool operator==(const Settings&) const = default;
};

/// The data source and the settings: the state that undo restores.
struct Document {
  DataSource source;
  Settings settings;

  /// The document that the program opens with: two moons with the Laplacian kernel, which both
  /// Fourier features and binning can approximate.
  static Document opening();

  bool operator==(const Document&) const = default;
};

}  // namespace bochner
