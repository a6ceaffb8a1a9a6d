#include "ui/tabs/sheet_tab.h"

#include "core/io/files/qt_text.h"
#include "ui/widgets/widgets.h"

namespace bochner {

SheetTab::SheetTab(const Workspace& workspace, const Tab& tab, QAction& train, QWidget* controls)
    : TabWidget(workspace, tab),
      workspace_(workspace),
      tab_(tab),
      sheet_(new SheetView(toQt(tab.id), plots_)),
      refusals_(noteLabel()),
      train_(buttonFor(train)) {
  refusals_->setObjectName(toQt(tab.id) + "-refusals");
  train_->setObjectName(toQt(tab.id) + "-train");
  QHBoxLayout* notice = row({refusals_, train_});
  notice->setContentsMargins(10, 0, 6, 0);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(6, 0, 6, 2);
  layout->setSpacing(0);
  if (controls != nullptr) layout->addWidget(controls);
  layout->addLayout(notice);
  layout->addWidget(sheet_, 1);

  connect(&workspace, &Workspace::pageChanged, &plots_, &PlotSet::markStale);
  connect(&workspace, &Workspace::documentChanged, &plots_, &PlotSet::markStale);
  connect(&workspace, &Workspace::resultChanged, this, &SheetTab::showResult);
  showResult();
}

void SheetTab::showResult() {
  const SharedResult& result = workspace_.result();
  if (result &&
      (workspace_.answered().tab != &tab_ || result->stage < AnalysisResult::Stage::PicturesDone))
    return;
  QStringList refusals;
  for (const Refusal& refusal : result ? result->refusals : std::vector<Refusal>()) {
    const QString name = toQt(refusal.method->name);
    const QString message = toQt(refusal.message);
    refusals << (message.startsWith(name) ? message : name + ": " + message);
  }
  setNote(refusals_, refusals.join('\n'));
  train_->setVisible(result && result->hasPostponedWork());
  sheet_->setSheet(result ? tab_.sheet(*result) : Sheet());
}

}  // namespace bochner
