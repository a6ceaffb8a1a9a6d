#include "ui/tabs/unlabelled_controls.h"

#include <QAbstractButton>
#include <QButtonGroup>

#include "core/settings/learning_mode.h"
#include "ui/widgets/number_control.h"
#include "ui/widgets/widgets.h"

namespace bochner {

QWidget* unlabelledControls(Workspace& workspace) {
  auto* whole = new QWidget;
  QButtonGroup* pages = pageSwitch(
      {{QObject::tr("Kernel PCA"), QObject::tr("The directions in which the features vary most.")},
       {QObject::tr("K-means"), QObject::tr("Groups of rows whose features lie close together.")},
       {QObject::tr("Few labels"),
        QObject::tr("Semi-supervised: unlabelled rows show where the fit should be smooth.")}},
      whole);
  QHBoxLayout* strip = stripOf(*pages);
  strip->addStretch();
  std::vector<std::pair<QWidget*, LearningMode>> controls;
  for (const LearningMode mode :
       {LearningMode::Components, LearningMode::Clusters, LearningMode::SemiSupervised}) {
    for (const NumberField* field : fields::numbersOfMode(mode)) {
      QWidget* control = controls.emplace_back(new NumberControl(workspace, *field), mode).first;
      control->setMaximumWidth(36 * whole->fontMetrics().averageCharWidth());
      strip->addWidget(control, 4);
    }
  }
  whole->setLayout(strip);

  // LearningMode::Supervised has no page.
  QObject::connect(pages, &QButtonGroup::idClicked, whole, [&workspace](int page) {
    workspace.setPages(workspace.view().kernel, static_cast<LearningMode>(page + 1));
  });
  const auto showPage = [&workspace, pages, controls] {
    const LearningMode shown = workspace.view().unlabelled;
    pages->button(static_cast<int>(shown) - 1)->setChecked(true);
    for (const auto& [control, mode] : controls) control->setVisible(mode == shown);
  };
  QObject::connect(&workspace, &Workspace::pageChanged, whole, showPage);
  showPage();
  return whole;
}

}  // namespace bochner
