#pragma once

#include <array>
#include <string_view>

#include "core/measures/metrics.h"

namespace bochner {

/// What a sweep can show of each cell. Validation, and Mae to LogLoss, are measured on held-out
/// training rows. Difference is the disagreement with exact ridge.
enum class Measure {
  Validation,
  Training,
  Test,
  Kernel,
  Difference,
  Time,
  Mae,
  R2,
  BalancedError,
  Auc,
  LogLoss,
  Evidence,
  EvidenceFit,
  EvidenceComplexity
};
constexpr std::array<std::string_view, 14> kMeasureIds{"validation-error",
                                                       "training-error",
                                                       "test-error",
                                                       "kernel-error",
                                                       "agreement",
                                                       "time",
                                                       "mae",
                                                       "r2",
                                                       "balanced-error",
                                                       "auc",
                                                       "log-loss",
                                                       "evidence",
                                                       "evidence-fit",
                                                       "evidence-complexity"};

/// The Measure that is this metric's value in validation.
constexpr Measure validationOf(Metric metric) {
  return metric == Metric::Error
             ? Measure::Validation
             : static_cast<Measure>(static_cast<int>(Measure::Time) + static_cast<int>(metric));
}

/// The inverse of validationOf(). It is absent for a measure that does not come from validation.
constexpr std::optional<Metric> validatedBy(Measure measure) {
  for (const Metric metric : kMetrics) {
    if (validationOf(metric) == measure) return metric;
  }
  return std::nullopt;
}

}  // namespace bochner
