#pragma once

#include <optional>

#include "core/base/execution.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// A plane on which classes lie as far apart as a linear projection can put them.
struct Discriminants {
  RowVector mean;
  Matrix projector;   ///< A row x lies at (x − mean)·projector, which has two columns.
  Matrix directions;  ///< The typical row at (u, v) is mean + (u, v)·directions.
};

/// The first two of Fisher's linear discriminants, with a ridge added to the covariance. `classes`
/// holds the position of each row's class. Two classes have only one discriminant, and the second
/// axis is then the direction of greatest remaining variance. The result is absent if the rows span
/// no such plane.
std::optional<Discriminants> discriminantsOf(const ConstMatrixRef& rows, const Vector& classes,
                                             Index classCount, const Execution& execution);

}  // namespace bochner
