#pragma once

#include "core/search/budget.h"
#include "core/search/candidate.h"
#include "core/search/search_rows.h"
#include "core/settings/field_set.h"

namespace bochner {

/// One round of one candidate. Unless a size is given, it takes as many rows and as large a D as
/// the round allows. It then moves its ℓ and its λ (or C) downhill, until they settle or the
/// round's work is spent. The fields in `held` stay as they are, and a failure is recorded in the
/// candidate. Returns the number of trials.
int climb(Candidate& candidate, SearchRows& rows, const FieldSet& held, const Round& round,
          const std::optional<TrialSize>& size, const Execution& execution);

}  // namespace bochner
