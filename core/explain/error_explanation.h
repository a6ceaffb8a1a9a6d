#pragma once

#include "core/analyses/row_table.h"
#include "core/explain/column_sample.h"
#include "core/explain/explanation.h"

namespace bochner {

/// Where the fits err on the test rows.
struct ErrorExplanation : Explanation {
  using Explanation::Explanation;

  /// Each fit's test measures, which include the log loss if the fit has been calibrated.
  std::map<const Method*, Measures> measures;
  /// The test rows' values of the column that errors are plotted against.
  std::optional<ColumnSample> column;

  /// The table of rows, with the inspected fit's predictions of the test rows.
  std::shared_ptr<const RowTable> rows;
  /// The test rows with the largest errors or, for classes, those that are wrong with most
  /// confidence.
  std::vector<RowPlace> worst;
  bool columnWasChosen = view.column.has_value();
};

ErrorExplanation explainErrors(const ExplainRequest& request, Stages& stages,
                               const Execution& execution,
                               const SnapshotSink<ErrorExplanation>& onSnapshot = {});

}  // namespace bochner
