#pragma once

#include "core/analyses/column_profile.h"
#include "core/analyses/decision_maps.h"
#include "core/analyses/row_table.h"

namespace bochner {

/// The Data tab's result: a profile of each column and a table of the rows, together with the fits.
/// There are no fits if the data has no target.
struct DataSurvey : DecisionMaps {
  explicit DataSurvey(const DecisionMaps& maps) : DecisionMaps(maps) {}

  /// The doubts about the data that name this column.
  std::vector<Doubt> doubtsAbout(const Column& column) const;

  std::shared_ptr<const ColumnProfiles> profiles;
  std::vector<Doubt> dataDoubts;
  std::shared_ptr<const RowTable> rows;
  /// The method whose predictions are in `rows`, or null if there are none yet.
  const Method* predictor = nullptr;
};

/// Surveys the columns and the rows without training anything. The result has no `scene`.
DataSurvey surveyColumns(const Document& document, Stages& stages, const Execution& execution);

/// Surveys the data and trains the methods. The rows get the predictions of `wanted` or, if that is
/// not trained, of the first method that is.
DataSurvey surveyData(const MapRequest& request, const Method* wanted, Stages& stages,
                      const Execution& execution, const SnapshotSink<DataSurvey>& onSnapshot = {});

}  // namespace bochner
