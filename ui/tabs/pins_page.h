#pragma once

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>

#include "ui/plot/plot_set.h"
#include "ui/state/pinboard.h"

namespace bochner {

/// The pinned runs: their table, error against time, and their maps side by side.
class PinsPage : public QWidget {
  Q_OBJECT

 public:
  PinsPage(const Workspace& workspace, Pinboard& board, PlotSet& plots);

 private:
  void fillTable();
  void readChoice();
  void showMaps();

  const Workspace& workspace_;
  Pinboard& board_;
  PlotSet& plots_;
  QLabel* invitation_;
  QWidget* content_ = new QWidget;
  QTableWidget* table_ = new QTableWidget;
  QPushButton* remove_ = new QPushButton(tr("Remove"));
  QPushButton* restore_ = new QPushButton(tr("Make current"));
  QGridLayout* grid_ = new QGridLayout;
  QWidgetList views_;
  std::vector<Figure> maps_;
};

}  // namespace bochner
