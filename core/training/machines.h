#pragma once

#include "core/training/fit.h"

namespace bochner {

/// A method that works on the kernel itself.
struct KernelMachine {
  Fit (*fit)(const FitKey& key, const Execution& execution) = nullptr;

  /// If so, it trains on no more rows than exact's limit.
  bool (*needsKernelMatrix)(const Kernel& kernel) = nullptr;

  /// Both are for a model with that many centres. A margin machine's work is only a typical figure.
  Work (*work)(const FitKey& key, double centres) = nullptr;
  double (*memory)(const FitKey& key, double centres) = nullptr;
};

extern const KernelMachine kExactRidge;
extern const KernelMachine kSvm;
extern const KernelMachine kCvm;

}  // namespace bochner
