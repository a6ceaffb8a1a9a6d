#pragma once

#include <QTimer>
#include <QWidget>
#include <memory>

#include "core/figures/figure.h"
#include "ui/plot/theme.h"
#include "ui/state/stroke.h"

class QCustomPlot;

namespace bochner {

/// Shows a Figure, with read-outs under the pointer and, if asked, zoom and pan. The arrow keys
/// move a cursor of its own, with which the keyboard can do all that the pointer can.
class PlotView : public QWidget {
  Q_OBJECT

 public:
  explicit PlotView(QWidget* parent = nullptr);
  ~PlotView() override;

  const Figure& figure() const { return figure_; }
  /// The same, saying so if it is stale.
  Figure figureToTake() const;

  /// Redraws, unless it shows this already. True if it did.
  bool show(Figure figure, const Theme& theme);

  /// A stale picture stays, and is veiled once it has been stale for long enough to notice.
  void setStale(bool stale);
  /// For a picture whose successor is never only a moment away.
  void veilAtOnce() { veilDelay_.setInterval(0); }
  bool isStale() const { return stale_; }
  /// What lies under the keyboard's cursor, in words. It is empty while there is no cursor.
  QString cursorText() const;

  /// The axes that the wheel moves; and dragging too, unless that draws.
  void setNavigable(Qt::Orientations orientations, bool draws);

  bool draws() const { return draws_; }

  /// The room that its captions need; and more that it is to leave, to line up with its neighbours.
  QMargins ownRoom() const;
  void setSharedRoom(QMargins room);

  /// From the next picture on, these stay in the figure but are not drawn, as the page shows them
  /// once for several plots.
  void omitCaveats(const std::vector<std::string>& caveats) { omitted_ = caveats; }

  /// Type, lines and markers then grow with the plot.
  void setPresented(bool presented);

 signals:
  void drawn();
  void stalenessChanged(bool stale);
  void navigated(const bochner::Box& window);
  void homeRequested();
  void clicked(bochner::Point position);
  /// The button went down and up again in one place, and drew nothing.
  void picked(bochner::Point position);
  void stroked(const bochner::Stroke& stroke);

  /// Empty when there is nothing under the pointer.
  void readOutChanged(const QString& text);

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void keyReleaseEvent(QKeyEvent* event) override;
  void focusInEvent(QFocusEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;

 private:
  void redraw();
  /// The figure as it is drawn, if that differs.
  std::optional<Figure> adapted(double scale) const;
  /// These three serve the pointer and the keyboard's cursor alike.
  void press(QPointF pixel);
  void moveTo(QPointF pixel);
  void release(QPointF pixel);
  void zoom(QPointF pixel, double notches);
  /// Where an arrow key takes the cursor: to the next cell or bar that way, or else a short step.
  QPointF stepFrom(QPointF pixel, QPoint way) const;
  void placeCursor(QPointF pixel);
  void navigate(const Box& window);
  Point toCoordinates(QPointF pixel) const;
  void reportStroke(Stroke::Phase phase, QPointF pixel);

  Figure figure_;

  const Theme* theme_ = &Theme::of(false);
  std::unique_ptr<QCustomPlot> plot_;
  QWidget* veil_;
  QWidget* cursor_;
  QTimer veilDelay_;
  QMargins sharedRoom_;
  std::vector<std::string> omitted_;
  std::optional<QPointF> pointer_;
  std::optional<QPointF> pressed_;
  Qt::Orientations navigable_;
  /// While the plot is dragged: where it was taken hold of, and its ranges then.
  std::optional<std::pair<QPointF, Box>> grip_;
  std::optional<QPointF> keyed_;  ///< Where the keyboard's cursor is.
  bool shifted_ = false;          ///< Whether Shift and the arrows are dragging it.
  bool presented_ = false;
  bool stale_ = false;
  bool draws_ = false;
  bool stroking_ = false;
};

/// The plots that `page` shows, in reading order.
QList<const PlotView*> plotsInSight(const QWidget& page);

/// Their figures, in their rows.
Sheet sheetInSight(const QWidget& page);

}  // namespace bochner
