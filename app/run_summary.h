#pragma once

#include "core/training/result.h"

namespace bochner {

/// The data's notes and the fits' warnings, to standard error.
void printWarnings(const RunResult& run);

/// The data, the settings and a row per method.
void printSummary(const RunResult& run);

}  // namespace bochner
