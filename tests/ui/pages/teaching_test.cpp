#include <QImageReader>
#include <QMenuBar>
#include <QTabBar>
#include <QTemporaryDir>

#include "core/analyses/kernel_probe.h"
#include "tests/support/data.h"
#include "tests/support/dialogs.h"
#include "tests/support/window.h"

namespace bochner::test {

class TeachingTest : public QObject {
  Q_OBJECT

  std::unique_ptr<Window> window_;

  [[nodiscard]] bool shows(const QString& plot, const std::string& title) {
    return QTest::qWaitFor(
        [&] {
          return window_->findChild<PlotView*>(plot) != nullptr &&
                 window_->figure(plot).title == title && !window_->plot(plot).isStale();
        },
        Window::kPatience);
  }

 private slots:
  void init() {
    window_ = std::make_unique<Window>();
    window_->type("points", "40");
    QVERIFY(window_->reach());
  }

  void cleanup() { window_.reset(); }

  void theKernelTabFollowsSettingsPointerAndStepper() {
    window_->showPage("kernel");
    window_->type("features", "9");
    QVERIFY(shows("kernel-around-2", "Binning, D = 9") && shows("kernel-around-3", "Exact kernel"));
    const Point before = window_->result<KernelProbe>().probe;
    QWidget* canvas = window_->plot("kernel-around").findChildren<QWidget*>().at(0);
    QTest::mouseClick(canvas, Qt::LeftButton, {}, {canvas->width() * 5 / 6, canvas->height() / 2});
    QTRY_VERIFY(window_->figure("kernel-around-3").scatters.back().points.at(0).x > before.x + 0.5);

    window_->click("page-kernel-draws");
    window_->click("next-draw");
    QVERIFY(shows("single-draws-2", "Binning: grid 2"));
    window_->click("page-kernel-matrices");
    QVERIFY(shows("kernel-eigenvalues", "Eigenvalues"));
    window_->showPage("overview");
    QVERIFY(shows("fourier-map", "Fourier, D = 9"));
  }

  void aPlayIsOneStepOfUndoAndAnEditPausesIt() {
    std::vector<Index> seen;
    const auto listening = connect(&window_->workspace(), &Workspace::documentChanged,
                                   [&] { seen.push_back(window_->workspace().settings().draws); });
    window_->click("animate");
    QTRY_VERIFY_WITH_TIMEOUT(seen.size() >= 4, Window::kPatience);
    window_->click("animate");
    window_->trigger("Step one frame");
    disconnect(listening);
    for (Index frame = 0; frame < std::ssize(seen); ++frame) QCOMPARE(seen[frame], frame + 1);
    window_->workspace().undoStack().undo();
    window_->workspace().undoStack().undo();
    QCOMPARE(window_->workspace().settings().draws, 64);

    window_->click("animate");
    window_->type("lambda", "2");
    QVERIFY(!window_->animator().playing());
  }

  void theAnimationIsAGifThatQtReads() {
    const QTemporaryDir folder;
    const Answers answers({choosePath(folder.filePath("a.gif"))});
    window_->trigger("Export Animate D");
    QTRY_VERIFY_WITH_TIMEOUT(QFileInfo::exists(folder.filePath("a.gif")), Window::kPatience);
    QImageReader reader(folder.filePath("a.gif"));
    QCOMPARE_GT(reader.imageCount(), 30);
    QCOMPARE(reader.loopCount(), -1);
    const QImage first = reader.read();
    QCOMPARE_GT(first.pixelColor(0, 0).lightness(), 252);
    QVERIFY(reader.read() != first);
  }

  void presentIsDrivenByKeys() {
    window_->trigger("Present");
    QVERIFY(window_->isFullScreen() && !window_->menuBar()->isVisible());
    QTest::keyClick(window_.get(), Qt::Key_PageDown);
    QTest::keyClick(window_.get(), Qt::Key_PageDown);
    QTest::keyClick(window_.get(), Qt::Key_Up);
    QVERIFY(shows("binning-map", "Binning, D = 128"));
    QCOMPARE(plotsInSight(*window_).size(), 1);
    QTest::keyClick(window_.get(), Qt::Key_Escape);
    QVERIFY(!window_->isFullScreen() && window_->plot("exact-map").isVisible() &&
            window_->box("lambda").isVisible());
  }

  void uncertaintyIsABandBesideExacts() {
    window_->choose("source", "Curve (regression)");
    QVERIFY(window_->reach());
    window_->choosePlots("Uncertainty");
    QTRY_COMPARE_WITH_TIMEOUT(window_->figure("binning-map").bands.size(), 1U, Window::kPatience);
    QCOMPARE(window_->figure("binning-map").lines.back().dash, Dash::Dotted);
  }

  void aFileWithNoTargetOpensWithoutLabels() {
    window_->loader().open(
        {DataOrigin::memory("bare", "a,b\n0,0\n0,1\n9,9\n9,8\n1,0\n"), {}, {.noTarget = true}});
    QVERIFY(shows("embedding-3", "Exact"));
    QVERIFY(window_->workspace().page().id == "components");
    window_->click("page-clusters");
    QTRY_COMPARE(window_->figure("clusters").subtitle, "100.0% match exact");
    window_->showPage("kernel");
    QVERIFY(shows("kernel-profile", "Profile"));
    QVERIFY(!window_->find<QTabBar>("tabs").isTabVisible(0));
  }

  void blankLabelsJoinTheGraph() {
    window_->loader().open(
        writeFile("some.csv", "a,b,c\n0,0,p\n0,1,\n9,9,q\n9,8,\n1,0,p\n8,8,q\n"));
    QVERIFY(window_->reach());
    window_->showPage("components");
    window_->click("page-semi-supervised");
    QVERIFY(shows("labels-alone", "Fourier, 3 labels alone"));
    QCOMPARE(window_->result<Fits>().data->train.rows(), 5);
  }
};

BOCHNER_SUITE(TeachingTest)

}  // namespace bochner::test

#include "teaching_test.moc"
