#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/training/fit.h"

namespace bochner {

/// A limit in seconds, or none. A fit that is predicted to take longer is put off until the user
/// asks for it.
using TimeLimit = std::optional<double>;

/// What a fit is predicted to take on this machine.
struct Cost {
  double trainSeconds = 0;
  double refitSeconds = 0;  ///< Fitting again with another λ or C.
  double predictSeconds = 0;
  double bytes = 0;  ///< The memory needed in addition to the data.

  double seconds() const { return trainSeconds + predictSeconds; }
};

/// What a fit will take, counted in a way that is the same on every machine.
struct Workload {
  Work training;
  Work refitting;  ///< Fitting again with another λ or C.
  Work scoringRow;
  double bytes = 0;
  bool iterates = false;  ///< Whether it is solved by conjugate gradients.
};

/// Counts the work and memory of a fit. For the SVM and the CVM this is only a typical figure, as
/// their number of support vectors is not known beforehand.
Workload workloadOf(const FitKey& key);

/// The work of scoring one row with `fit`, which was made from `key`.
Work scoringWork(const FitKey& key, const Fit& fit);

/// Turns a workload into times on this machine, at rates that are measured once, on first use.
Cost costOf(const Workload& workload, int threads, Index testRows);

/// Whether the workload would take under `seconds` on even a very slow machine. Nothing is
/// measured.
bool surelyWithin(double seconds, const Workload& workload, Index testRows);

/// The bytes needed to train, counted from the sizes of the arrays. For the SVM and the CVM this
/// depends on the number of support vectors; if that is not given, the result is a lower bound.
double trainingMemory(const FitKey& key, std::optional<Index> supportVectors = {});

/// Predicts the time and memory of a fit. The steps of the SVM and the CVM cannot be counted
/// beforehand, so they are timed on small samples, for about a second, and extrapolated.
Cost predictCost(const FitKey& key, const Execution& execution);

/// The predicted cost, if it is over `seconds`. Small fits are passed without measuring anything.
std::optional<Cost> costIfOver(double seconds, const FitKey& key, const Execution& execution);

/// Checks that `bytesOf(key)` fit in memory. If they do not, returns a message with that estimate,
/// and with a smaller D or number of rows that would fit.
std::optional<std::string> memoryProblem(const FeatureKey& key,
                                         const std::function<double(const FeatureKey&)>& bytesOf);
std::optional<std::string> memoryProblem(const FitKey& key);

/// The most rows that the SVM or the CVM is predicted to train on within `seconds`, and within half
/// of the available memory.
Index rowsWithin(double seconds, const FitKey& key, const Execution& execution);

}  // namespace bochner
