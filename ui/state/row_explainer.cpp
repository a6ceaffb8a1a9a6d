#include "ui/state/row_explainer.h"

#include "ui/state/workspace.h"

namespace bochner {

RowExplainer::RowExplainer(Workspace& workspace) : workspace_(workspace) {
  workspace.jobs().add(runner_, tr("Explaining"));
  connect(&runner_, &JobRunner::failed, &workspace, &Workspace::setProblem);
  for (const auto signal : {&Workspace::rowChosen, &Workspace::resultChanged,
                            &Workspace::documentChanged, &Workspace::viewChanged})
    connect(&workspace, signal, this, &RowExplainer::follow);
  QTimer::singleShot(0, this, &RowExplainer::follow);
}

void RowExplainer::follow() {
  auto survey =
      workspace_.isCurrent(analyses::kRows)
          ? std::dynamic_pointer_cast<const DataSurvey>(workspace_.resultOf(analyses::kRows))
          : nullptr;
  const std::optional<RowPlace> row = workspace_.chosenRow();
  if (!row || (survey && survey->predictor == nullptr)) survey.reset();
  if (survey == survey_ && row == row_) return;
  survey_ = survey;
  row_ = row;
  found_.reset();
  runner_.cancel();
  if (survey && row) {
    runner_.submit([this, survey, place = *row](const JobRunner::Channel& channel) {
      const RowExplanation found = explainRow(*survey, *survey->find(*survey->predictor), place,
                                              survey->withItsThreads(channel.execution()));
      channel.post([this, found] {
        found_ = found;
        emit changed();
      });
    });
  }
  emit changed();
}

}  // namespace bochner
