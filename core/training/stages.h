#pragma once

#include <memory>

#include "core/learn/kernel_error.h"
#include "core/training/fit.h"
#include "core/analyses/scene.h"

/// The engine's smaller stages. Each is a function of its key.
namespace bochner::stages {

/// The source's rows, generating them if need be.
std::shared_ptr<const Dataset> datasetOf(const DataSource& source,
                                         const GeneratorSettings& generated,
                                         const Execution& execution);

struct DataKey {
  DataSource source;
  GeneratorSettings generated;  ///< Its noise is set if the source is a generator.
  DataSettings settings;
  bool everyRow = false;                     ///< Trains, with a label or without.
  std::optional<double> labelledFraction{};  ///< For a semi-supervised fit.

  bool operator==(const DataKey&) const = default;
};

PreparedData prepareData(const DataKey& key, const Execution& execution);

struct KernelKey {
  std::shared_ptr<const PreparedData> data;
  ScaledKernel kernel;

  bool operator==(const KernelKey&) const = default;
};

/// Reads only the kernel's shape.
double findLengthScale(const KernelKey& key, const Execution& execution);

KernelSample sampleKernel(const KernelKey& key, const Execution& execution);

struct DeviationKey {
  FitKey fit;
  std::shared_ptr<const Scene> scene;
  Box window;

  bool operator==(const DeviationKey&) const = default;
};

/// A ridge regression's predictive standard deviations, on a lattice over the window. Empty if they
/// would be too large to find.
Vector findDeviations(const DeviationKey& key, const Execution& execution);

/// `first` is what the fit took once. If that is too short to trust, the middle of three.
StageSeconds steadySeconds(const FitKey& key, StageSeconds first, const Execution& execution);

/// The times of a short fit, from scratch and after a pause for the window to come to rest.
StageSeconds timeAlone(const FitKey& key, const Execution& execution);

}  // namespace bochner::stages
