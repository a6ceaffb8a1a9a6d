#pragma once

#include <array>
#include <string_view>

#include "core/measures/metrics.h"

namespace bochner {

/// What a sweep can show of each cell. Those from Mae to LogLoss are by validation, like the first.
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

/// The measure that is a metric's validation.
constexpr Measure validationOf(Metric metric) {
  return metric == Metric::Error
             ? Measure::Validation
             : static_cast<Measure>(static_cast<int>(Measure::Time) + static_cast<int>(metric));
}

/// The reverse. It is absent for a measure that is not by validation.
constexpr std::optional<Metric> validatedBy(Measure measure) {
  for (const Metric metric : kMetrics) {
    if (validationOf(metric) == measure) return metric;
  }
  return std::nullopt;
}

}  // namespace bochner
