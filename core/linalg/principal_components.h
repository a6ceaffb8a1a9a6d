#pragma once

#include "core/base/execution.h"
#include "core/linalg/rows.h"

namespace bochner {

struct PrincipalComponents {
  RowVector mean;
  Matrix directions;     ///< One unit column per component, in descending order of variance.
  Vector varianceShare;  ///< Each component's share of the total variance.
};

/// The first `count` principal components of `rows`, by power iteration, which suits only a few
/// components of a limited sample. If there are over 500 inputs, only the first 400 rows are used.
/// Each direction's sign makes its largest entry positive. `count` must not exceed the number of
/// inputs.
PrincipalComponents principalComponents(const Rows& rows, Index count, const Execution& execution);

}  // namespace bochner
