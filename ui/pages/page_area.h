#pragma once

#include <QPushButton>
#include <QTabBar>
#include <QToolButton>

#include "ui/pages/plot_board.h"

namespace bochner {

/// The right of the window: the tabs, their pages, the controls of the plots in sight, the reasons
/// why any method is left out, and the plots.
class PageArea : public QWidget {
 public:
  explicit PageArea(const PageParts& parts);

  PlotBoard& board() const { return *board_; }
  /// The button at the end of the tabs, whose menu the window fills.
  QToolButton& menuButton() const { return *menuButton_; }
  /// Puts a strip under the names of the pages, so that those never move when it comes or goes.
  void addBanner(QWidget* banner);

  /// Hides the tabs and the pages' names, and lets the plots' type grow.
  void setPresented(bool presented);
  /// Hides the tabs and the pages' names, for a step of a lesson that names its own plots.
  void setGuided(bool guided);
  /// Hides the tabs and the pages' names, for a link that offers one page alone.
  void setConfined(bool confined);

  /// Shows the page of that tab that was last in sight.
  void showTab(Tab tab);

 private:
  QWidget* makeNotice();
  void showPages();
  void showControls();
  void showRefusals();

  PageParts parts_;
  Workspace& workspace_;
  std::map<Tab, const Page*> lastPages_;
  QWidget* top_ = new QWidget;
  QTabBar* tabs_ = new QTabBar;
  QToolButton* menuButton_;
  QWidget* pages_ = new QWidget;
  std::vector<QToolButton*> pageButtons_;
  QWidget* strip_ = new QWidget;
  std::map<Control, QWidget*> controls_;
  QToolButton* showAll_;
  QLabel* refusals_;
  QPushButton* remedy_ = new QPushButton;
  QPushButton* train_;
  const KernelShape* suggestedKernel_ = nullptr;
  PlotBoard* board_;
  bool presented_ = false;
  bool guided_ = false;
  bool confined_ = false;
};

}  // namespace bochner
