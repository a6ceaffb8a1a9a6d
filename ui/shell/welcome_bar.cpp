#include "ui/shell/welcome_bar.h"

#include <QSettings>

#include "core/data/dataset.h"
#include "ui/lessons/lesson_player.h"
#include "ui/widgets/widgets.h"

namespace bochner {

WelcomeBar::WelcomeBar(const Workspace& workspace, LessonPlayer& lessons) {
  static constexpr const char* kDismissedKey = "welcome-dismissed";
  setObjectName("welcome");
  setProperty("role", "welcome");
  QLabel* purpose =
      plainLabel(tr("A kernel method predicts from nearby points. Bochner shows how cheap random "
                    "features (Fourier and binning) can stand in for the exact one. Drag a slider, "
                    "or point at a plot to ask what it is."));
  purpose->setWordWrap(true);
  auto* start = new QPushButton(tr("Start the first lesson"));
  start->setObjectName("first-lesson");
  QToolButton* dismiss = linkButton(
      "dismiss-welcome", "×", tr("Do not show this again. The Lessons menu has every lesson."));
  dismiss->setAccessibleName(tr("Dismiss"));
  setLayout(row({purpose, start, dismiss}));
  layout()->setContentsMargins(16, 4, 10, 4);
  const auto dismissed = std::make_shared<bool>(QSettings().value(kDismissedKey).toBool());
  const auto refresh = [this, dismissed, &workspace, &lessons] {
    const std::shared_ptr<const Dataset> table = workspace.document().source.dataset();
    setHidden(*dismissed || lessons.lesson() != nullptr || &workspace.page() != &firstPage() ||
              workspace.view().enlarged || (table && !table->bundled));
  };
  connect(start, &QPushButton::clicked, this,
          [&lessons] { lessons.open(bundledLessons().at(0).origin); });
  connect(dismiss, &QToolButton::clicked, this, [this, dismissed] {
    QSettings().setValue(kDismissedKey, *dismissed = true);
    hide();
  });
  for (const auto signal : {&Workspace::documentChanged, &Workspace::viewChanged})
    connect(&workspace, signal, this, refresh);
  connect(&lessons, &LessonPlayer::changed, this, refresh);
  if (*dismissed) hide();
}

}  // namespace bochner
