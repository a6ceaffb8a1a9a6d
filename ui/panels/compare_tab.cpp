#include "ui/panels/compare_tab.h"

#include <QRadioButton>
#include <QStackedWidget>

#include "ui/panels/pins_page.h"
#include "ui/panels/sweep_page.h"
#include "ui/panels/widgets.h"

namespace bochner {

CompareTab::CompareTab(Workspace& workspace, Sweeper& sweeper, Pinboard& pins, Advisor& advisor)
    : plots_(workspace, Tab::Compare, [&workspace, &sweeper] {
        return workspace.appearance().compare.pins || sweeper.isCurrent();
      }) {
  auto* pages = new QStackedWidget;
  pages->addWidget(new SweepPage(workspace, sweeper, plots_));
  pages->addWidget(new PinsPage(workspace, pins, plots_));
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(6, 6, 6, 4);
  layout->setSpacing(2);
  layout->addWidget(pages, 1);
  layout->addWidget(adviceBar(workspace, advisor));

  auto* sweep = new QRadioButton(tr("Sweep"));
  auto* pinned = new QRadioButton;
  sweep->setObjectName("show-sweep");
  pinned->setObjectName("show-pins");
  pageSwitch_->setLayout(row({plainLabel(), sweep, pinned}));
  pageSwitch_->layout()->setContentsMargins(0, 3, 12, 3);
  pageSwitch_->layout()->setSpacing(12);
  for (QRadioButton* button : {sweep, pinned}) {
    connect(button, &QRadioButton::clicked, this, [&workspace, pinned] {
      workspace.changeAppearance(
          [&](Appearance& appearance) { appearance.compare.pins = pinned->isChecked(); });
    });
  }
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
