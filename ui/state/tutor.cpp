#include "ui/state/tutor.h"

#include "ui/state/keeper.h"
#include "ui/state/loader.h"
#include "ui/state/workspace.h"

namespace bochner {

Tutor::Tutor(Workspace& workspace, Keeper& keeper, Loader& loader)
    : workspace_(workspace), keeper_(keeper), loader_(loader) {
  connect(&keeper, &Keeper::changed, this, [this] {
    if (!lesson_ || keeper_.workIsAside()) return;
    lesson_.reset();
    emit changed();
  });
  connect(&loader, &Loader::lessonChosen, this,
          [this](const QString& path) { open(DataOrigin::file(path.toStdString())); });
}

void Tutor::open(const DataOrigin& origin) {
  loader_.submit([this, origin](const JobRunner::Channel& channel) {
    channel.post([this, lesson = readLesson(origin, channel.execution())] {
      lesson_ = lesson;
      goTo(0, false);
    });
  });
}

void Tutor::predict(Index choice) {
  prediction_ = choice;
  goTo(position_, true);
}

void Tutor::forward() {
  if (!lesson_ || atEnd()) return;
  step().answer && !answered_ ? goTo(position_, true) : goTo(position_ + 1, false);
}

void Tutor::back() {
  if (lesson_ && (answered_ || position_ > 0)) goTo(answered_ ? position_ : position_ - 1, false);
}

void Tutor::goTo(std::size_t position, bool answered) {
  position_ = position;
  answered_ = answered;
  if (!answered) prediction_.reset();
  showSlide();
  emit changed();
}

void Tutor::showSlide() {
  const Slide& slide = answered_ ? step().answer.value() : step().before;
  keeper_.setWorkAside(slide.document.source);
  View view = slide.view;
  view.appearance.dark = workspace_.appearance().dark;
  workspace_.push(tr("Lesson"), slide.document);
  workspace_.setView(view);
}

void Tutor::leave() {
  keeper_.bringWorkBack();
}

}  // namespace bochner
