#include "ui/state/trainer.h"

namespace bochner {

Trainer::Trainer(Workspace& workspace) : workspace_(workspace) {
  using Handover = JobRunner::Handover;
  connect(&workspace, &Workspace::documentChanged, this,
          [this] { submit(workspace_.inGesture() ? Handover::AfterShortJob : Handover::AtOnce); });
  connect(&workspace, &Workspace::dataReplaced, &runner_, &JobRunner::cancel);
  connect(&workspace, &Workspace::mapsChanged, this, [this] { submit(Handover::AfterShortJob); });
  connect(&workspace, &Workspace::pageChanged, this, [this] { submit(Handover::AfterShortJob); });
  connect(&workspace, &Workspace::tabChanged, this, [this] { submit(Handover::AtOnce); });
  connect(&runner_, &JobRunner::finished, this, [this] {
    setState(workspace_.result()->hasPostponedWork() ? State::Waiting : State::UpToDate);
  });
  workspace.jobs().add(runner_, tr("Training"));
  connect(&runner_, &JobRunner::abandoned, this, [this] { setState(State::Cancelled); });
  connect(&runner_, &JobRunner::failed, this, [this](const QString& message) {
    workspace_.setProblem(message);
    setState(State::Failed);
  });
  submit(Handover::AtOnce);
}

void Trainer::train() {
  approved_ = {workspace_.document(), &workspace_.tab()};
  submit(JobRunner::Handover::AtOnce);
}

void Trainer::submit(JobRunner::Handover handover) {
  if (const auto sketch = workspace_.document().source.sketch();
      sketch && !sketch->canBeLearned()) {
    runner_.cancel();
    workspace_.setResult(nullptr, workspace_.request());
    return setState(State::NeedsPoints);
  }
  const TabRequest request = workspace_.request();
  if (approved_ && approved_->first != request.document) approved_.reset();
  const TimeLimit limit =
      approved_ && approved_->second == request.tab ? TimeLimit() : request.tab->timeLimit;

  const auto job = [this, request, limit](const JobRunner::Channel& channel) {
    const auto show = [&](const SharedResult& result) {
      channel.post([this, result, request] { workspace_.setResult(result, request); });
    };
    bool pictured = false;
    const auto showSnapshot = [&](const SharedResult& snapshot) {
      show(snapshot);
      if (snapshot->stage != AnalysisResult::Stage::PicturesDone || std::exchange(pictured, true))
        return;
      channel.yield();
      // The slower measurements can wait while the window paints the pictures.
      constexpr double kSecondsToPaint = 0.025;
      channel.execution().pause(kSecondsToPaint);
    };
    show(request.tab->analyse(request, {stages_, channel.execution(), limit, showSnapshot}));
  };
  runner_.submit(job, handover);
  setState(State::Working);
}

void Trainer::setState(State state) {
  state_ = state;
  emit stateChanged();
}

}  // namespace bochner
