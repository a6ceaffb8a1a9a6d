#include "ui/pages/page_area.h"

#include <QSignalBlocker>
#include <set>

#include "core/analyses/scale_curves.h"
#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "ui/pages/plot_controls.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

/// A sentence for each reason why the result lacks something.
QStringList gapsIn(const AnalysisResult& result) {
  QStringList sentences;
  for (const Refusal& refusal : result.refusals) {
    const QString name = toQt(refusal.method->name);
    const QString message = toQt(refusal.message).section(" It can use:", 0, 0);
    sentences << (message.startsWith(name) ? message : name + ": " + message);
  }
  std::vector<std::string> costs;
  const auto* scale = dynamic_cast<const ScaleCurves*>(&result);
  for (const ScaleCurve& curve : scale != nullptr ? scale->curves : std::vector<ScaleCurve>()) {
    if (const std::optional<Cost>& cost = curve.waiting)
      costs.push_back(formatSeconds(cost->seconds(), 2) + " and " + formatBytes(cost->bytes) +
                      " for " + std::string(curve.method->name));
  }
  if (!costs.empty())
    sentences << QObject::tr("The next points are predicted to take %1.")
                     .arg(toQt(join(costs, ", and ")));
  return sentences;
}

}  // namespace

PageArea::PageArea(const PageParts& parts)
    : parts_(parts),
      workspace_(parts.workspace),
      menuButton_(
          linkButton("page-menu", tr("Plots ▾"),
                     tr("Add plots to this page, export it, or choose what the maps show."))),
      showAll_(linkButton("show-all", tr("◂ Back to all the plots"),
                          tr("Show the whole page again. Esc does the same."))),
      refusals_(plainLabel()),
      train_(buttonFor(parts.train)),
      board_(new PlotBoard(parts)) {
  tabs_->setObjectName("tabs");
  tabs_->setAccessibleName(tr("Tabs"));
  tabs_->setDrawBase(false);
  tabs_->setExpanding(false);
  for (const std::string_view name : kTabNames) tabs_->addTab(toQt(name));
  connect(tabs_, &QTabBar::currentChanged, this,
          [this](int tab) { showTab(static_cast<Tab>(tab)); });
  menuButton_->setAccessibleName(tr("Plots"));
  top_->setLayout(row({tabs_, menuButton_}));
  top_->layout()->setContentsMargins(0, 0, 10, 0);

  auto* names = new FlowLayout(pages_, 2);
  for (const Page& page : allPages()) {
    auto* button = pageButtons_.emplace_back(new QToolButton);
    button->setObjectName("page-" + toQt(page.id));
    button->setText(toQt(page.name));
    button->setToolTip(toolTipText(toQt(page.plots[0]->help.shows)));
    button->setProperty("role", "page");
    button->setCheckable(true);
    connect(button, &QToolButton::clicked, this, [this, &page] {
      workspace_.showPage(page);
      showPages();
    });
    names->addWidget(button);
  }
  (new FlowLayout(strip_, 14))->addWidget(showAll_);
  connect(showAll_, &QToolButton::clicked, this,
          [this] { workspace_.showPage(workspace_.page()); });

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  for (QWidget* part : {top_, pages_, strip_, makeNotice()}) layout->addWidget(part);
  layout->addWidget(board_, 1);
  followWorkspace(workspace_, this, [this] {
    showPages();
    showRefusals();
  });
  for (const auto signal : {&Workspace::plotsChanged, &Workspace::viewChanged})
    connect(&workspace_, signal, this, &PageArea::showControls);
  showControls();
}

QWidget* PageArea::makeNotice() {
  refusals_->setObjectName("refusals");
  refusals_->setWordWrap(true);
  remedy_->setObjectName("refusal-remedy");
  train_->setObjectName("refusal-train");
  connect(remedy_, &QPushButton::clicked, this, [this] {
    workspace_.edit(tr("Kernel"),
                    [this](Settings& settings) { settings.kernel = *suggestedKernel_; });
  });
  auto* notice = new QWidget;
  notice->setLayout(row({refusals_, remedy_, train_}));
  notice->layout()->setContentsMargins(16, 3, 10, 0);
  return notice;
}

