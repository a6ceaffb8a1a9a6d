#pragma once

#include "core/features/family.h"

namespace bochner {

/// A Gaussian process to draw sample functions from, with a signal standard deviation of 1. It uses
/// the features of `family` or, if that is null, the exact kernel. Its random numbers are fixed by
/// the seed, so the samples move smoothly as the other settings change.
struct Process {
  const Family* family = nullptr;
  DrawSettings draw;
  Rows rows;  ///< The training rows.
  double lambda = 0;
};

/// Draws `count` functions from the prior. Column k holds function k's value at each of `points`.
Matrix priorSamples(const Process& process, const Matrix& points, Index count,
                    const Execution& execution);

/// Draws `count` functions from the posterior, and returns their differences from the posterior
/// mean, laid out as by priorSamples(). They do not include the observation noise.
Matrix posteriorSamples(const Process& process, const Matrix& points, Index count,
                        const Execution& execution);

}  // namespace bochner
