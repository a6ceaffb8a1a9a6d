#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/features/family.h"
#include "core/measures/metrics.h"
#include "core/model/model.h"
#include "core/settings/settings.h"
#include "core/solvers/kernel_machine.h"
#include "core/solvers/ridge.h"

namespace bochner {

/// Everything that a method's features, or its kernel matrix, depend on.
struct FeatureKey {
  std::shared_ptr<const PreparedData> data;
  const Method* method = nullptr;
  DrawSettings draw;  ///< For a kernel machine, only the kernel is set.
  Index trainRows = 0;
  int threads = 1;  ///< They change only the times, but those are part of a fit.

  Rows rows() const { return data->train.sample(trainRows); }
  bool operator==(const FeatureKey&) const = default;
};

/// What a method does not read keeps its default.
struct FitKey {
  FeatureKey features;
  double penalty = 0;  ///< The learner's: λ or C.
  double epsilon = 0;
  Solver solver = Solver::Auto;
  Index testRows = 0;
  /// If it is not 0, the SVM fails once it has taken this many steps for each training row.
  Index mostStepsPerRow = 0;

  bool operator==(const FitKey&) const = default;
};

/// The part of `settings` that the method reads. Their length scale is set.
FitKey fitKey(const std::shared_ptr<const PreparedData>& data, const Method& method,
              const Settings& settings);

/// The key's problem for a learner on the exact kernel. It refers to the key's data.
MachineProblem machineProblem(const FitKey& key);

struct StageSeconds {
  double features = 0;  ///< Drawing, making features or kernel values, and their Gram matrix.
  double solve = 0;
  double predict = 0;  ///< The test rows.

  double train() const { return features + solve; }
  double total() const { return train() + predict; }
};

/// A trained method, and how it did on the test rows.
struct Fit {
  Model model;
  Index trainRows = 0;
  double jitter = 0;
  bool converged = true;
  Index steps = 0;                                  ///< Of conjugate gradients.
  std::optional<std::vector<Index>> supportRows{};  ///< Of a margin machine; ascending.
  std::vector<std::string> warnings{};  ///< Short phrases, to show wherever the fit appears.
  Predictions test{};
  Measures measures{};  ///< Of those.
  std::optional<double> testError{};
  StageSeconds seconds{};
  std::optional<Evidence> evidence{};  ///< Of a ridge regression that was factorised.
};

/// Completes a fit whose model is set: its warnings, predictions and times.
Fit evaluated(Fit fit, const SolveSummary& summary, const FitKey& key, const Execution& execution);

/// The same for one that has its test predictions and times already.
Fit described(Fit fit, const SolveSummary& summary, const FitKey& key);

/// The same fit, with predictions that go by its probabilities.
Fit calibrated(Fit fit, const Calibration& calibration, const PreparedData& data);

/// Drawn features and their Gram matrix, ready for any λ.
struct FeatureStage {
  std::shared_ptr<const FeatureMap> map;
  RidgeProblem ridge;
  RowVector offsets;
  std::vector<std::string> warnings;
  double drawSeconds = 0;
};

/// The result refers to the key's data, which must outlive it.
FeatureStage drawFeatures(const FeatureKey& key, const Execution& execution);
Fit fitOnFeatures(FeatureStage& features, const FitKey& key, const Execution& execution);

/// Any method, with nothing reused.
Fit fitFromScratch(const FitKey& key, const Execution& execution);

/// `first` is what the fit took once. If that is too short to trust, the fit is timed twice more,
/// and the middle time is returned.
StageSeconds steadySeconds(const FitKey& key, StageSeconds first, const Execution& execution);

}  // namespace bochner
