#pragma once

#include "core/analyses/fits.h"

namespace bochner {

/// Several models' measures on the same rows, in words.
class MeasureTable {
 public:
  struct Row {
    std::string name;
    Measures measures;
  };

  /// It has a column for each metric that applies to any of the rows.
  MeasureTable(const std::vector<Row>& rows, Task task);

  std::vector<std::vector<std::string>> cells;  ///< The headings are first.
  std::vector<std::string> notes;               ///< A sentence on each metric that is undefined.
};

/// The fits, and then the baselines. A fit has its own measures unless `others` has some for it.
MeasureTable measureTable(const Fits& fits, const std::map<const Method*, Measures>& others = {});

}  // namespace bochner
