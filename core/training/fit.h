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
  int threads = 1;  ///< The thread count changes no result but the times, which a Fit records.

  Rows rows() const { return data->train.sample(trainRows); }
  bool operator==(const FeatureKey&) const = default;
};

/// Everything that a fit depends on. A setting that the method does not use keeps its default here,
/// so changing that setting leaves the key the same.
struct FitKey {
  FeatureKey features;
  double penalty = 0;  ///< λ for ridge, or C for the SVM and the CVM.
  double epsilon = 0;
  Solver solver = Solver::Auto;
  Index testRows = 0;
  /// If it is not 0, the SVM fails once it has taken this many steps for each training row.
  Index mostStepsPerRow = 0;
  Fitting fitting{};

  bool isRidge() const { return features.method->takesLambda() && fitting.isRidge(); }

  bool operator==(const FitKey&) const = default;
};

/// Makes the key from those `settings` that the method uses. `settings.lengthScale` must be set.
FitKey fitKey(const std::shared_ptr<const PreparedData>& data, const Method& method,
              const Settings& settings);

/// The problem to give a KernelMachine for this key. It refers to the key's data, which must
/// outlive it.
MachineProblem machineProblem(const FitKey& key);

/// How long each stage of a fit took.
struct StageSeconds {
  double features = 0;  ///< Drawing, making features or kernel values, and their Gram matrix.
  double solve = 0;
  double predict = 0;  ///< Predicting the test rows.

  double train() const { return features + solve; }
  double total() const { return train() + predict; }
};

/// A trained method, and how it did on the test rows.
struct Fit {
  Model model;
  Index trainRows = 0;
  double jitter = 0;
  bool converged = true;
  Index steps = 0;  ///< The steps of conjugate gradients; 0 if none were taken.
  /// The rows that are support vectors, in ascending order. Only the SVM and the CVM have them.
  std::optional<std::vector<Index>> supportRows{};
  std::vector<std::string> warnings{};  ///< Short phrases, to show wherever the fit appears.
  Predictions test{};                   ///< The predictions of the test rows.
  Measures measures{};                  ///< Every metric of the test predictions.
  std::optional<double> testError{};
  StageSeconds seconds{};
  /// The Gaussian-process evidence. Only a ridge regression that was solved by factorising has one.
  std::optional<Evidence> evidence{};
};

/// Completes a fit whose `model` is set: predicts the test rows, records the times, and then calls
/// described().
Fit withTestResults(Fit fit, const SolveSummary& summary, const FitKey& key,
                    const Execution& execution);

/// Completes a fit that already has its model, test predictions and times: adds the solver's
/// summary, the warnings and the measures. Throws Error if the weights are not finite.
Fit withSummary(Fit fit, const SolveSummary& summary, const FitKey& key);

/// Gives a fit a calibration, and remakes its test predictions and measures from the probabilities.
Fit calibrated(Fit fit, const Calibration& calibration, const PreparedData& data);

/// Multiplies a logarithmic fit's predictions by a factor, and remakes its measures.
Fit multiplied(Fit fit, double factor, const PreparedData& data, const Execution& execution);

/// Drawn features and their Gram matrix, ready for any λ.
struct FeatureStage {
  std::shared_ptr<const FeatureMap> map;
  RidgeProblem ridge;
  RowVector offsets;
  std::vector<std::string> warnings;
  double drawSeconds = 0;
};

/// Draws the key's feature map and sets up its ridge problem. The result refers to the key's data,
/// which must outlive it.
FeatureStage drawFeatures(const FeatureKey& key, const Execution& execution);
Fit fitOnFeatures(FeatureStage& features, const FitKey& key, const Execution& execution);

/// Trains and tests the key's method, whichever it is, without using any cached stage.
Fit fitFromScratch(const FitKey& key, const Execution& execution);

/// A reliable timing of a fit that took `first` when it was made. If that is too short to trust,
/// the fit is made twice more, and the median of the three times is returned.
StageSeconds steadySeconds(const FitKey& key, StageSeconds first, const Execution& execution);

}  // namespace bochner
