#pragma once

#include <QObject>
#include <optional>

#include "core/io/workspaces/lesson_file.h"
#include "ui/lessons/homework.h"

namespace bochner {

class WorkspaceStore;
class Loader;
class Workspace;

/// Leads the window through a lesson, with the user's own work set aside until it is left.
class LessonPlayer : public QObject {
  Q_OBJECT

 public:
  LessonPlayer(Workspace& workspace, WorkspaceStore& store, Loader& loader);

  /// Null outside a lesson.
  const Lesson* lesson() const { return lesson_ ? &*lesson_ : nullptr; }
  std::size_t position() const { return position_; }
  const LessonStep& step() const { return lesson_.value().steps.at(position_); }
  bool answered() const { return answered_; }
  std::optional<Index> prediction() const { return prediction_; }
  bool atEnd() const {
    return position_ + 1 == lesson_.value().steps.size() && (answered_ || !step().answer);
  }

  /// Where the lesson was read from. It is absent outside a lesson, and in a preview.
  const std::optional<DataOrigin>& origin() const { return origin_; }

  /// Opens a lesson in the background; a fault is the workspace's problem. Unless a position is
  /// given, homework starts where it was left, and any other lesson at its first step.
  void open(const DataOrigin& origin, std::optional<std::size_t> position = {});
  /// From that step, keeping no replies: for its author.
  void preview(const Lesson& lesson, std::size_t position);

  /// In the present step. The prediction is part of it.
  StudentWork::Reply reply() const {
    return homework_.work().replyTo(stepName(lesson_.value(), position_));
  }
  void changeReply(const std::function<void(StudentWork::Reply&)>& edit);
  Homework& homework() { return homework_; }

  /// Shows the answer, if the step has one.
  void predict(Index choice);
  /// To the answer, or else to the next step.
  void forward();
  void back();
  /// Puts the window back as the step has it.
  void showSlide();
  void leave();

 signals:
  void changed();

  /// The window still shows the step, and is about to show something else for its answer.
  void answerDue();

 private:
  void goTo(std::size_t position, bool answered);

  Workspace& workspace_;
  WorkspaceStore& store_;
  Loader& loader_;
  std::optional<Lesson> lesson_;
  std::optional<DataOrigin> origin_;
  std::size_t position_ = 0;
  bool answered_ = false;
  std::optional<Index> prediction_;
  Homework homework_;
};

}  // namespace bochner
