#include "ui/tabs/compare_tab.h"

#include <QAbstractButton>
#include <QStackedWidget>
#include <QVBoxLayout>

#include "ui/state/advisor.h"
#include "ui/tabs/leaderboard_page.h"
#include "ui/tabs/pins_page.h"
#include "ui/tabs/sweep_page.h"
#include "ui/widgets/judging_controls.h"
#include "ui/widgets/widgets.h"

namespace bochner {

CompareTab::CompareTab(Workspace& workspace, Sweeper& sweeper, Pinboard& pins, Advisor& advisor)
    : TabWidget(workspace, kCompareTab, [&workspace, &sweeper] {
        return workspace.appearance().compare.page != CompareView::Page::Sweep ||
               sweeper.isCurrent();
      }) {
  auto* pages = new QStackedWidget;
  pages->addWidget(new SweepPage(workspace, sweeper, plots_));
  pages->addWidget(new PinsPage(workspace, pins, plots_));
  pages->addWidget(new LeaderboardPage(workspace, advisor));
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(6, 0, 6, 4);
  layout->setSpacing(2);
  layout->addWidget(pages, 1);
  QWidget* advice = adviceBar(workspace, advisor);
  layout->addWidget(advice);

  QButtonGroup* buttons = pageSwitch({{tr("Sweep"), tr("Vary one setting or two.")},
                                      {{}, tr("The runs that you have pinned.")},
                                      {tr("Best model"), tr("Search all the settings at once.")}},
                                     this);

  QAbstractButton* pinned = buttons->button(1);
  buttons->button(0)->setObjectName("show-sweep");
  buttons->button(2)->setObjectName("show-leaderboard");
  pinned->setObjectName("show-pins");
  QHBoxLayout* strip = stripOf(*buttons);
  strip->addStretch();
  strip->addLayout(row({plainLabel(tr("Judge by")), metricChoice(workspace, "compare-by")}));
  layout->insertLayout(0, strip);
  connect(buttons, &QButtonGroup::idClicked, this, [&workspace](int page) {
    workspace.changeAppearance([page](Appearance& appearance) {
      appearance.compare.page = static_cast<CompareView::Page>(page);
    });
  });
  const auto refresh = [=, &workspace, &pins] {
    const CompareView::Page page = workspace.appearance().compare.page;
    buttons->button(static_cast<int>(page))->setChecked(true);
    advice->setVisible(page != CompareView::Page::Leaderboard);
    pinned->setText(tr("Pinned runs (%1)").arg(pins.pins().size()));
    pages->setCurrentIndex(static_cast<int>(page));
  };
  connect(&workspace, &Workspace::appearanceChanged, this, refresh);
  connect(&pins, &Pinboard::pinsChanged, this, refresh);
  refresh();
}

}  // namespace bochner
