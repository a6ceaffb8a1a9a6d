#include "ui/shell/presenter.h"

#include <QEvent>
#include <QMenuBar>
#include <QScreen>
#include <QStatusBar>
#include <QTabBar>

#include "core/figures/captions.h"
#include "core/io/files/qt_text.h"
#include "ui/lessons/lesson_panel.h"
#include "ui/lessons/lesson_player.h"
#include "ui/plot/plot_view.h"
#include "ui/state/animator.h"
#include "ui/state/workspace.h"
#include "ui/widgets/quick_controls.h"

namespace bochner {

Presenter::Presenter(Workspace& workspace, LessonPlayer& lessonPlayer, Animator& animator,
                     Parts parts)
    : workspace_(workspace),
      lessonPlayer_(lessonPlayer),
      parts_(parts),
      large_(new PlotView(&parts.tabs)),
      controls_(quickControls(workspace, mainControls(), QBoxLayout::LeftToRight)) {
  controls_->setObjectName("present-controls");
  controls_->hide();
  setObjectName("presenter");
  setTextFormat(Qt::PlainText);
  setAlignment(Qt::AlignCenter);
  setWordWrap(true);
  setProperty("role", "note");
  setMargin(4);
  hide();
  large_->setObjectName("enlarged");
  large_->hide();
  parts.tabs.installEventFilter(this);
  addKeys(animator);
  connect(&workspace, &Workspace::resultChanged, this, &Presenter::describe);
  connect(&workspace, &Workspace::tabChanged, this, [this] { enlarge(0); });
  connect(&lessonPlayer, &LessonPlayer::changed, this, [this] {
    enlarge(0);
    showPanel();
  });
}

/// A step that names its controls has those in place of the panel.
void Presenter::showPanel() {
  parts_.settings.setVisible(!presenting_ &&
                             !(lessonPlayer_.lesson() != nullptr && lessonPlayer_.step().controls));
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
  showPanel();
  controls_->setVisible(presenting);
  for (QWidget* control :
       std::initializer_list<QWidget*>{window.menuBar(), window.statusBar(), parts_.tabs.tabBar()})
    control->setVisible(!presenting);
  for (QShortcut* key : keys_) key->setEnabled(presenting);
  for (PlotView* plot : parts_.tabs.findChildren<PlotView*>()) plot->setPresented(presenting);
  parts_.lesson.setTypeScale(scale);
  QFont type = window.font();
  type.setPointSizeF(0.85 * scale * type.pointSizeF());
  setFont(type);
  setVisible(presenting);
  enlarge(0);
  describe();
  parts_.tabs.setFocus();
  window.setWindowState(presenting ? Qt::WindowFullScreen : stateBefore_);
}

void Presenter::enlarge(qsizetype number) {
  for (const QMetaObject::Connection& connection : std::exchange(mirroring_, {}))
    disconnect(connection);
  source_ = plotsInSight(*parts_.tabs.currentWidget()).value(number - 1);
  if (!source_) return large_->hide();
  const auto mirror = [this] {
    large_->show(source_->figure(), Theme::of(workspace_.appearance().dark));
    large_->setStale(source_->isStale());
  };
  large_->setNavigable({}, source_->draws());
  mirroring_ = {connect(source_, &PlotView::drawn, this, mirror),
                connect(source_, &PlotView::stalenessChanged, large_, &PlotView::setStale),
                connect(large_, &PlotView::stroked, source_, &PlotView::stroked)};
  large_->setGeometry(parts_.tabs.rect());
  mirror();
  large_->raise();
  large_->setVisible(true);
}

bool Presenter::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Resize && source_) large_->setGeometry(parts_.tabs.rect());
  return false;
}

/// Through a lesson; or else through the whole tab, each of its plots, and on to the next tab.
void Presenter::turn(int way) {
  if (lessonPlayer_.lesson() != nullptr)
    return way > 0 ? lessonPlayer_.forward() : lessonPlayer_.back();
  const QList<const PlotView*> plots = plotsInSight(*parts_.tabs.currentWidget());
  const qsizetype number = plots.indexOf(source_.data()) + 1 + way;
  if (number >= 0 && number <= plots.size()) return enlarge(number);
  const int tabs = parts_.tabs.count();
  parts_.tabs.setCurrentIndex((parts_.tabs.currentIndex() + way + tabs) % tabs);
}

void Presenter::describe() {
  if (isHidden()) return;
  setText((workspace_.result() ? toQt(describeSettings(*workspace_.result())) : QString()) + '\n' +
          tr("← → turn · 1–9 enlarge a plot · 0 all · ↑ ↓ D · A animate · N new draw · Esc leave"));
}

}  // namespace bochner
