#include "ui/tabs/unlabelled_tab.h"

#include "core/figures/unlabelled.h"
#include "core/io/files/qt_text.h"
#include "ui/widgets/number_control.h"
#include "ui/widgets/widgets.h"
#include "ui/state/workspace.h"

namespace bochner {

UnlabelledTab::UnlabelledTab(Workspace& workspace, QAction& train)
    : workspace_(workspace),
      plots_(workspace, Tab::Unlabelled, [&workspace] { return workspace.resultIsCurrent(); }),
      sheet_(new SheetView("unlabelled", plots_)),
      refusals_(noteLabel()),
      train_(buttonFor(train)) {
  QButtonGroup* pages =
      pageSwitch({{tr("Kernel PCA"), tr("The directions in which the features vary most.")},
                  {tr("K-means"), tr("Groups of rows whose features lie close together.")},
                  {tr("Few labels"),
                   tr("Semi-supervised: unlabelled rows show where the fit should be smooth.")}},
                 this);
  QHBoxLayout* strip = stripOf(*pages);
  strip->addStretch();
  std::vector<std::pair<QWidget*, Aim::Kind>> controls;
  for (const Aim::Kind aim :
       {Aim::Kind::Components, Aim::Kind::Clusters, Aim::Kind::SemiSupervised}) {
    for (const NumberField* field : fields::readOnlyFor(aim)) {
      QWidget* control = controls.emplace_back(new NumberControl(workspace, *field), aim).first;
      control->setMaximumWidth(36 * fontMetrics().averageCharWidth());
      strip->addWidget(control, 4);
    }
  }
  refusals_->setObjectName("unlabelled-refusals");
  train_->setObjectName("unlabelled-train");
  QHBoxLayout* notice = row({refusals_, train_});
  notice->setContentsMargins(10, 0, 6, 0);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(6, 0, 6, 2);
  layout->setSpacing(0);
  layout->addLayout(strip);
  layout->addLayout(notice);
  layout->addWidget(sheet_, 1);

  // The ordinary aim has no page.
  connect(pages, &QButtonGroup::idClicked, this, [&workspace](int page) {
    workspace.setPages(workspace.view().kernel, static_cast<Aim::Kind>(page + 1));
  });
  const auto showPage = [this, pages, controls] {
    const Aim::Kind shown = workspace_.view().unlabelled;
    pages->button(static_cast<int>(shown) - 1)->setChecked(true);
    for (const auto& [control, aim] : controls) control->setVisible(aim == shown);
    plots_.markStale();
  };
  connect(&workspace, &Workspace::pageChanged, this, showPage);
  connect(&workspace, &Workspace::documentChanged, &plots_, &PlotSet::markStale);
  connect(&workspace, &Workspace::resultChanged, this, &UnlabelledTab::showResult);
  showPage();
  showResult();
}

void UnlabelledTab::showResult() {
  const RunResult none;
  const RunResult& run = workspace_.result() ? *workspace_.result() : none;
  if (run.data && (run.aim == Aim::Kind::Supervised || run.stage < RunResult::Stage::MapsDone))
    return;
  QStringList refusals;
  for (const MethodResult& result : run.methods) {
    if (!result.refusal) continue;
    const QString message = toQt(result.refusal->message);
    refusals << (message.startsWith(toQt(result.method->name))
                     ? message
                     : toQt(result.method->name) + ": " + message);
  }
  setNote(refusals_, refusals.join('\n'));
  train_->setVisible(run.waitsForTrain());
  sheet_->setSheet(unlabelledSheet(run));
}

}  // namespace bochner
