#pragma once

#include <string>
#include <vector>

#include "core/data/prepared_data.h"

namespace bochner {

/// How much one column, or one part of a date's calendar, counts in the distance between rows.
struct InputWeight {
  std::string name;
  Block inputs;
  double alone = 0;  ///< The root mean square of its scaled values about their mean.
  /// The same, once they have been projected on the learned directions. It is 0 if there are none.
  double alongDirections = 0;

  double total() const { return alone + alongDirections; }
};

/// The weights among the data's training rows, with the largest first. Muted columns are left out.
std::vector<InputWeight> inputWeights(const PreparedData& data);

}  // namespace bochner
