#include "ui/tabs/kernel_tab.h"

#include <QLabel>
#include <QPushButton>
#include <QSignalBlocker>
#include <QSizePolicy>
#include <QSpinBox>

#include "ui/state/workspace.h"
#include "ui/widgets/widgets.h"

namespace bochner {

KernelTab::KernelTab(Workspace& workspace)
    : TabWidget(workspace, kKernelTab),
      workspace_(workspace),
      sheet_(new SheetView("kernel", plots_)) {
  QButtonGroup* pages = pageSwitch(
      {{tr("Shape"), tr("The kernel's profile and spectrum, and its values around a point.")},
       {tr("Single draws"), tr("One wave or grid at a time, and their running sum.")},
       {tr("Matrices"), tr("The Gram matrix, exact and approximate, and its eigenvalues.")},
       {tr("Bounds"), tr("The worst errors, beside Hoeffding's bound.")}},
      this);
  QLabel* hint = noteLabel();
  hint->setWordWrap(false);
  hint->setText(tr("Drag x below."));
  hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  QWidget* draws = stepper();
  QHBoxLayout* strip = stripOf(*pages);
  strip->addWidget(draws);
  strip->addWidget(hint, 1);
  strip->addStretch();
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(6, 0, 6, 2);
  layout->setSpacing(0);
  layout->addLayout(strip);
  layout->addWidget(sheet_, 1);

  connect(pages, &QButtonGroup::idClicked, this, [this](int page) {
    change([page](KernelView& view) { view.page = static_cast<KernelView::Page>(page); });
  });
  for (PlotView* plot : sheet_->row(1)) {
    connect(plot, &PlotView::stroked, this, [this](const Stroke& stroke) {
      change([&](KernelView& view) { view.probe = stroke.position; });
    });
  }
  const auto showPage = [=, this] {
    const KernelView::Page page = workspace_.view().kernel.page;
    pages->button(static_cast<int>(page))->setChecked(true);
    draws->setVisible(page == KernelView::Page::Draws);
    hint->setVisible(hasProbe());
    for (PlotView* plot : sheet_->row(1)) plot->setNavigable({}, hasProbe());
    plots_.markStale();
  };
  connect(&workspace, &Workspace::pageChanged, this, showPage);
  connect(&workspace, &Workspace::documentChanged, &plots_, &PlotSet::markStale);
  connect(&workspace, &Workspace::resultChanged, this, [this] {
    const SharedResult& result = workspace_.result();
    if (!result || workspace_.answered().tab == &kKernelTab)
      sheet_->setSheet(result ? kKernelTab.sheet(*result) : Sheet());
  });
  showPage();
}

bool KernelTab::hasProbe() const {
  return workspace_.view().kernel.page <= KernelView::Page::Draws;
}

void KernelTab::change(const std::function<void(KernelView&)>& edit) {
  KernelView view = workspace_.view().kernel;
  edit(view);
  workspace_.setPages(view, workspace_.view().unlabelled);
}

QWidget* KernelTab::stepper() {
  auto* number = new QSpinBox;
  number->setObjectName("kernel-draw");
  number->setToolTip(tr("Which draw is shown above, and how many are summed below."));
  number->setKeyboardTracking(false);
  auto* next = new QPushButton(tr("Next draw"));
  next->setObjectName("next-draw");
  next->setAutoRepeat(true);
  next->setToolTip(tr("Add one more. Hold the button to go on."));
  connect(next, &QPushButton::clicked, number, [number] { number->setValue(number->value() + 1); });
  connect(number, &QSpinBox::valueChanged, this,
          [this](int draw) { change([draw](KernelView& view) { view.draw = draw; }); });
  const auto follow = [this, number] {
    const QSignalBlocker blocker(number);
    number->setRange(1, static_cast<int>(std::min<Index>(workspace_.settings().draws, INT_MAX)));
    number->setValue(static_cast<int>(workspace_.view().kernel.draw));
  };
  connect(&workspace_, &Workspace::documentChanged, number, follow);
  connect(&workspace_, &Workspace::pageChanged, number, follow);
  follow();
  auto* both = new QWidget;
  both->setLayout(row({number, next}));
  return both;
}

}  // namespace bochner
