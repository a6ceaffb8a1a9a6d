#pragma once

#include "core/training/fit.h"

namespace bochner {

/// What a fit is predicted to take on this machine.
struct Cost {
  double trainSeconds = 0;
  double refitSeconds = 0;  ///< For another λ or C.
  double predictSeconds = 0;
  double bytes = 0;  ///< Beside the data.

  double seconds() const { return trainSeconds + predictSeconds; }
};

/// The work of training, the same on every machine.
Work trainingWork(const FitKey& key);

/// Whether ridge on the key's features would be solved by iterating.
bool iterates(const FitKey& key);

/// Bytes to train, from the sizes of the arrays. A margin machine's depend on its support vectors;
/// if their number is not given, this is the least that it can need.
double trainingMemory(const FitKey& key, std::optional<Index> supportVectors = {});

/// Work is turned into time at rates that are measured once, on first use. A margin machine's
/// steps cannot be counted beforehand, so it is timed on small samples, for about a second.
Cost predictCost(const FitKey& key, const Execution& execution);

/// The predicted cost, if it is over `seconds`. Small fits are passed without measuring anything.
std::optional<Cost> costIfOver(double seconds, const FitKey& key, const Execution& execution);

/// The most rows that a margin machine is predicted to train on in that time, and in memory.
Index rowsWithin(double seconds, const FitKey& key, const Execution& execution);

}  // namespace bochner
