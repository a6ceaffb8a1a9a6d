#pragma once

#include <QLabel>
#include <QPushButton>

#include "ui/plot/sheet_view.h"
#include "ui/tabs/tab_widget.h"

namespace bochner {

/// Shows a tab's sheet, under the reasons why any method is left out of it.
class SheetTab : public TabWidget {
 public:
  /// `controls`, if it is given, goes at the top.
  SheetTab(const Workspace& workspace, const Tab& tab, QAction& train, QWidget* controls = nullptr);

 protected:
  SheetView& sheet() const { return *sheet_; }

 private:
  void showResult();

  const Workspace& workspace_;
  const Tab& tab_;
  SheetView* sheet_;
  QLabel* refusals_;
  QPushButton* train_;
};

}  // namespace bochner
