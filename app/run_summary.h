#pragma once

#include "core/analyses/fits.h"

namespace bochner {

/// The data's notes and the fits' warnings, to standard error.
void printWarnings(const Fits& fits);
/// These are parts of printWarnings.
void printNotes(const Setup& setup);
void printDoubts(const Fits& fits);

/// The data, the settings and a row per method.
void printSummary(const Fits& fits);

}  // namespace bochner
