#pragma once

#include "core/analyses/fits.h"

namespace bochner {

/// A table of text that gives several models' measures on the same rows of data.
class MeasureTable {
 public:
  struct Row {
    std::string name;
    Measures measures;
  };

  /// Makes a table with a column for each metric that applies to any of the models.
  MeasureTable(const std::vector<Row>& rows, Task task);

  std::vector<std::vector<std::string>> cells;  ///< By row, starting with the headings.
  std::vector<std::string> notes;               ///< Sentences to print under the table.
};

/// The table of the fits' test measures, followed by the baselines'. An entry in `others` replaces
/// that method's own measures.
MeasureTable measureTable(const Fits& fits, const std::map<const Method*, Measures>& others = {});

}  // namespace bochner
