#include "ui/tabs/kernel_tab.h"

#include <QAbstractButton>
#include <QComboBox>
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
      sheet_(new SheetView("kernel", plots_)),
      pageList_(compactCombo("kernel-page", tr("What to look at."))) {
  QButtonGroup* pages = pageSwitch(
      {{tr("Shape"), tr("The kernel's profile and spectrum, and its values around a point.")},
       {tr("Single draws"), tr("One wave or grid at a time, and their running sum.")},
       {tr("Matrices"), tr("The Gram matrix, exact and approximate, and its eigenvalues.")},
       {tr("Bounds"), tr("The worst errors, beside Hoeffding's bound.")},
       {tr("Design"), tr("Drag the spectrum's bumps, and see the kernel, its prior and the fit "
                         "follow. Drag one to the foot to remove it.")},
       {tr("Terms"), tr("Each term's part of the fit.")},
       {tr("Evidence"), tr("How likely the data is at each ℓ, split into fit and complexity.")}},
      this);
  QLabel* hint = noteLabel();
  hint->setWordWrap(false);
  hint->setText(tr("Drag x below."));
  hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  QWidget* draws = stepper();
  switches_->setLayout(stripOf(*pages));
  switches_->setMinimumWidth(1);
  pageList_->setMinimumContentsLength(12);
  for (const QAbstractButton* page : pages->buttons()) pageList_->addItem(page->text());
  connect(pageList_, &QComboBox::activated, pages, &QButtonGroup::idClicked);
  auto* strip = new QHBoxLayout;
  strip->addWidget(switches_);
  strip->addWidget(pageList_);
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
  connect(sheet_->row(0)[0], &PlotView::stroked, this, &KernelTab::editSpectrum);
  const auto showPage = [=, this] {
    const KernelView::Page page = workspace_.view().kernel.page;
    pages->button(static_cast<int>(page))->setChecked(true);
    pageList_->setCurrentIndex(static_cast<int>(page));
    draws->setVisible(page == KernelView::Page::Draws);
    hint->setVisible(hasProbe());
    for (PlotView* plot : sheet_->row(1)) plot->setNavigable({}, hasProbe());
    sheet_->row(0)[0]->setNavigable({}, page == KernelView::Page::Design);
    plots_.markStale();
  };
  connect(&workspace, &Workspace::pageChanged, this, showPage);
  connect(&workspace, &Workspace::documentChanged, &plots_, &PlotSet::markStale);
  connect(&workspace, &Workspace::resultChanged, this, [this, pages] {
    const SharedResult& result = workspace_.result();
    // The pages after these need a target.
    for (int page = static_cast<int>(KernelView::Page::Design); pages->button(page) != nullptr;
         ++page)
      pages->button(page)->setEnabled(usualRowUse(workspace_.document().source) ==
                                      RowUse::Labelled);
    if (!result || workspace_.answered().tab == &kKernelTab)
      sheet_->setSheet(result ? kKernelTab.sheet(*result) : Sheet());
  });
  showPage();
}

/// Where the pages' buttons would not fit beside the stepper, they are a list.
void KernelTab::resizeEvent(QResizeEvent* /*event*/) {
  const bool narrow =
      width() < switches_->sizeHint().width() + 20 * fontMetrics().averageCharWidth();
  switches_->setVisible(!narrow);
  pageList_->setVisible(narrow);
}

void KernelTab::editSpectrum(const Stroke& stroke) {
  constexpr double kPixelsToCatch = 14;
  if (stroke.phase == Stroke::Phase::Press) {
    const auto design = workspace_.resultAs<KernelDesign>();
    editor_.reset();
    // An earlier kernel's handles are not this one's.
    if (!design || design->part != KernelDesign::Part::Spectrum || !workspace_.resultIsCurrent())
      return;
    const Figure& shown = sheet_->row(0)[0]->figure();
    const Point reach{kPixelsToCatch * stroke.pixel.x / shown.x.range.length(),
                      kPixelsToCatch * stroke.pixel.y / shown.y.range.length()};
    if (!editor_.emplace(*design).press(stroke.position, reach)) {
      editor_.reset();
      return workspace_.setProblem(tr("A kernel has at most %1 terms.").arg(kMostTerms));
    }
    workspace_.beginGesture();
  }
  if (!editor_) return;
  if (stroke.phase == Stroke::Phase::Move) editor_->drag(stroke.position);
  if (stroke.phase == Stroke::Phase::Release) editor_->release(stroke.position);
  workspace_.edit(tr("Spectrum"), [&editor = *editor_](Settings& settings) {
    useTerms(editor.terms(), editor.inOwnUnits(), settings);
  });
  if (stroke.phase == Stroke::Phase::Release) workspace_.endGesture();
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
