#include "ui/state/animator.h"

#include <QScopedValueRollback>
#include <bit>

#include "ui/state/workspace.h"

namespace bochner {

Animator::Animator(Workspace& workspace) : workspace_(workspace) {
  pace_.setSingleShot(true);
  pace_.setTimerType(Qt::PreciseTimer);

  connect(&pace_, &QTimer::timeout, this, &Animator::advance);
  connect(&workspace, &Workspace::resultChanged, this, &Animator::advance, Qt::QueuedConnection);
  connect(&workspace, &Workspace::plotsChanged, this, [this] {
    if (!std::ranges::any_of(workspace_.plots(), canBeAnimated)) pause();
  });
  connect(&workspace, &Workspace::problemChanged, this, [this] {
    if (!workspace_.problem().isEmpty()) pause();
  });
  connect(&workspace, &Workspace::documentChanged, this, [this] {
    if (editing_) return;
    pause();
    midway_ = false;
  });
}

Index Animator::drawsAfter(Index draws) {
  const auto nextPower = static_cast<Index>(2 * std::bit_floor(static_cast<std::size_t>(draws)));
  return std::min(draws + 1 + draws / 24, nextPower);
}

const NumberField& Animator::counter() const {
  return workspace_.settings().reads(fields::kSteps) ? fields::kSteps : fields::kDraws;
}

Index Animator::count() const {
  return nearestWhole(counter().get(workspace_.settings()).value());
}

Index Animator::lastCount() const {
  return &counter() == &fields::kSteps ? std::max<Index>(count(), 1000) : lastDraws(count());
}

void Animator::play() {
  if (playing_) return;
  bringIntoSight(counter());
  const Index present = count();
  const bool resumes = midway_ && present < last_;
  if (!resumes) last_ = lastCount();
  playing_ = true;
  workspace_.beginGesture();
  gesture_ = workspace_.gesture();
  setCount(resumes ? present : 1);
  emit stateChanged();
}

void Animator::play(const Animation& animation) {
  pause();
  bringIntoSight(*animation.frames.numberField());
  other_ = animation;
  frame_ = 0;
  midway_ = false;
  playing_ = true;
  workspace_.beginGesture();
  gesture_ = workspace_.gesture();
  showFrame();
  emit stateChanged();
}

void Animator::bringIntoSight(const NumberField& field) {
  if (!std::ranges::any_of(workspace_.plots(), canBeAnimated)) workspace_.showPage(firstPage());
  workspace_.changeView([&](View& view) { view.inHand = &field; });
}

void Animator::showFrame() {
  const QScopedValueRollback editing(editing_, true);
  const Animation& animation = other_.value();
  pace_.start(static_cast<int>(1000 * animation.secondsPerFrame));
  workspace_.edit(tr("Animate"),
                  [&](Settings& settings) { animation.frames.apply(settings, frame_); });
}

void Animator::pause() {
  if (!std::exchange(playing_, false)) return;
  if (workspace_.gesture() == gesture_) workspace_.endGesture();  // A drag may have taken over.
  emit stateChanged();
}

void Animator::step() {
  pause();
  last_ = std::max(last_, lastCount());
  setCount(drawsAfter(count()));
}

void Animator::setCount(Index count) {
  const QScopedValueRollback editing(editing_, true);
  midway_ = true;
  other_.reset();
  pace_.start(36);
  workspace_.edit(tr("Animate"),
                  [&](Settings& settings) { counter().set(settings, static_cast<double>(count)); });
}

void Animator::advance() {
  if (!playing_ || pace_.isActive()) return;
  for (const AnalysisRequest& request : workspace_.requests()) {
    if (request.analysis->pace > Analysis::Pace::Live) continue;
    const SharedResult& run = workspace_.resultOf(*request.analysis);
    if (!workspace_.isCurrent(*request.analysis) ||
        run->stage < AnalysisResult::Stage::PicturesDone)
      return;
    if (run->hasPostponedWork()) return pause();
  }
  if (other_) return ++frame_ < other_->frames.size() ? showFrame() : pause();
  if (count() >= last_) return pause();
  setCount(std::min(drawsAfter(count()), last_));
}

}  // namespace bochner