void PageArea::addBanner(QWidget* banner) {
  static_cast<QBoxLayout*>(layout())->insertWidget(layout()->indexOf(strip_), banner);
}

void PageArea::setPresented(bool presented) {
  presented_ = presented;
  board_->setPresented(presented);
  showPages();
  showControls();
}

void PageArea::setGuided(bool guided) {
  guided_ = guided;
  showPages();
}

void PageArea::setConfined(bool confined) {
  confined_ = confined;
  showPages();
}

void PageArea::showTab(Tab tab) {
  const Subject subject = workspace_.subject();
  const auto suits = [&](const Page& page) {
    return page.tab == tab && isOffered(page, workspace_.view(), subject);
  };
  const Page* last = lastPages_[tab];
  const auto first = std::ranges::find_if(allPages(), suits);
  if (first != allPages().end())
    workspace_.showPage(last != nullptr && suits(*last) ? *last : *first);
}

void PageArea::showPages() {
  const Subject subject = workspace_.subject();
  const Page& present = workspace_.page();
  lastPages_[present.tab] = &present;
  std::array<int, kTabNames.size()> offered{};
  for (std::size_t k = 0; const Page& page : allPages()) {
    const bool isIn = &page == &present || isOffered(page, workspace_.view(), subject);
    offered.at(static_cast<std::size_t>(page.tab)) += isIn ? 1 : 0;
    pageButtons_[k]->setChecked(&page == &present);
    pageButtons_[k++]->setVisible(isIn && page.tab == present.tab);
  }
  const bool bare =
      presented_ || confined_ || (guided_ && workspace_.view().changedPages.contains(&present));
  top_->setVisible(!bare);
  pages_->setVisible(!bare && offered.at(static_cast<std::size_t>(present.tab)) > 1);
  const QSignalBlocker blocker(tabs_);
  for (int tab = 0; tab < tabs_->count(); ++tab) {
    if (tabs_->isTabVisible(tab) != (offered.at(tab) > 0))
      tabs_->setTabVisible(tab, offered.at(tab) > 0);
  }
  tabs_->setCurrentIndex(static_cast<int>(present.tab));
}

/// A control is made when it is first needed.
void PageArea::showControls() {
  std::set<Control> wanted;
  for (const Plot* plot : workspace_.plots())
    wanted.insert(plot->controls.begin(), plot->controls.end());
  for (const Control control : wanted) {
    if (controls_.contains(control)) continue;
    controls_[control] = makeControl(control, parts_);
    for (const auto& [each, widget] : controls_) {
      strip_->layout()->removeWidget(widget);
      strip_->layout()->addWidget(widget);
    }
  }
  for (const auto& [control, widget] : controls_) widget->setVisible(wanted.contains(control));
  showAll_->setVisible(workspace_.view().enlarged && !presented_);
}

void PageArea::showRefusals() {
  QStringList sentences;
  bool waits = false;
  suggestedKernel_ = nullptr;
  for (const AnalysisRequest& request : workspace_.requests()) {
    const SharedResult& result = workspace_.resultOf(*request.analysis);
    if (!result || request.analysis->pace == Analysis::Pace::Refinement) continue;
    // A slow result that is stale may tell of a problem that has since been mended.
    if (request.analysis->pace == Analysis::Pace::Slow && !workspace_.isCurrent(*request.analysis))
      continue;
    sentences << gapsIn(*result);
    waits |= result->hasPostponedWork();
    for (const Refusal& refusal : result->refusals) {
      if (refusal.suggestedKernel != nullptr) suggestedKernel_ = refusal.suggestedKernel;
    }
  }
  sentences.removeDuplicates();
  refusals_->setText(sentences.join(' '));
  refusals_->parentWidget()->setVisible(!sentences.isEmpty());
  train_->setVisible(waits);
  remedy_->setVisible(suggestedKernel_ != nullptr);
  if (suggestedKernel_ != nullptr) remedy_->setText(tr("Use %1").arg(toQt(suggestedKernel_->name)));
}

}  // namespace bochner
