#pragma once

#include <QMenu>
#include <QPointer>

#include "ui/pages/page_area.h"

namespace bochner {

class ExportMenu;

/// What can be done with any plot: its menu, the buttons that appear on it under the pointer, and
/// the page's own menu.
class PlotMenu : public QObject {
  Q_OBJECT

 public:
  PlotMenu(const PageParts& parts, PageArea& pages, ExportMenu& exports, QWidget& window);

  /// Adds the choices of what the maps show, as far as they apply.
  void addMapOptions(QMenu& menu);
  /// Adds the actions that change the list of the page's plots.
  void addPageActions(QMenu& menu);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  using Place = PlotBoard::Place;

  void makeTools();
  void showTools(const Place* place);
  QMenu* newMenu(QWidget& parent);
  /// `view` is null for a table, and `place` is null for a plot outside the page.
  void popUp(const Place* place, PlotView* view, QPoint position);
  void addPlotActions(QMenu& menu, const Place& place);
  void toggleEnlarged(const Place& place);
  void changeList(const std::function<void(PlotList&)>& change);

  PageParts parts_;
  Workspace& workspace_;
  PlotBoard& board_;
  ExportMenu& exports_;
  QWidget& window_;
  QPointer<QWidget> tools_;
  QToolButton* enlarge_ = nullptr;
  std::optional<Place> pointedAt_;
};

}  // namespace bochner
