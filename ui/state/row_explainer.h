#pragma once

#include "core/analyses/data_survey.h"
#include "core/explain/row_explanation.h"
#include "ui/state/job_runner.h"

namespace bochner {

class Workspace;

/// Explains the chosen row in the background, while the list of rows has its prediction.
class RowExplainer : public QObject {
  Q_OBJECT

 public:
  explicit RowExplainer(Workspace& workspace);

  /// Null unless it is of the chosen row, and of the present fit.
  const RowExplanation* explanation() const { return found_ ? &*found_ : nullptr; }
  /// What that came from.
  const DataSurvey& survey() const { return *survey_; }

 signals:
  void changed();

 private:
  void follow();

  Workspace& workspace_;
  std::shared_ptr<const DataSurvey> survey_;
  std::optional<RowPlace> row_;
  std::optional<RowExplanation> found_;
  JobRunner runner_;
};

}  // namespace bochner
