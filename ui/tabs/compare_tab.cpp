#include "ui/tabs/compare_tab.h"

#include <QAbstractButton>
#include <QStackedWidget>
#include <QVBoxLayout>

#include "ui/state/advisor.h"
#include "ui/tabs/pins_page.h"
#include "ui/tabs/sweep_page.h"
#include "ui/widgets/widgets.h"

namespace bochner {

CompareTab::CompareTab(Workspace& workspace, Sweeper& sweeper, Pinboard& pins, Advisor& advisor)
    : TabWidget(workspace, kCompareTab, [&workspace, &sweeper] {
        return workspace.appearance().compare.pins || sweeper.isCurrent();
      }) {
  auto* pages = new QStackedWidget;
  pages->addWidget(new SweepPage(workspace, sweeper, plots_));
  pages->addWidget(new PinsPage(workspace, pins, plots_));
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(6, 0, 6, 4);
  layout->setSpacing(2);
  layout->addWidget(pages, 1);
  layout->addWidget(adviceBar(workspace, advisor));

  QButtonGroup* buttons = pageSwitch(
      {{tr("Sweep"), tr("Vary one setting or two.")}, {{}, tr("The runs that you have pinned.")}},
      this);
  QAbstractButton* sweep = buttons->button(0);
  QAbstractButton* pinned = buttons->button(1);
  sweep->setObjectName("show-sweep");
  pinned->setObjectName("show-pins");
  QHBoxLayout* strip = stripOf(*buttons);
  strip->addStretch();
  layout->insertLayout(0, strip);
  connect(buttons, &QButtonGroup::idClicked, this, [&workspace](int page) {
    workspace.changeAppearance(
        [page](Appearance& appearance) { appearance.compare.pins = page == 1; });
  });
  const auto refresh = [=, &workspace, &pins] {
    const bool showsPins = workspace.appearance().compare.pins;
    (showsPins ? pinned : sweep)->setChecked(true);
    pinned->setText(tr("Pinned runs (%1)").arg(pins.pins().size()));
    pages->setCurrentIndex(showsPins ? 1 : 0);
  };
  connect(&workspace, &Workspace::appearanceChanged, this, refresh);
  connect(&pins, &Pinboard::pinsChanged, this, refresh);
  refresh();
}

}  // namespace bochner
