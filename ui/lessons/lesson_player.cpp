#include "ui/lessons/lesson_player.h"

#include "core/io/files/qt_text.h"
#include "ui/state/loader.h"
#include "ui/state/workspace.h"
#include "ui/state/workspace_store.h"

namespace bochner {

LessonPlayer::LessonPlayer(Workspace& workspace, WorkspaceStore& store, Loader& loader)
    : workspace_(workspace), store_(store), loader_(loader), homework_(workspace) {
  connect(&store, &WorkspaceStore::changed, this, [this] {
    if (!lesson_ || store_.workIsAside()) return;
    lesson_.reset();
    origin_.reset();
    emit changed();
  });
  connect(&loader, &Loader::lessonChosen, this,
          [this](const QString& path) { open(DataOrigin::file(toPath(path))); });
}

void LessonPlayer::open(const DataOrigin& origin, std::optional<std::size_t> position) {
  loader_.submit([=, this](const JobRunner::Channel& channel) {
    channel.post([=, this, lesson = readLesson(origin, channel.execution())] {
      lesson_ = lesson;
      origin_ = origin;
      homework_.open(lesson);
      const std::size_t left = position.value_or(lesson.homework ? homework_.work().position : 0);
      const bool resumes = left > 0 && left < lesson.steps.size();
      goTo(resumes ? left : 0, false);
      if (resumes)
        emit workspace_.announced(tr("You are back at step %1, where you left off.").arg(left + 1));
    });
  });
}

void LessonPlayer::preview(const Lesson& lesson, std::size_t position) {
  lesson_ = lesson;
  origin_.reset();
  homework_.open({});
  goTo(position, false);
}

void LessonPlayer::changeReply(const std::function<void(StudentWork::Reply&)>& edit) {
  homework_.change(
      [&](StudentWork& work) { edit(work.replies[stepName(lesson_.value(), position_)]); });
}

void LessonPlayer::predict(Index choice) {
  prediction_ = choice;
  changeReply([&](StudentWork::Reply& reply) { reply.choice = step().choices.at(choice); });
  if (step().answer) return goTo(position_, true);
  emit changed();
}

void LessonPlayer::forward() {
  if (!lesson_ || atEnd()) return;
  step().answer && !answered_ ? goTo(position_, true) : goTo(position_ + 1, false);
}

void LessonPlayer::back() {
  if (lesson_ && (answered_ || position_ > 0)) goTo(answered_ ? position_ : position_ - 1, false);
}

void LessonPlayer::goTo(std::size_t position, bool answered) {
  position_ = position;
  if (lesson_.value().homework)
    homework_.change(
        [position](StudentWork& work) { work.position = static_cast<Index>(position); });
  const std::optional<Slide>& answer = step().answer;
  if (answered && answer &&
      (answer->document != step().before.document || answer->view != step().before.view))
    emit answerDue();
  answered_ = answered;
  if (!answered) prediction_.reset();
  showSlide();
  emit changed();
}

void LessonPlayer::showSlide() {
  const Slide& slide = answered_ ? step().answer.value() : step().before;
  store_.setWorkAside(slide.document.source, slide.pins);
  View view = slide.view;
  view.appearance.dark = workspace_.appearance().dark;
  workspace_.push(tr("Lesson"), slide.document);
  workspace_.setView(view);
}

void LessonPlayer::leave() {
  store_.bringWorkBack();
}

}  // namespace bochner
