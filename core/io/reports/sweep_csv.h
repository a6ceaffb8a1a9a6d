#pragma once

#include <string>

#include "core/experiments/sweep.h"

namespace bochner {

/// What `bochner sweep` prints: the varied settings, then each method's results on a row.
std::string sweepCsvHeader(const SweepRequest& request);
std::string sweepCsvRows(const SweepRequest& request, const SweepRun& run);

}  // namespace bochner
