#pragma once

#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QWidget>

namespace bochner {

class LessonPlayer;

/// The present step's words, its question and the way on. It shows during a lesson.
class LessonPanel : public QWidget {
  Q_OBJECT

 public:
  explicit LessonPanel(LessonPlayer& lessonPlayer);

  /// For a projector.
  void setTypeScale(double scale);

 private:
  void refresh();

  LessonPlayer& lessonPlayer_;
  double scale_ = 1;
  QLabel* place_;
  QScrollArea* scroll_ = new QScrollArea;
  QPushButton* back_ = new QPushButton(tr("Back"));
  QPushButton* forward_ = new QPushButton;
};

}  // namespace bochner
