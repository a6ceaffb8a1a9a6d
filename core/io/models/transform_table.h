#pragma once

#include "core/data/encoder.h"

namespace bochner {

class Bundle;
class BundleWriter;

/// The inputs' transforms as arrays. The model file stores them, and both exports compute from
/// them.
struct TransformTable {
  enum Column { kMedian, kWarp, kShift, kScale, kColumns };

  explicit TransformTable(const std::vector<Input>& inputs);

  void write(BundleWriter& writer) const;
  /// Gives each input its transform.
  static void read(const Bundle& bundle, std::vector<Input>& inputs);

  Matrix scaling;     ///< A row for each input.
  Matrix knots;       ///< A value and its rank in each row, for one input after another.
  Vector knotCounts;  ///< For each input.
};

}  // namespace bochner
