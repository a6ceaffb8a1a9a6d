#pragma once

#include <QLabel>

#include "ui/pages/page_parts.h"
#include "ui/pages/plot_pointer.h"
#include "ui/plot/plot_set.h"

namespace bochner {

/// Shows the workspace's plots in sight, laid out to fill the space.
class PlotBoard : public QWidget {
  Q_OBJECT

 public:
  /// One figure of a plot, or a plot's table.
  struct Place {
    const Plot* plot = nullptr;
    std::size_t figure = 0;
    QWidget* widget = nullptr;

    bool operator==(const Place&) const = default;
  };

  explicit PlotBoard(const PageParts& parts);
  ~PlotBoard() override;

  const PlotSet& plotSet() const { return plots_; }
  /// What is in sight, in reading order.
  const std::vector<Place>& places() const { return places_; }
  /// The same for the whole page, even while a part of it is enlarged.
  std::vector<Place> placesOfPage() const;
  /// The place that holds the widget, or null.
  const Place* placeOf(const QWidget* widget) const;
  /// The settings that the plots in sight were made with.
  std::string caption() const;
  /// Type, lines and markers then grow with each plot.
  void setPresented(bool presented);

 signals:
  void arranged();

 protected:
  void resizeEvent(QResizeEvent* /*event*/) override {
    arrange();
    emit arranged();
  }

 private:
  /// What is kept of a plot. Its widgets stay while it is out of sight, with their last pictures.
  struct Shown {
    Panes panes{1};
    std::vector<QWidget*> widgets;  ///< One for each pane.
    std::array<SharedResult, 2> drawnFrom;
    bool due = true;
  };

  void redraw(const std::function<bool(const Plot&)>& which);
  void refresh();
  bool update(const Plot& plot, Shown& shown);
  PlotInput inputOf(const Plot& plot) const;
  bool isCurrent(const Plot& plot) const;
  PlotView* viewNamed(const QString& name, const Plot& plot);
  /// The pane that the view shows now, or null.
  const Pane* paneIn(const QWidget* view, const Plot& plot) const;
  const Figure* figureAt(const Place& place) const;
  void showSharedCaveats();
  void showPlaces(const std::vector<Place>& places);
  void arrange();
  void arrangeRow(std::span<const Place> row, const QRect& room);

  PageParts parts_;
  Workspace& workspace_;
  PlotSet plots_;
  PlotPointer pointer_;
  std::map<const Plot*, Shown> shown_;
  std::map<QString, PlotView*> views_;
  std::vector<Place> places_;
  QLabel* caveats_;
  QTimer sweepDue_;
  std::optional<double> mapShape_;
  bool presented_ = false;
};

}  // namespace bochner
