#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/training/fit.h"

namespace bochner {

/// In seconds. A fit that is predicted to take longer is not made, but waits to be asked for.
using TimeLimit = std::optional<double>;

/// What a fit is predicted to take on this machine.
struct Cost {
  double trainSeconds = 0;
  double refitSeconds = 0;  ///< For another λ or C.
  double predictSeconds = 0;
  double bytes = 0;  ///< Beside the data.

  double seconds() const { return trainSeconds + predictSeconds; }
};

/// What a fit will take, counted in a way that is the same on every machine.
struct Workload {
  Work training;
  Work refitting;  ///< For another λ or C.
  Work scoringRow;
  double bytes = 0;
  bool iterates = false;  ///< Whether it is solved by conjugate gradients.
};

/// With support vectors, this is only a typical figure.
Workload workloadOf(const FitKey& key);

/// For one row, by the key's fit.
Work scoringWork(const FitKey& key, const Fit& fit);

/// Work is turned into time at rates that are measured once, on first use.
Cost costOf(const Workload& workload, int threads, Index testRows);

/// Whether it takes under that many seconds on even the slowest machine. Nothing is measured.
bool surelyWithin(double seconds, const Workload& workload, Index testRows);

/// Bytes to train, from the sizes of the arrays. A margin machine's depend on its support vectors;
/// if their number is not given, this is the least that it can need.
double trainingMemory(const FitKey& key, std::optional<Index> supportVectors = {});

/// The steps of a machine with support vectors cannot be counted beforehand, so it is timed on
/// small samples, for about a second.
Cost predictCost(const FitKey& key, const Execution& execution);

/// The predicted cost, if it is over `seconds`. Small fits are passed without measuring anything.
std::optional<Cost> costIfOver(double seconds, const FitKey& key, const Execution& execution);

/// If `bytesOf(key)` do not fit in memory: a message with that estimate, and with the largest D or
/// number of rows that would fit.
std::optional<std::string> memoryProblem(const FeatureKey& key,
                                         const std::function<double(const FeatureKey&)>& bytesOf);
std::optional<std::string> memoryProblem(const FitKey& key);

/// The most rows that a margin machine is predicted to train on in that time, and in memory.
Index rowsWithin(double seconds, const FitKey& key, const Execution& execution);

}  // namespace bochner
