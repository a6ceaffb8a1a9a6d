#pragma once

#include "core/search/contest.h"

namespace bochner {

/// Enters the candidates that suit any table: the plain one, those that learn from the labels how
/// to treat the inputs, and then those with other scalings and kernels.
void enterTableCandidates(Contest& contest);

}  // namespace bochner
