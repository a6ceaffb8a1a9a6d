#pragma once

#include <vector>

#include "core/base/execution.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// How a target's variance is spread over the frequencies of one input, whose values need not be
/// evenly spaced.
class Periodogram {
 public:
  /// The rows must be in random order, as only the first few thousand are used. The periodogram is
  /// empty if there are too few distinct times, or if the target does not vary.
  Periodogram(const ConstMatrixRef& times, const ConstMatrixRef& targets,
              const Execution& execution);

  /// The frequencies, in cycles per unit. They are evenly spaced, from a quarter cycle over the
  /// whole span of the times up to half the rate of sampling.
  const Vector& frequencies() const { return frequencies_; }

  /// The share of the variance per unit of frequency.
  const Vector& density() const { return density_; }

  /// The periods whose peaks stand out once the trend is removed, with the strongest first. A
  /// harmonic is not listed, but adds its power to its fundamental.
  const std::vector<double>& periods() const { return periods_; }

 private:
  Vector frequencies_;
  Vector density_;
  std::vector<double> periods_;
};

}  // namespace bochner
