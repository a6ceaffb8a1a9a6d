#pragma once

#include <vector>

#include "core/data/dataset.h"
#include "core/data/encoder.h"
#include "core/io/cells/import_options.h"

namespace bochner {

/// The inputs' transforms as one array, with a row per input. The model file stores it, and both
/// exports compute from its columns.
struct TransformTable {
  enum Column { kMedian, kWarp, kShift, kScale, kColumns };

  static Matrix of(const std::vector<Input>& inputs) {
    Matrix table(std::ssize(inputs), Index{kColumns});
    for (Index m = 0; m < table.rows(); ++m) {
      const Transform& transform = inputs[m].transform;
      table.row(m) << transform.median, static_cast<int>(transform.warp), transform.shift,
          transform.scale;
    }
    return table;
  }

  static Transform row(const Matrix& table, Index m) {
    return {table(m, kMedian),
            table(m, kWarp) != 0 ? Transform::Warp::Asinh : Transform::Warp::None, table(m, kShift),
            table(m, kScale)};
  }
};

}  // namespace bochner
