#include "ui/state/trainer.h"

#include <malloc.h>

#include "core/data/sketch.h"
#include "core/views/figure_catalogue.h"
#include "core/training/engine.h"

namespace bochner {

Trainer::Trainer(Workspace& workspace)
    : workspace_(workspace), engine_(std::make_unique<Engine>()) {
  // A drag makes the same few megabytes of matrices for every frame, so they are kept between
  // frames.
  constexpr int kKeptBytes = 32 << 20;
  mallopt(M_MMAP_THRESHOLD, kKeptBytes);
  mallopt(M_TRIM_THRESHOLD, 2 * kKeptBytes);

  using Handover = JobRunner::Handover;
  connect(&workspace, &Workspace::documentChanged, this,
          [this] { submit(workspace_.inGesture() ? Handover::AfterShortJob : Handover::AtOnce); });
  connect(&workspace, &Workspace::mapsChanged, this, [this] { submit(Handover::AfterShortJob); });
  connect(&workspace, &Workspace::pageChanged, this, [this] { submit(Handover::AfterShortJob); });
  connect(&workspace, &Workspace::tabChanged, this, [this] { submit(Handover::AtOnce); });
  connect(&runner_, &JobRunner::finished, this, [this] {
    setState(workspace_.result()->waitsForTrain() ? State::Waiting : State::UpToDate);
  });
  connect(&runner_, &JobRunner::failed, this, [this](const QString& message) {
    workspace_.setProblem(message);
    setState(State::Failed);
  });
  submit(Handover::AtOnce);
}

Trainer::~Trainer() = default;

void Trainer::train() {
  approved_ = {workspace_.document(), workspace_.tab()};
  submit(JobRunner::Handover::AtOnce);
}

void Trainer::cancel() {
  if (!runner_.busy()) return;
  runner_.cancel();
  setState(State::Cancelled);
}

void Trainer::submit(JobRunner::Handover handover) {
  if (const auto& sketch = workspace_.document().source.sketch; sketch && !sketch->canBeLearned()) {
    runner_.cancel();
    workspace_.setResult(nullptr, workspace_.revision());
    return setState(State::NeedsPoints);
  }
  const bool scale = workspace_.tab() == Tab::Scale;
  if (approved_ && approved_->first != workspace_.document()) approved_.reset();
  const double patience = scale ? 2 : 5;
  Request request = requestFor(workspace_.document(), workspace_.view());
  if (!approved_ || approved_->second != workspace_.tab()) request.patience = patience;
  const auto job = [this, request,
                    revision = workspace_.revision()](const JobRunner::Channel& channel) {
    engine_->run(request, channel.execution(), [&](const RunResult& snapshot) {
      channel.post([this, revision, result = std::make_shared<const RunResult>(snapshot)] {
        workspace_.setResult(result, revision);
      });
      if (snapshot.stage != RunResult::Stage::MapsDone) return;
      channel.yield();
      // The curves can wait while the window paints the maps.
      constexpr double kSecondsToPaint = 0.025;
      channel.execution().pause(kSecondsToPaint);
    });
  };
  runner_.submit(job, handover);
  setState(State::Working);
}

void Trainer::setState(State state) {
  state_ = state;
  emit stateChanged();
}

}  // namespace bochner
