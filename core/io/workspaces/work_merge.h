#pragma once

#include "core/io/workspaces/student_work.h"

namespace bochner {

/// A three-way merge of two windows' changes to the same `base`. Where both changed one written
/// answer, it has both texts; where both changed one choice or the name, `ours` is taken.
StudentWork mergeWork(const StudentWork& base, const StudentWork& ours, const StudentWork& theirs);

}  // namespace bochner
