#pragma once

#include "core/analyses/column_profile.h"
#include "core/analyses/decision_maps.h"
#include "core/analyses/row_table.h"

namespace bochner {

/// What was read: each column and each row, beside the fits. There are none of those without a
/// target.
struct DataSurvey : DecisionMaps {
  explicit DataSurvey(const DecisionMaps& maps) : DecisionMaps(maps) {}

  /// The doubts about the data that name this column.
  std::vector<Doubt> doubtsAbout(const Column& column) const;

  std::shared_ptr<const ColumnProfiles> profiles;
  std::vector<Doubt> dataDoubts;
  std::shared_ptr<const RowTable> rows;
  const Method* predictor = nullptr;  ///< Whose predictions the rows have, if they have any yet.
};

/// The columns and the rows alone, which need no training. It has no scene.
DataSurvey surveyColumns(const Document& document, Stages& stages, const Execution& execution);

/// With the predictions of `wanted` or, if that is not trained, of the first method that is.
DataSurvey surveyData(const MapRequest& request, const Method* wanted, Stages& stages,
                      const Execution& execution, const SnapshotSink<DataSurvey>& onSnapshot = {});

}  // namespace bochner
