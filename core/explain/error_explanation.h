#pragma once

#include "core/analyses/row_table.h"
#include "core/explain/column_sample.h"
#include "core/explain/explanation.h"

namespace bochner {

/// Where the fits err on the test rows.
struct ErrorExplanation : Explanation {
  using Explanation::Explanation;

  std::map<const Method*, Measures> measures;  ///< With log loss, for the fits that are calibrated.
  std::optional<ColumnSample> column;          ///< Of the test rows.

  /// It has the inspected fit's predictions of the test rows.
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
