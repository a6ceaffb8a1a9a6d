#pragma once

#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSlider>
#include <QTest>

#include "ui/lessons/lesson_player.h"
#include "ui/plot/plot_view.h"
#include "ui/shell/main_window.h"
#include "ui/state/advisor.h"
#include "ui/state/pinboard.h"
#include "ui/state/sweeper.h"
#include "ui/state/workspace_store.h"

namespace bochner::test {

/// The real window, worked through its widgets.
class Window : public MainWindow {
 public:
  /// A bound for a hung test, not a target.
  static constexpr int kPatience = 300'000;

  Window() {
    resize(1280, 720);
    show();
    activateWindow();
    if (!QTest::qWaitForWindowActive(this)) qFatal("The window did not open");
  }

  template <class Widget>
  Widget& find(const QString& name) {
    auto* widget = findChild<Widget*>(name);
    if (widget == nullptr) qFatal("No widget is called %s", qPrintable(name));
    return *widget;
  }

  QLineEdit& box(const QString& key) { return *find<QWidget>(key).findChild<QLineEdit*>(); }
  QSlider& slider(const QString& key) { return *find<QWidget>(key).findChild<QSlider*>(); }
  PlotView& plot(const QString& name) { return find<PlotView>(name); }
  const Figure& figure(const QString& name) { return plot(name).figure(); }
  template <class Result = AnalysisResult>
  const Result& result() {
    if (!workspace().resultAs<Result>()) qFatal("No result has the type %s", typeid(Result).name());
    return *workspace().resultAs<Result>();
  }
  QString problemShown() {
    const auto& label = find<QLabel>("problem");
    return label.isVisible() ? label.text() : QString();
  }

  void type(const QString& key, const QString& text) {
    box(key).setFocus();
    box(key).selectAll();
    QTest::keyClicks(&box(key), text);
    QTest::keyClick(&box(key), Qt::Key_Return);
  }

  void choose(const QString& name, const QString& entry) {
    auto& combo = find<QComboBox>(name);
    const int index = combo.findText(entry);
    if (index < 0) qFatal("%s has no entry %s", qPrintable(name), qPrintable(entry));
    combo.setCurrentIndex(index);
    emit combo.activated(index);
    emit combo.textActivated(entry);
  }

  void click(const QString& name) {
    auto& button = find<QAbstractButton>(name);
    QTest::mouseClick(&button, Qt::LeftButton, {}, {8, button.height() / 2});
  }

  /// The first action whose text begins so.
  void trigger(const QString& text) {
    for (QAction* action : findChildren<QAction*>()) {
      if (action->text().remove('&').startsWith(text)) return action->trigger();
    }
    qFatal("No action is called %s", qPrintable(text));
  }

  void showPage(const char* id) { workspace().showPage(pageOf(id)); }

  /// Triggers an entry of the menu of the page's plots.
  void choosePlots(const QString& text) {
    auto& menu = find<QMenu>("plots");
    emit menu.aboutToShow();
    for (QAction* action : menu.actions() + menu.findChildren<QAction*>()) {
      if (action->text().remove('&') == text) return action->trigger();
    }
    qFatal("The menu of plots has no entry %s", qPrintable(text));
  }

  void planSweep(const std::vector<AxisChoice>& plan) {
    workspace().changeView([&](View& view) { view.sweepPlan = plan; });
  }

  /// Waits until the present document has reached `stage`, and what it has reached is drawn.
  [[nodiscard]] bool reach(AnalysisResult::Stage stage = AnalysisResult::Stage::PicturesDone) {
    const bool whole = stage == AnalysisResult::Stage::Done;
    const auto drawn = [&] {
      const std::vector<AnalysisRequest>& requests = workspace().requests();
      // Unless all is wanted, the slower analyses of a page are not waited for.
      const Analysis::Pace slowest =
          requests.at(std::min<std::size_t>(1, requests.size() - 1)).analysis->pace;
      for (const AnalysisRequest& request : requests) {
        const Analysis& analysis = *request.analysis;
        if ((whole || analysis.pace <= slowest) &&
            (!workspace().isCurrent(analysis) || workspace().resultOf(analysis)->stage < stage))
          return false;
      }
      const auto plots = findChildren<PlotView*>();
      return !loader().runner().busy() &&
             std::none_of(plots.begin(), plots.end(), [&](const PlotView* view) {
               const bool curve = view->objectName().contains("-error");
               return view->isVisible() && view->isStale() && (!curve || whole) &&
                      !view->objectName().startsWith("compare");
             });
    };
    if (!QTest::qWaitFor(drawn, kPatience)) return false;
    // The window draws one plot per turn of the event loop.
    for (qsizetype turn = findChildren<PlotView*>().size(); turn > 0; --turn) QTest::qWait(1);
    return true;
  }
};

}  // namespace bochner::test
