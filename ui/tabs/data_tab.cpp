#include "ui/tabs/data_tab.h"

#include <QButtonGroup>
#include <QStackedWidget>

#include "ui/tabs/columns_page.h"
#include "ui/tabs/rows_page.h"
#include "ui/widgets/widgets.h"

namespace bochner {

DataTab::DataTab(Workspace& workspace, Loader& loader, QAction& train)
    : TabWidget(workspace, kDataTab) {
  QButtonGroup* pages =
      pageSwitch({{tr("Columns"), tr("What each column holds, and whether it is used.")},
                  {tr("Rows"), tr("Each row, with its split, prediction and error.")}},
                 this);
  pages->button(0)->setObjectName("data-columns");
  pages->button(1)->setObjectName("data-rows");
  QHBoxLayout* strip = stripOf(*pages);
  strip->addStretch();
  auto* stack = new QStackedWidget;
  stack->addWidget(new ColumnsPage(workspace, loader, plots_));
  stack->addWidget(new RowsPage(workspace, plots_, train));

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(6, 0, 6, 6);
  layout->setSpacing(0);
  layout->addLayout(strip);
  layout->addWidget(stack, 1);

  connect(pages, &QButtonGroup::idClicked, this, [&workspace](int page) {
    workspace.changeAppearance([page](Appearance& appearance) { appearance.rows = page == 1; });
  });
  const auto showPage = [&workspace, pages, stack] {
    stack->setCurrentIndex(workspace.appearance().rows ? 1 : 0);
    pages->button(stack->currentIndex())->setChecked(true);
  };
  connect(&workspace, &Workspace::appearanceChanged, this, showPage);
  connect(&workspace, &Workspace::documentChanged, &plots_, &PlotSet::markStale);
  connect(&workspace, &Workspace::resultChanged, &plots_, &PlotSet::refresh);
  showPage();
}

}  // namespace bochner
