#include "ui/sidebar/sections.h"

#include <QFrame>
#include <QScrollArea>
#include <QScrollBar>
#include <QToolButton>

#include "ui/state/animator.h"
#include "ui/state/loader.h"
#include "ui/widgets/widgets.h"

namespace bochner {

Section::Section(Workspace& workspace, const QString& heading)
    : workspace_(workspace), layout_(new QVBoxLayout(this)) {
  layout_->setContentsMargins({});
  layout_->setSpacing(4);
  if (!heading.isEmpty()) add(plainLabel(heading))->setProperty("role", "heading");
}

void Section::addRow(std::initializer_list<QWidget*> widgets) {
  QHBoxLayout* parts = row(widgets);
  parts->setStretch(0, 0);
  layout_->addLayout(parts);
}

void Section::follow(const std::function<void()>& refresh) {
  for (const auto signal : {&Workspace::documentChanged, &Workspace::resultChanged,
                            &Workspace::problemChanged, &Workspace::plotsChanged}) {
    connect(&workspace_, signal, this, refresh);
  }
  refresh();
}

QWidget* settingsPanel(Workspace& workspace, Loader& loader, Animator& animator,
                       const PanelActions& actions) {
  auto* content = new QWidget;
  auto* layout = new QVBoxLayout(content);
  layout->setContentsMargins(14, 10, 14, 6);
  layout->setSpacing(12);
  layout->addWidget(dataSection(workspace, loader, actions));
  layout->addWidget(kernelSection(workspace));
  layout->addWidget(methodSection(workspace, animator, actions));
  auto* unfold = new QToolButton;
  unfold->setObjectName("more-settings");
  unfold->setProperty("role", "heading");
  unfold->setText(QObject::tr("▸ MORE SETTINGS"));
  unfold->setToolTip(
      QObject::tr("Other methods, the size of the data, the task, scaling, seeds and limits."));
  unfold->setCheckable(true);
  unfold->setAccessibleName(QObject::tr("More settings"));
  layout->addWidget(unfold);
  Section* more = moreSection(workspace, actions);
  layout->addWidget(more);
  more->hide();
  layout->addStretch();

  auto* panel = new QScrollArea;
  panel->setWidget(content);
  panel->setWidgetResizable(true);
  panel->setFocusPolicy(Qt::NoFocus);
  panel->setFrameShape(QFrame::NoFrame);
  panel->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  panel->setFixedWidth(43 * panel->fontMetrics().averageCharWidth());
  QObject::connect(unfold, &QToolButton::toggled, more, [=](bool unfolded) {
    unfold->setText(unfold->text().replace(0, 1, unfolded ? u'▾' : u'▸'));
    more->setVisible(unfolded);
  });
  // Unfolding lengthens the panel; show what it added.
  QScrollBar* scroll = panel->verticalScrollBar();
  QObject::connect(scroll, &QScrollBar::rangeChanged, unfold, [=](int, int end) {
    if (unfold->isChecked() && unfold->hasFocus()) scroll->setValue(std::min(end, unfold->y() - 4));
  });
  return panel;
}

}  // namespace bochner
