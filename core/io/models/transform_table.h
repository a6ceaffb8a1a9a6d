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
  /// Reads the arrays from `bundle`, and gives each of `inputs` its transform.
  static void read(const Bundle& bundle, std::vector<Input>& inputs);

  Matrix scaling;     ///< A row for each input, with the columns of the enum Column.
  Matrix knots;       ///< The knots of all the inputs in turn, each as a row (value, rank).
  Vector knotCounts;  ///< How many knots each input has.
};

}  // namespace bochner
