#include "ui/shell/presenter.h"

#include <QEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QScreen>
#include <QStatusBar>
#include <QTabBar>

#include "core/figures/captions.h"
#include "core/io/files/qt_text.h"
#include "ui/lessons/lesson_panel.h"
#include "ui/lessons/lesson_player.h"
#include "ui/pages/page_area.h"
#include "ui/plot/plot_view.h"
#include "ui/state/animator.h"
#include "ui/state/workspace.h"
#include "ui/widgets/quick_controls.h"
#include "ui/widgets/widgets.h"

namespace bochner {

Presenter::Presenter(Workspace& workspace, LessonPlayer& lessonPlayer, Animator& animator,
                     Parts parts)
    : workspace_(workspace),
      lessonPlayer_(lessonPlayer),
      parts_(parts),
      controls_(quickControls(workspace, mainControls(), QBoxLayout::LeftToRight)) {
  controls_->setObjectName("present-controls");
  foot_->setLayout(row({controls_}));
  QToolButton* leave =
      linkButton("leave-present", tr("Leave"), tr("End the presentation. Esc does the same."));
  connect(leave, &QToolButton::clicked, this, [this] { setPresenting(false); });
  controls_->layout()->addWidget(leave);
  controls_->hide();
  setObjectName("presenter");
  setTextFormat(Qt::PlainText);
  setAlignment(Qt::AlignCenter);
  setWordWrap(true);
  setProperty("role", "note");
  setMargin(4);
  hide();
  // The arrow keys are the clicker's, so the controls take no focus from the keyboard.
  for (QWidget* control : controls_->findChildren<QWidget*>()) {
    auto* box = qobject_cast<QLineEdit*>(control);
    control->setFocusPolicy(box != nullptr ? Qt::ClickFocus : Qt::NoFocus);
    if (box != nullptr) connect(box, &QLineEdit::returnPressed, box, &QWidget::clearFocus);
  }
  addKeys(animator);
  connect(&workspace, &Workspace::resultChanged, this, &Presenter::describe);
  connect(&lessonPlayer, &LessonPlayer::changed, this, &Presenter::showParts);
}

/// A step that names its controls has those in place of the panel.
void Presenter::showParts() {
  const bool guided = lessonPlayer_.lesson() != nullptr && lessonPlayer_.step().controls;
  const bool bare = presenting_ || confined_ != nullptr;
  parts_.settings.setVisible(!bare && !guided);
  parts_.pages.setGuided(guided);
  parts_.pages.setConfined(confined_ != nullptr);
  parts_.window.menuBar()->setVisible(!bare);
  parts_.welcome.setVisible(!bare);
  parts_.window.statusBar()->setVisible(!presenting_);
  controls_->setVisible(presenting_ && confined_ == nullptr);
}

void Presenter::confineTo(const std::optional<std::vector<std::string>>& keys) {
  if (QWidget* earlier = std::exchange(confined_, nullptr)) {
    earlier->hide();
    earlier->deleteLater();
  }
  if (keys) {
    QToolButton* everything =
        linkButton("show-everything", tr("Show everything"),
                   tr("Bring back the menus, the tabs and all the settings."));
    connect(everything, &QToolButton::clicked, this, [this] {
      confineTo(std::nullopt);
      emit everythingShown();
    });
    confined_ = quickControls(workspace_, *keys, QBoxLayout::LeftToRight);
    confined_->setObjectName("confined-controls");
    static_cast<QBoxLayout*>(confined_->layout())->addWidget(everything, 0, Qt::AlignRight);
    // Compare would lead to another page, from which there is no tab to come back by.
    for (const std::string& key : *keys) {
      if (auto* compare = confined_->findChild<QToolButton*>("compare-" + toQt(key)))
        compare->setMaximumSize(0, 0);
    }
    foot_->layout()->addWidget(confined_);
    parts_.pages.setFocus();
  }
  showParts();
}

void Presenter::addKeys(Animator& animator) {
  const auto add = [this](const QList<QKeySequence>& keys, const std::function<void()>& action) {
    keys_ << new QShortcut(keys.first(), &parts_.window, this, action);
    keys_.last()->setKeys(keys);
    keys_.last()->setEnabled(false);
  };
  const auto edit = [this](const QString& name, void (*change)(Settings&)) {
    return [this, name, change] { workspace_.edit(name, change); };
  };
  add({Qt::Key_Right, Qt::Key_PageDown, Qt::Key_Space}, [this] { turn(1); });
  add({Qt::Key_Left, Qt::Key_PageUp}, [this] { turn(-1); });
  add({Qt::Key_Escape, Qt::Key_F11}, [this] { setPresenting(false); });
  add({Qt::Key_Up}, edit(tr("Double D"), [](Settings& settings) { settings.draws *= 2; }));
  add({Qt::Key_Down},
      edit(tr("Halve D"), [](Settings& settings) { settings.draws = (settings.draws + 1) / 2; }));
  add({Qt::Key_N}, edit(tr("New draw"), [](Settings& settings) { ++settings.seed; }));
  // A clicker's third button sends B or a full stop.
  add({Qt::Key_A, Qt::Key_B, Qt::Key_Period}, [&animator] { animator.playOrPause(); });
  for (int number = 0; number <= 9; ++number)
    add({Qt::Key_0 + number}, [this, number] { enlarge(number); });
}

void Presenter::setPresenting(bool presenting) {
  QMainWindow& window = parts_.window;
  if (presenting == isVisible()) return;
  if (presenting) stateBefore_ = window.windowState();
  const double scale =
      presenting ? std::clamp(window.screen()->size().height() / 680.0, 1.15, 2.0) : 1;
  presenting_ = presenting;
  showParts();
  for (QShortcut* key : keys_) key->setEnabled(presenting);
  parts_.pages.setPresented(presenting);
  parts_.lesson.setPresented(presenting);
  QFont type = window.font();
  type.setPointSizeF(0.85 * scale * type.pointSizeF());
  setFont(type);
  setVisible(presenting);
  if (!presenting) enlarge(0);
  describe();
  parts_.pages.setFocus();
  window.setWindowState(presenting ? Qt::WindowFullScreen : stateBefore_);
}

void Presenter::enlarge(qsizetype number) {
  const std::vector<PlotBoard::Place> places = parts_.pages.board().placesOfPage();
  workspace_.changeView([&](View& view) {
    view.enlarged.reset();
    if (number >= 1 && number <= std::ssize(places))
      view.enlarged = {places[number - 1].plot, places[number - 1].figure};
  });
}

/// Through a lesson; or else through the whole page, each of its plots, and on to the next page.
void Presenter::turn(int way) {
  if (lessonPlayer_.lesson() != nullptr)
    return way > 0 ? lessonPlayer_.forward() : lessonPlayer_.back();
  const PlotBoard& board = parts_.pages.board();
  const std::vector<PlotBoard::Place> places = board.placesOfPage();
  const bool enlarged = workspace_.view().enlarged && !board.places().empty();
  const qsizetype number =
      way + (enlarged ? std::ranges::find(places, board.places()[0]) - places.begin() + 1 : 0);
  if (number >= 0 && number <= std::ssize(places) && places.size() > 1) return enlarge(number);
  const std::span pages = allPages();
  Index next = &workspace_.page() - pages.data();
  do {
    next = (next + way + std::ssize(pages)) % std::ssize(pages);
  } while (!isOffered(pages[next], workspace_.view(), workspace_.subject()) &&
           &pages[next] != &workspace_.page());
  workspace_.showPage(pages[next]);
}

void Presenter::describe() {
  if (isHidden()) return;
  setText((workspace_.result() ? toQt(describeSettings(*workspace_.result())) : QString()) + '\n' +
          tr("→ goes on, ↑ and ↓ change D, A animates, and Esc leaves."));
}

}  // namespace bochner
