#pragma once

#include <vector>

#include "core/base/execution.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// How a target's variance is spread over the frequencies of one input, whose values may be uneven.
class Periodogram {
 public:
  /// The rows are in random order. It is empty if they are too few, or if either does not vary.
  Periodogram(const ConstMatrixRef& times, const ConstMatrixRef& targets,
              const Execution& execution);

  /// In cycles per unit, evenly from a quarter cycle over all the times to half the rate of
  /// sampling.
  const Vector& frequencies() const { return frequencies_; }

  /// The share of the variance per unit of frequency.
  const Vector& density() const { return density_; }

  /// The periods whose peaks stand out once the trend is taken away, with the strongest first. A
  /// harmonic counts for its fundamental.
  const std::vector<double>& periods() const { return periods_; }

 private:
  Vector frequencies_;
  Vector density_;
  std::vector<double> periods_;
};

}  // namespace bochner
