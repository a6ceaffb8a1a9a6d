#include "ui/tabs/scale_tab.h"

#include <QAbstractButton>
#include <QButtonGroup>
#include <QGridLayout>

#include "core/base/text.h"
#include "core/figures/descent_figures.h"
#include "core/figures/scale.h"
#include "core/io/files/qt_text.h"
#include "ui/widgets/widgets.h"

namespace bochner {

ScaleTab::ScaleTab(Workspace& workspace, QAction& train, QAction& reproduce)
    : TabWidget(workspace, kScaleTab),
      workspace_(workspace),
      waiting_(noteLabel()),
      train_(buttonFor(train)) {
  waiting_->setObjectName("scale-waiting");
  train_->setObjectName("scale-train");
  auto* layout = new QGridLayout(this);
  layout->setContentsMargins(6, 2, 6, 2);
  layout->setSpacing(2);
  QButtonGroup* pages =
      pageSwitch({{tr("More rows"), tr("Time, memory and error as the data grows.")},
                  {tr("More columns"),
                   tr("Double descent: the errors as the columns pass the number of rows.")}},
                 this);
  QHBoxLayout* strip = stripOf(*pages);
  strip->addLayout(row({waiting_, train_, buttonFor(reproduce)}), 1);
  waiting_->setMinimumWidth(1);
  const auto showPage = [this, pages] {
    pages->button(workspace_.view().descent ? 1 : 0)->setChecked(true);
    plots_.markStale();
  };
  connect(pages, &QButtonGroup::idClicked, this,
          [&workspace](int page) { workspace.showDescent(page == 1); });
  connect(&workspace, &Workspace::pageChanged, this, showPage);
  showPage();
  layout->addLayout(strip, 0, 0, 1, 2);
  int place = 0;
  for (const auto& [name, figure] : {std::pair{"scale-time", &timeAgainstRows},
                                     {"scale-memory", &memoryAgainstRows},
                                     {"scale-rows", &errorAgainstRows},
                                     {"scale-trade-off", &errorAgainstTime}}) {
    const auto build = [&workspace, figure = figure, down = place / 2,
                        across = place % 2]() -> std::optional<Figure> {
      if (!workspace.result()) return Figure();
      if (const auto descent = workspace.resultAs<DoubleDescent>()) {
        const Sheet sheet = descentSheet(*descent);
        return down < std::ssize(sheet) && across < std::ssize(sheet[down]) ? sheet[down][across]
                                                                            : Figure();
      }
      const auto scale = workspace.resultAs<ScaleCurves>();
      return scale ? figure(*scale) : std::nullopt;
    };
    layout->addWidget(plots_.add(name, build), 1 + place / 2, place % 2);
    layout->setRowStretch(1 + place / 2, 1);
    layout->setColumnStretch(place++ % 2, 1);
  }
  connect(&workspace, &Workspace::documentChanged, &plots_, &PlotSet::markStale);
  connect(&workspace, &Workspace::resultChanged, &plots_, &PlotSet::refresh);
  connect(&workspace, &Workspace::resultChanged, this, &ScaleTab::showWhatWaits);
  showWhatWaits();
}

void ScaleTab::showWhatWaits() {
  std::vector<std::string> costs;
  if (const auto scale = workspace_.resultAs<ScaleCurves>()) {
    for (const ScaleCurve& curve : scale->curves) {
      const std::optional<Cost>& cost = curve.waiting;
      if (cost)
        costs.push_back(std::string(curve.method->name) + " " + formatSeconds(cost->seconds(), 2) +
                        " and " + formatBytes(cost->bytes));
    }
  }
  waiting_->setText(
      workspace_.view().descent ? tr("The peak needs a tiny λ.")
      : costs.empty()
          ? tr("Each method is trained from scratch on more and more of the rows.")
          : tr("The next points are predicted to take: %1.").arg(toQt(join(costs, "; "))));
  train_->setVisible(workspace_.result() && workspace_.result()->hasPostponedWork());
}

}  // namespace bochner
