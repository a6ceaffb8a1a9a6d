#include "tests/support/window.h"

#include <QCheckBox>
#include <QMenu>
#include <QSignalSpy>

#include "core/analyses/decision_maps.h"
#include "core/features/family_table.h"
#include "core/kernels/kernel_table.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class WindowTest : public QObject {
  Q_OBJECT

  std::unique_ptr<Window> window_;

  static QString manyInputs(bool classes) {
    QByteArray text = "a,b,<b>c,y\n";
    for (const Matrix rows = randomMatrix(100, 3, 1); const auto row : rows.rowwise()) {
      for (const double value : row) text += QByteArray::number(value) + ',';
      text +=
          classes ? QByteArray(row.sum() > 0 ? "<i>up" : "down") : QByteArray::number(row.sum());
      text += '\n';
    }
    return writeFile("wide.csv", text);
  }

  QWidget* canvasOf(const QString& plot) {
    return window_->plot(plot).findChildren<QWidget*>().at(0);
  }

 private slots:
  void init() {
    window_ = std::make_unique<Window>();
    QVERIFY(window_->reach());
  }

  void cleanup() { window_.reset(); }

  void opensTrained() {
    Window& window = *window_;
    QVERIFY(window.reach(AnalysisResult::Stage::Done));
    for (const char* name : {"fourier-map", "binning-map", "exact-map"}) {
      QVERIFY(window.plot(name).isVisible());
      QCOMPARE(window.figure(name).heat.size(), 1U);
      QCOMPARE(window.figure(name).scatters.size(), 2U);
    }
    QCOMPARE(window.figure("kernel-error").bands.size(), 2U);
    QCOMPARE(window.figure("test-error").bands.size(), 2U);
    QCOMPARE(window.figure("time").bars.size(), 9U);
    QCOMPARE(window.find<QLabel>("data-summary").text(),
             "800 training and 200 test rows, with 2 inputs and 2 classes");
    QTRY_COMPARE(window.find<QLabel>("state").text(), "Up to date");
  }

  void theMapIsReallyPainted() {
    // The first moon lies to the upper left, in blue; the second to the lower right, in orange.
    const QImage image = window_->plot("exact-map").grab().toImage();
    const auto at = [&](double x, double y) {
      return image.pixelColor(static_cast<int>(x * image.width()),
                              static_cast<int>(y * image.height()));
    };
    QCOMPARE_GT(at(0.2, 0.25).blue(), at(0.2, 0.25).red() + 20);
    QCOMPARE_GT(at(0.8, 0.72).red(), at(0.8, 0.72).blue() + 20);
  }

  void aDragIsOneStepOfUndo() {
    Window& window = *window_;
    QSlider& slider = window.slider("features");
    const int y = slider.height() / 2;
    QTest::mousePress(&slider, Qt::LeftButton, {}, {slider.width() / 4, y});
    for (int step = 2; step <= 6; ++step) QTest::mouseMove(&slider, {slider.width() * step / 8, y});
    QTest::mouseRelease(&slider, Qt::LeftButton, {}, {slider.width() * 3 / 4, y});
    const Index draws = window.workspace().settings().draws;
    QCOMPARE_GT(draws, 300);
    QVERIFY(window.reach());
    QCOMPARE(window.figure("binning-map").title, "Binning, D = " + std::to_string(draws));
    QCOMPARE(window.workspace().undoStack().count(), 1);

    QTest::keyClick(&window, Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(window.box("features").text(), "64");
    QTest::keyClick(&window, Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
    QCOMPARE(window.workspace().settings().draws, draws);
  }

  void undoWorksFromABox() {
    window_->type("lambda", "0.25");
    QCOMPARE(window_->workspace().settings().lambda, 0.25);
    QTest::keyClick(&window_->box("lambda"), Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(window_->workspace().settings().lambda, 1.0);
  }

  void everyControlChangesTheFit() {
    Window& window = *window_;
    const std::vector<std::function<void()>> actions{
        [&] { window.type("points", "300"); },
        [&] { window.type("noise", "0.1"); },
        [&] { window.choose("kernel", "Hat (triangular)"); },
        [&] { window.type("length-scale", "0.9"); },
        [&] { window.type("features", "1,001"); },
        [&] { QTest::keyClick(&window.slider("features"), Qt::Key_Home); },
        [&] { window.click("New draw"); },
        [&] { window.type("lambda", "1e-2"); },
        [&] { window.choose("scaling", "minmax"); },
        [&] { window.type("test-fraction", "0.5"); },
        [&] { window.type("split-seed", "3"); },
        [&] { window.choose("source", "Three blobs"); },
        [&] { window.choose("positive", "2"); },
        [&] { window.choose("task", "regression"); }};
    window.click("more-settings");
    for (const auto& action : actions) {
      const Figure before = window.figure("fourier-map");
      action();
      QVERIFY(window.reach());
      QVERIFY(window.figure("fourier-map").heat != before.heat);
    }
    QCOMPARE(window.workspace().undoStack().count(), std::ssize(actions));
  }

  void everyControlHasAToolTip() {
    for (const QWidget* widget : window_->centralWidget()->findChildren<QWidget*>()) {
      const bool control = widget->inherits("QComboBox") || widget->inherits("QSlider") ||
                           widget->inherits("QLineEdit") || widget->inherits("QCheckBox");
      if (control) QVERIFY(!(widget->toolTip() + widget->parentWidget()->toolTip()).isEmpty());
    }
  }

  void aBadValueIsRefusedAndTheLastGoodStateStays() {
    Window& window = *window_;
    const Document before = window.workspace().document();
    window.type("features", "0");
    VERIFY_CONTAINS(window.problemShown(), "features is 0");
    QCOMPARE(window.box("features").text(), "64");
    window.type("lambda", "<b>much");
    VERIFY_CONTAINS(window.problemShown(), "lambda is “<b>much”");
    QVERIFY(window.workspace().document() == before);
    QVERIFY(!window.plot("fourier-map").isStale());
    window.type("lambda", "2");
    QCOMPARE(window.problemShown(), "");
  }

  void aBadFileIsRefusedAndTheDataStays() {
    Window& window = *window_;
    const Document before = window.workspace().document();
    for (const auto& [content, cause] :
         {std::pair{"x,y\n1,2\n3\n4,5\n", "line 3"}, {"x,y\n1,a\n2,a\n", "only one class"}}) {
      window.loader().open(writeFile("bad.csv", content));
      QVERIFY(window.reach());
      VERIFY_CONTAINS(window.problemShown(), cause);
      QVERIFY(window.workspace().document() == before);
    }
  }

  void binningExplainsItselfAndOffersAWayOut() {
    Window& window = *window_;
    window.choose("kernel", "Gaussian (RBF)");
    QVERIFY(window.reach());
    QVERIFY(window.find<QLabel>("refusals").isVisible() && !window.plot("binning-map").isVisible());
    VERIFY_CONTAINS(window.find<QLabel>("refusals").text(), "has no sharp peak");
    window.click("refusal-remedy");
    QVERIFY(window.workspace().settings().kernel.is(kLaplacian));
    QVERIFY(window.reach());
    QVERIFY(window.plot("binning-map").isVisible());
  }

  void warningsAppearOnTheMaps() {
    Window& window = *window_;
    window.type("length-scale", "1e-6");
    window.type("exact-rows", "100");
    QVERIFY(window.reach());
    VERIFY_CONTAINS(toQt(window.figure("binning-map").caveats.at(0)), "cells are nearly empty");
    VERIFY_CONTAINS(toQt(window.figure("exact-map").caveats.at(0)), "sample: 100 of 800");
  }

  void viewOptionsRedrawWithoutTraining() {
    Window& window = *window_;
    const std::vector<AnalysisRequest> requests = window.workspace().requests();
    QCOMPARE(window.figure("fourier-map").lines.at(1).curves,
             window.figure("exact-map").lines.at(0).curves);
    window.choosePlots("Exact boundary");
    window.choosePlots("Difference from exact");
    QVERIFY(window.reach());
    const Figure& figure = window.figure("fourier-map");
    QCOMPARE(figure.lines.size(), 1U);
    const auto& surfaces = window.result<DecisionMaps>().surfaces;
    const Matrix difference =
        surfaces.at(&methodOf(kFourier))->scores - surfaces.at(&exactMethod())->scores;
    VERIFY_NEAR(figure.heat.at(0).values.at(777), difference(777), 1e-6);
    QVERIFY(window.workspace().requests() == requests);
  }

  void panningMovesEveryMapAndRecomputesIt() {
    Window& window = *window_;
    const Interval home = window.figure("exact-map").x.range;
    QWidget* canvas = canvasOf("fourier-map");
    const QPoint middle = canvas->rect().center();
    QTest::mousePress(canvas, Qt::LeftButton, {}, middle);
    QTest::mouseMove(canvas, middle + QPoint(40, 0));
    QTest::mouseRelease(canvas, Qt::LeftButton, {}, middle + QPoint(40, 0));
    QTRY_VERIFY(window.workspace().maps().window);
    QVERIFY(window.reach());
    const Interval moved = window.figure("exact-map").x.range;
    QCOMPARE_LT(moved.low, home.low);
    QCOMPARE(window.figure("binning-map").x.range, moved);
    QCOMPARE(window.result<DecisionMaps>().surfaces.at(&exactMethod())->window.x, moved);

    QTest::mouseDClick(canvas, Qt::LeftButton, {}, middle);
    QVERIFY(window.reach());
    QCOMPARE(window.figure("exact-map").x.range, home);
  }

  void hoveringReadsOutThePrediction() {
    const QSignalSpy readOuts(&window_->plot("exact-map"), &PlotView::readOutChanged);
    QWidget* canvas = canvasOf("exact-map");
    QTest::mouseMove(
        window_->windowHandle(),
        canvas->mapTo(window_.get(), QPoint(canvas->width() * 2 / 5, canvas->height() / 3)));
    QTRY_VERIFY(!readOuts.isEmpty());
    VERIFY_CONTAINS(readOuts.last()[0].toString(), "predicts 0");
  }

  void rivalsShowTheirSupportVectors() {
    Window& window = *window_;
    QVERIFY(!window.find<QWidget>("cost").isVisible());
    window.click("cvm");
    window.click("exact");
    QVERIFY(window.reach());
    QVERIFY(window.find<QWidget>("cost").isVisible());
    const ScatterLayer rings = window.figure("cvm-map").scatters.back();
    QCOMPARE(rings.marker, Marker::Ring);
    QCOMPARE(std::ssize(rings.points),
             window.result<Fits>().trained.back().fit->model.map->columns());
    QCOMPARE(window.figure("fourier-map").legend.at(0).name, "CVM");
  }

  void aLongFitShowsItsCostAndWaitsForTrain() {
    Window& window = *window_;
    window.workspace().edit({}, [](Settings& settings) {
      settings.methods.resize(1);
      settings.generated.points = 7000;
      settings.draws = 3'000'000;
    });
    QTRY_VERIFY_WITH_TIMEOUT(window.find<QWidget>("refusal-train").isVisible(), Window::kPatience);
    VERIFY_CONTAINS(window.find<QLabel>("refusals").text(), "predicted to take");
    QVERIFY(!window.plot("fourier-map").isVisible());
    const QSignalSpy progress(&window.trainer().runner(), &JobRunner::progressed);
    window.click("refusal-train");
    QTRY_VERIFY_WITH_TIMEOUT(!progress.isEmpty() && progress.last()[0] == "Training Fourier",
                             Window::kPatience);
  }

  void theScaleTabFollowsTheSettings() {
    Window& window = *window_;
    window.choose("source", "Breast cancer");
    QVERIFY(window.reach());
    window.showPage("scale");
    window.type("features", "10");
    QVERIFY(window.reach(AnalysisResult::Stage::Done));
    QVERIFY(window.plot("scale-time").isVisible());
    QCOMPARE(window.figure("scale-time").legend.size(), 3U);
    QCOMPARE(window.figure("scale-error").lines.at(0).curves[0].back().x, 455.0);
    VERIFY_CONTAINS(toQt(window.figure("scale-error").subtitle), "D = 10");
    window.showPage("overview");
    QTRY_COMPARE_WITH_TIMEOUT(window.figure("fourier-map").title, "Fourier, D = 10",
                              Window::kPatience);
  }

  void eachKindOfDataGetsItsKindOfMap() {
    Window& window = *window_;
    window.choose("source", "Curve (regression)");
    QVERIFY(window.reach());
    QVERIFY(window.figure("fourier-map").heat.empty());
    QCOMPARE(window.figure("fourier-map").lines.size(), 2U);

    window.choose("source", "Surface (regression)");
    QVERIFY(window.reach());
    QCOMPARE(window.figure("exact-map").heat.at(0).palette, HeatLayer::Palette::Sequential);
    QVERIFY(!window.figure("exact-map").lines.at(0).curves.empty());
    QVERIFY(!window.workspace().shows("test-predictions"));

    window.loader().open(manyInputs(true));
    QVERIFY(window.reach());
    VERIFY_CONTAINS(window.find<QLabel>("map-caveats").text(), "two columns matter most");
    window.choose("slice-across", "Principal components");
    QVERIFY(window.reach());
    VERIFY_CONTAINS(toQt(window.figure("exact-map").x.label), "PC 1");
    QVERIFY(window.plot("test-predictions").isVisible());
    QCOMPARE(window.figure("test-predictions").x.ticks.at(0).text, "<i>up");
    window.choose("slice-across", "<b>c");
    QVERIFY(window.reach());
    QCOMPARE(window.figure("exact-map").x.label, "<b>c");

    window.loader().open(manyInputs(false));
    QVERIFY(window.reach());
    QCOMPARE(window.figure("test-predictions").title, "Predicted against actual");
  }

  void aDoubtOffersItsWayOutAsAButton() {
    Window& window = *window_;
    const QLabel& doubt = window.find<QLabel>("doubt");
    QVERIFY(!doubt.isVisible());
    window.type("length-scale", "1e-5");
    QTRY_VERIFY_WITH_TIMEOUT(doubt.isVisible(), Window::kPatience);
    VERIFY_CONTAINS(doubt.text(), "alone");
    window.click("doubt-remedy");
    QVERIFY(!window.workspace().settings().lengthScale);
    QTRY_VERIFY_WITH_TIMEOUT(!doubt.isVisible(), Window::kPatience);
  }

  void shortcutsAndTheRightClickWorkEverywhere() {
    Window& window = *window_;
    window.box("lambda").setFocus();
    QTest::keyClick(&window.box("lambda"), Qt::Key_D, Qt::ControlModifier);
    QCOMPARE(window.workspace().settings().seed, 1U);
    QContextMenuEvent click(QContextMenuEvent::Mouse, {9, 9}, {9, 9});
    QApplication::sendEvent(canvasOf("exact-map"), &click);
    QVERIFY(window.find<QMenu>("plot-menu").isVisible());
  }
};

BOCHNER_SUITE(WindowTest)

}  // namespace bochner::test

#include "window_test.moc"
