#pragma once

#include "core/base/execution.h"
#include "core/linalg/rows.h"

namespace bochner {

struct PrincipalComponents {
  RowVector mean;
  Matrix directions;     ///< One unit column per component, the widest first.
  Vector varianceShare;  ///< Of the total, per component.
};

/// The leading components of `rows`, by power iteration: meant for a few, of a bounded sample.
/// Of rows with over 500 inputs, only the first 400 are used.
/// Each direction's largest entry is positive. `count` is at most the number of columns.
PrincipalComponents principalComponents(const Rows& rows, Index count, const Execution& execution);

}  // namespace bochner
