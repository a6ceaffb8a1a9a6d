#include <QAccessible>
#include <QListWidget>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QWheelEvent>

#include "core/experiments/value_comparison.h"
#include "core/io/workspaces/lesson_file.h"
#include "core/io/workspaces/workspace_file.h"
#include "core/views/plot_table.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"
#include "tests/support/window.h"
#include "ui/dialogs/manual.h"

namespace bochner::test {

class PlotsTest : public QObject {
  Q_OBJECT

  static std::vector<std::string> idsOf(const PlotList& plots) {
    std::vector<std::string> ids(plots.size());
    std::ranges::transform(plots, ids.begin(), &Plot::id);
    return ids;
  }

  static QString textOf(const QString& page) { return bytesIn(":/manual/docs/" + page); }

  static QStringList anchorsOf(const QString& page) {
    QStringList anchors;
    for (const QString& line : textOf(page).split('\n')) {
      if (line.startsWith('#')) anchors << Manual::anchorOf(line.section(' ', 1));
    }
    return anchors;
  }

 private slots:
  void theFirstScreenIsSimple() {
    Window window;
    QVERIFY(window.reach(AnalysisResult::Stage::Done));
    QSet<const QObject*> controls;
    for (const QWidget* widget : window.centralWidget()->findChildren<QWidget*>()) {
      const bool control = widget->inherits("QAbstractButton") || widget->inherits("QComboBox") ||
                           widget->inherits("QSlider") || widget->inherits("QLineEdit");
      if (control && widget->isVisible()) controls << widget;
    }
    QVERIFY2(controls.size() <= 20, qPrintable(QString::number(controls.size())));
    QCOMPARE(window.find<QTabBar>("tabs").count(), 4);
    for (const char* plot :
         {"fourier-map", "binning-map", "exact-map", "kernel-error", "test-error", "time"})
      QVERIFY2(window.plot(plot).isVisible() && !window.plot(plot).isStale(), plot);
  }

  void oneClickComparesFiveValuesAndAnotherUsesOne() {
    Window window;
    window.type("points", "200");
    window.click("compare-length-scale");
    QVERIFY(window.reach(AnalysisResult::Stage::Done));
    const auto& found = window.result<ValueComparison>();
    QCOMPARE(found.cells.size(), 5U);
    QCOMPARE(window.figure("value-fits").heat.size(), 15U);
    // The narrowest kernel memorises, and the widest cannot follow the moons.
    const auto exactAt = [&](std::size_t cell) { return found.cells[cell].back().errors; };
    QVERIFY(exactAt(0).training < exactAt(4).training);
    QVERIFY(exactAt(0).training < exactAt(0).validation[Metric::Error].value);

    const double narrowest = found.sweep.axes[0].numbers().front().value();
    const Box cell = window.figure("value-fits").heat[0].extent;
    emit window.plot("value-fits").picked({cell.x.at(0.5), cell.y.at(0.5)});
    QCOMPARE(window.workspace().settings().lengthScale, narrowest);
  }

  void aDragLeavesATraceAndTheCurvesFollowIt() {
    Window window;
    window.type("points", "200");
    QVERIFY(window.reach());
    const std::vector<Polyline> boundary = window.figure("exact-map").lines.back().curves;
    QSlider& slider = window.slider("length-scale");
    slider.setSliderDown(true);
    slider.setValue(slider.value() - slider.maximum() / 5);
    QVERIFY(window.reach(AnalysisResult::Stage::Done));
    const std::vector<LineLayer>& lines = window.figure("exact-map").lines;
    QVERIFY(lines.front().curves == boundary && lines.back().curves != boundary);
    QCOMPARE(window.plot("exact-map").figureToTake().lines.size(), 1U);
    VERIFY_CONTAINS(toQt(window.figure("test-error").x.label), "ℓ");
    slider.setSliderDown(false);
  }

  void aChangedPageIsSavedAndReset() {
    Window window;
    const PlotList before = window.workspace().plots();
    window.choosePlots(toQt(findPlot("kernel-profile")->title));
    QVERIFY(window.reach());
    QVERIFY(window.plot("kernel-profile").isVisible() && window.plot("exact-map").isVisible());
    const QString file = writeFile("changed", {}) + ".bochner";
    QVERIFY(window.store().save(file));
    QCOMPARE(listOf(firstPage(), readWorkspace(toPath(file)).contents.view).back()->id,
             "kernel-profile");
    window.choosePlots("Reset this page");
    QCOMPARE(window.workspace().plots(), before);
  }

