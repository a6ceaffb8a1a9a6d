#include "ui/state/trainer.h"

namespace bochner {

namespace {

struct Step {
  AnalysisRequest request;
  TimeLimit timeLimit;
};

/// Runs the analyses in turn. Once the first pictures are out, a waiting job may take over.
void runSteps(const std::vector<Step>& steps, Stages& stages, Workspace& workspace,
              const JobRunner::Channel& channel) {
  bool pictured = false;
  for (const Step& step : steps) {
    const Analysis& analysis = *step.request.analysis;
    const auto show = [&](const SharedResult& result) {
      channel.post(
          [&workspace, request = step.request, result] { workspace.setResult(request, result); });
      const bool lastOfAll = &step == &steps.back() && result->stage == AnalysisResult::Stage::Done;
      if (analysis.pace == Analysis::Pace::Preparation || lastOfAll ||
          result->stage < AnalysisResult::Stage::PicturesDone || std::exchange(pictured, true))
        return;
      channel.yield();
      // The slower measurements can wait while the window paints the pictures.
      constexpr double kSecondsToPaint = 0.025;
      channel.execution().pause(kSecondsToPaint);
    };
    show(analysis.run(step.request, {stages, channel.execution(), step.timeLimit, show}));
  }
}

}  // namespace

Trainer::Trainer(Workspace& workspace) : workspace_(workspace) {
  using Handover = JobRunner::Handover;
  connect(&workspace, &Workspace::requestsChanged, this, [this] {
    // During a drag or a pan, nothing would be drawn if every job were stopped at once.
    const bool edited = workspace_.document() != submitted_ && !workspace_.inGesture();
    submit(edited ? Handover::AtOnce : Handover::AfterShortJob);
  });
  connect(&workspace, &Workspace::plotsChanged, this, [this] {
    if (runner_.busy()) submit(Handover::AtOnce);
  });
  connect(&workspace, &Workspace::dataReplaced, &runner_, &JobRunner::cancel);
  connect(&runner_, &JobRunner::finished, this, &Trainer::settle);
  workspace.jobs().add(runner_, tr("Training"));
  connect(&runner_, &JobRunner::abandoned, this, [this] { setState(State::Cancelled); });
  connect(&runner_, &JobRunner::failed, this, [this](const QString& message) {
    workspace_.setProblem(message);
    setState(State::Failed);
  });
  submit(Handover::AtOnce);
}

void Trainer::train() {
  approved_ = workspace_.requests();
  submit(JobRunner::Handover::AtOnce);
}

void Trainer::submit(JobRunner::Handover handover) {
  if (const auto sketch = workspace_.document().source.sketch();
      sketch && !sketch->canBeLearned()) {
    runner_.cancel();
    if (workspace_.result()) workspace_.forgetResults();
    return setState(State::NeedsPoints);
  }
  submitted_ = workspace_.document();
  if (!approved_.empty() && approved_[0].document != submitted_) approved_.clear();
  std::vector<Step> steps;
  for (const AnalysisRequest& request : workspace_.requests()) {
    const Analysis& analysis = *request.analysis;
    const bool approved = std::ranges::count(approved_, &analysis, &AnalysisRequest::analysis) > 0;
    if (!workspace_.isAnswered(analysis) ||
        (approved && workspace_.resultOf(analysis)->hasPostponedWork()))
      steps.push_back({request, approved ? TimeLimit() : analysis.timeLimit});
  }
  if (steps.empty()) {
    runner_.cancel();
    return settle();
  }
  runner_.submit(
      [this, steps](const JobRunner::Channel& channel) {
        runSteps(steps, stages_, workspace_, channel);
      },
      handover);
  setState(State::Working);
}

void Trainer::settle() {
  const bool waits =
      std::ranges::any_of(workspace_.requests(), [this](const AnalysisRequest& request) {
        const SharedResult& result = workspace_.resultOf(*request.analysis);
        return result && result->hasPostponedWork();
      });
  setState(waits ? State::Waiting : State::UpToDate);
}

void Trainer::setState(State state) {
  state_ = state;
  emit stateChanged();
}

}  // namespace bochner
