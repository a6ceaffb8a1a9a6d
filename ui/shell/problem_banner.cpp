#include "ui/shell/problem_banner.h"

#include "ui/widgets/widgets.h"

namespace bochner {

ProblemBanner::ProblemBanner(Workspace& workspace) {
  setProperty("role", "banner");
  QLabel* message = plainLabel();
  message->setObjectName("problem");
  message->setWordWrap(true);
  message->setTextInteractionFlags(Qt::TextSelectableByMouse);
  auto* dismiss = new QPushButton(tr("Dismiss"));
  setLayout(row({message, dismiss}));
  layout()->setContentsMargins(16, 6, 12, 6);
  hide();

  connect(dismiss, &QPushButton::clicked, this, [&workspace] { workspace.setProblem({}); });
  connect(&workspace, &Workspace::problemChanged, this, [this, message, &workspace] {
    message->setText(workspace.problem());
    setVisible(!workspace.problem().isEmpty());
  });
}

}  // namespace bochner