  void version3OfTheWorkspaceAnd4OfTheLessonOpen() {
    const View view = readWorkspace(FIXTURES "saved/version-3.bochner").contents.view;
    QCOMPARE(view.page->id, "values");
    QCOMPARE(view.inHand, &fields::kLambda);
    QCOMPARE(view.valuePlan.size(), 2U);
    QCOMPARE(idsOf(listOf(firstPage(), view)),
             (std::vector<std::string>{"maps", "kernel-profile"}));
    const Lesson lesson = readLesson(DataOrigin::file(FIXTURES "saved/version-4.bochner-lesson"));
    const View& step = lesson.steps.at(0).before.view;
    QCOMPARE(idsOf(listOf(*step.page, step)),
             (std::vector<std::string>{"kernel-spectrum", "map-fourier"}));
  }

  void version4OfTheWorkspaceOpens() {
    const DataSettings data =
        readWorkspace(FIXTURES "saved/version-4.bochner").contents.document.settings.data;
    QVERIFY(data.calendar && data.scaling == &kLearnedScaling);
  }

  void aScreenReaderGetsValuesAndFindings() {
    Window window;
    window.type("length-scale", "2.13");
    QVERIFY(window.reach(AnalysisResult::Stage::Done));
    QAccessibleInterface* slider =
        QAccessible::queryAccessibleInterface(&window.slider("length-scale"));
    QCOMPARE(slider->valueInterface()->currentValue().toDouble(), 2.13);
    const QAccessibleInterface* map =
        QAccessible::queryAccessibleInterface(&window.plot("exact-map"));
    QCOMPARE(map->role(), QAccessible::Chart);
    VERIFY_CONTAINS(map->text(QAccessible::Description), "Test error");
    for (QWidget* widget : window.findChildren<QWidget*>())
      QVERIFY2(!widget->accessibleDescription().contains("<p>"), qPrintable(widget->objectName()));
  }

  void tabReachesALessonsSlidersAndThePlots() {
    Window window;
    window.lessonPlayer().open(bundledLessons()[0].origin);
    QVERIFY(window.reach());
    QSet<QString> reached;
    for (int press = 0; press < 60; ++press) {
      QTest::keyClick(window.focusWidget() != nullptr ? window.focusWidget() : &window,
                      Qt::Key_Tab);
      reached << window.focusWidget()->metaObject()->className();
    }
    QVERIFY(reached.contains("QSlider") && reached.contains("bochner::PlotView"));
  }

  void theWheelChangesNoControl() {
    Window window;
    const Settings before = window.workspace().settings();
    for (QWidget* control : {static_cast<QWidget*>(&window.find<QComboBox>("kernel")),
                             static_cast<QWidget*>(&window.slider("features"))}) {
      QWheelEvent turn({4, 4}, control->mapToGlobal(QPoint(4, 4)), {}, {0, -120}, {}, {},
                       Qt::NoScrollPhase, false);
      QApplication::sendEvent(control, &turn);
    }
    QVERIFY(window.workspace().settings() == before);
  }

  void theManualOpensAtThePageAndIsSearched() {
    Window window;
    window.showPage("values");
    window.trigger("Manual");
    const auto& text = window.find<QTextBrowser>("manual-text");
    QCOMPARE(text.textCursor().block().text(), "Choose a setting by eye");
    window.find<QLineEdit>("manual-search").setText("gram matrix");
    QCOMPARE(window.find<QListWidget>("manual-sections").item(0)->text(), "Glossary: Gram matrix");
  }

  void everyLinkOfTheManualLeadsSomewhere() {
    for (const Page& page : allPages())
      QVERIFY2(anchorsOf("window.md").contains(Manual::anchorOf(toQt(page.section))),
               page.id.data());
    static const QRegularExpression link(R"(\]\(([\w\-/]+\.(?:md|png))?(?:#([^)]+))?\))");
    for (const QString& page : QDir(":/manual/docs").entryList({"*.md"})) {
      for (const QRegularExpressionMatch& found : link.globalMatch(textOf(page))) {
        const QString target = found.captured(1).isEmpty() ? page : found.captured(1);
        QVERIFY2(QFile::exists(":/manual/docs/" + target) &&
                     (found.captured(2).isEmpty() || anchorsOf(target).contains(found.captured(2))),
                 qPrintable(page + ": " + found.captured()));
      }
    }
  }
};

BOCHNER_SUITE(PlotsTest)

}  // namespace bochner::test

#include "plots_test.moc"
