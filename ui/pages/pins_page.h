#pragma once

#include <QLabel>
#include <QPushButton>
#include <QTableWidget>

#include "ui/state/pinboard.h"

namespace bochner {

/// The table of the pinned runs, and the buttons that pin, restore and remove them.
class PinsPage : public QWidget {
 public:
  PinsPage(const Workspace& workspace, Pinboard& board, QAction& pin);

 private:
  void fillTable();
  void readChoice();
  void enableButtons();

  const Workspace& workspace_;
  Pinboard& board_;
  std::vector<PinnedRun> runs_;
  QTableWidget* table_ = new QTableWidget;
  QLabel* invitation_;
  QPushButton* remove_ = new QPushButton(tr("Remove"));
  QPushButton* restore_ = new QPushButton(tr("Use this run"));
};

}  // namespace bochner
