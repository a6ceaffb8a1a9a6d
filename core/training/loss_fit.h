#pragma once

#include "core/solvers/gradient_descent.h"
#include "core/training/cost.h"
#include "core/training/fit.h"

namespace bochner {

/// The fits that are not ridge's own solve: those with another loss, and those by gradient descent.
/// Each function throws SettingsError if the key's method, loss and data do not go together.

/// Solves the key's loss or, if it has a number of steps, takes them.
Fit fitLoss(const FitKey& key, const Execution& execution);

/// A descent that is ready for any number of steps. It refers to the key's data.
struct DescentStage {
  std::unique_ptr<GradientDescent> descent;
  std::vector<std::string> warnings;
  double startSeconds = 0;
};
DescentStage startDescent(const FitKey& key, const Execution& execution);

/// The model that a point of the key's descent, or a solution of its loss, stands for.
Model modelOf(WeightedMap found, const FitKey& key);

/// The fit after the key's number of steps.
Fit fitByDescent(DescentStage& stage, const FitKey& key, const Execution& execution);

Workload lossWorkload(const FitKey& key);

}  // namespace bochner
