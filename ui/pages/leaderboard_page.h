#pragma once

#include <QLabel>
#include <QPushButton>
#include <QTableWidget>

namespace bochner {

class Advisor;
class Workspace;

/// The search for the best model: its controls, its table as it fills, and what won.
class LeaderboardPage : public QWidget {
 public:
  LeaderboardPage(Workspace& workspace, Advisor& advisor);

 private:
  QLayout* makeControls();
  void showBoard();
  void showRun();

  Workspace& workspace_;
  Advisor& advisor_;
  QPushButton* start_ = new QPushButton;
  QLabel* verdict_;
  QTableWidget* table_ = new QTableWidget;
  QLabel* run_;
  QLabel* method_;
};

}  // namespace bochner
