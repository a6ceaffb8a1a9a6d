#pragma once

#include "core/features/family.h"

namespace bochner {

/// A Gaussian process with a signal of size 1, on a family's features or, with none, on the exact
/// kernel. Its samples keep their random numbers, so they move smoothly with its settings.
struct Process {
  const Family* family = nullptr;
  DrawSettings draw;
  Rows rows;  ///< The training rows.
  double lambda = 0;
};

/// A column for each of `count` functions from the prior, with its value at each point.
Matrix priorSamples(const Process& process, const Matrix& points, Index count,
                    const Execution& execution);

/// The same from the posterior, less its mean. They are of the function, without noise.
Matrix posteriorSamples(const Process& process, const Matrix& points, Index count,
                        const Execution& execution);

}  // namespace bochner
