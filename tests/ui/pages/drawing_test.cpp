#include <QCheckBox>

#include "core/analyses/fits.h"
#include "core/data/sketch.h"
#include "core/io/models/prediction.h"
#include "tests/support/suite.h"
#include "tests/support/window.h"

namespace bochner::test {

class DrawingTest : public QObject {
  Q_OBJECT

  std::unique_ptr<Window> window_;

  const Sketch& sketch() { return *window_->workspace().document().source.sketch(); }
  QWidget* canvas() { return window_->plot("fourier-map").findChildren<QWidget*>().at(0); }

  /// Shares of the plot's width and height, from its top left.
  QPoint at(double x, double y) {
    return QPointF(x * canvas()->width(), y * canvas()->height()).toPoint();
  }

  void click(double x, double y) { QTest::mouseClick(canvas(), Qt::LeftButton, {}, at(x, y)); }

  void drag(QPoint from, QPoint to) {
    QTest::mousePress(canvas(), Qt::LeftButton, {}, from);
    QTest::mouseMove(canvas(), (from + to) / 2);
    QTest::mouseMove(canvas(), to);
    QTest::mouseRelease(canvas(), Qt::LeftButton, {}, to);
  }

  bool blankSheet(const QString& entry) {
    window_->choose("source", entry);
    window_->click("Point");
    return QTest::qWaitFor(
        [&] {
          return window_->figure("exact-map").x.range == Interval{-1, 1};
        },
        Window::kPatience);
  }

 private slots:
  void init() {
    window_ = std::make_unique<Window>();
    QVERIFY(window_->reach());
  }

  void cleanup() { window_.reset(); }

  void aBlankSheetTrainsOnceItHasTwoClasses() {
    Window& window = *window_;
    QVERIFY(blankSheet("Blank sheet: classes"));
    for (const double y : {0.3, 0.5, 0.7}) click(0.3, y);
    QCOMPARE(window.find<QLabel>("state").text(), "Waiting for points");
    QCOMPARE(window.problemShown(), "");
    QTRY_COMPARE(window.figure("exact-map").scatters.at(0).points.size(), 3U);

    window.choose("pen-class", "B");
    for (const double y : {0.3, 0.5, 0.7}) click(0.85, y);
    QVERIFY(window.reach());
    const Figure& map = window.figure("exact-map");
    QCOMPARE(map.x.range, (Interval{-1, 1}));
    VERIFY_CONTAINS(toQt(readOut(map, {-0.8, 0})), "predicts A");
    VERIFY_CONTAINS(toQt(readOut(map, {0.8, 0})), "predicts B");

    window.click("New class");
    click(0.6, 0.25);
    QVERIFY(window.reach());
    QCOMPARE(window.result().data->outcome().classes, (std::vector<std::string>{"A", "B", "C"}));
    QCOMPARE(sketch().dots().back().label, 2);
  }

  void pointsAreMovedAndErasedWithUndo() {
    Window& window = *window_;
    QVERIFY(blankSheet("Blank sheet: curve"));
    for (const double x : {0.3, 0.5, 0.7, 0.9}) click(x, 0.5);
    QVERIFY(window.reach());
    QCOMPARE(window.result().data->outcome().task, Task::Regression);
    const Sketch level = sketch();

    window.click("Move");
    drag(at(0.5, 0.5), at(0.5, 0.3));
    QCOMPARE_GT(sketch().dots()[1].position.y, level.dots()[1].position.y + 0.3);
    QVERIFY(sketch().dots()[0] == level.dots()[0]);
    window.click("Erase");
    drag(at(0.7, 0.5), at(0.9, 0.5));
    QCOMPARE(sketch().dots().size(), 2U);

    window.workspace().undoStack().undo();
    QCOMPARE(sketch().dots().size(), 4U);
    window.workspace().undoStack().undo();
    QVERIFY(sketch() == level);
  }

  void sprayingOnExistingDataKeepsItsPointsAndItsView() {
    Window& window = *window_;
    const Document before = window.workspace().document();
    const Interval view = window.figure("fourier-map").x.range;
    window.choosePlots("Draw points");
    QVERIFY(window.reach());
    QTest::mousePress(canvas(), Qt::LeftButton, {}, at(0.85, 0.3));
    QTRY_VERIFY_WITH_TIMEOUT(sketch().dots().size() > 1030, Window::kPatience);
    QTest::mouseRelease(canvas(), Qt::LeftButton, {}, at(0.85, 0.3));
    QVERIFY(window.reach());
    QCOMPARE(window.figure("exact-map").x.range, view);
    VERIFY_CONTAINS(toQt(readOut(window.figure("exact-map"), sketch().dots().back().position)),
                    "predicts 0");
    QCOMPARE(window.workspace().undoStack().count(), 1);
    window.workspace().undoStack().undo();
    QVERIFY(window.workspace().document() == before);
  }

  void drawingIsOfferedOnlyWhereItCanBeDone() {
    window_->choose("source", "Iris");
    QVERIFY(window_->reach());
    auto& menu = window_->find<QMenu>("plots");
    emit menu.aboutToShow();
    QCOMPARE(std::ranges::count(menu.actions(), "Test points", &QAction::text), 1);
    QCOMPARE(std::ranges::count(menu.actions(), "Draw points", &QAction::text), 0);
  }

  void theCurveFollowsEveryDrawnPoint() {
    QVERIFY(blankSheet("Blank sheet: curve"));
    for (int i = 0; i < 9; ++i) click(0.25 + 0.08 * i, 0.5 + 0.15 * std::sin(0.7 * i));
    QVERIFY(window_->reach());
    const Fits& fits = window_->result<Fits>();
    QCOMPARE(fits.data->train.rows(), 9);
    VERIFY_BELOW(largestDifference(
                     fits.trained.back().fit->model.scores(fits.data->train.inputs, Execution()),
                     fits.data->train.targets),
                 0.03);
  }

  void pointsDrawnOnDatedDataTrainAndTheModelReadsTheFile() {
    QByteArray text = "day,y\n";
    for (int day = 10; day < 30; ++day)
      text += "2024-03-" + QByteArray::number(day) + ',' + QByteArray::number(day / 7.0) + '\n';
    const QString file = writeFile("days.csv", text);
    window_->loader().open(file);
    QVERIFY(window_->reach());
    const Vector heldOut = window_->result().data->test.targets;
    window_->choosePlots("Draw points");
    window_->click("Point");
    QVERIFY(window_->reach());
    for (const double x : {0.4, 0.5, 0.6, 0.7, 0.8}) click(x, 0.5);
    QVERIFY(window_->reach());
    const Fits& fits = window_->result<Fits>();
    QCOMPARE(fits.data->train.rows(), 21);
    QCOMPARE(fits.data->test.targets, heldOut);
    QVERIFY(window_->figure("exact-map").x.dates);
    QCOMPARE(readForModel(savedModelOf(fits, fits.trained[0]), DataOrigin::file(toPath(file)), {},
                          Execution())
                 .rows(),
             20);
  }
};

BOCHNER_SUITE(DrawingTest)

}  // namespace bochner::test

#include "drawing_test.moc"
