#pragma once

#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QWidget>

#include "core/figures/figure.h"
#include "ui/pages/plot_board.h"

namespace bochner {

class LessonPlayer;
class Workspace;

/// The present step's words, its question and the way on. It shows during a lesson.
class LessonPanel : public QWidget {
  Q_OBJECT

 public:
  LessonPanel(Workspace& workspace, LessonPlayer& lessonPlayer, const PlotBoard& board);

  /// The type is then larger still, for a projector.
  void setPresented(bool presented);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void refresh();
  /// Refreshes without disturbing a student who is typing.
  void refreshWhileTyping();
  /// The type grows with the window.
  double typeScale() const;
  void keepEarlierPlot();
  void keepFigure();
  void showTools();

  Workspace& workspace_;
  LessonPlayer& lessonPlayer_;
  const PlotBoard& board_;
  std::optional<Figure> earlier_;  ///< What the answer is compared with.
  QWidget* tools_ = new QWidget;   ///< The step's own controls, and those of homework.
  double scale_ = 1;
  bool presented_ = false;
  QLabel* place_;
  QScrollArea* scroll_ = new QScrollArea;
  QPushButton* back_ = new QPushButton(tr("Back"));
  QPushButton* forward_ = new QPushButton;
};

}  // namespace bochner
