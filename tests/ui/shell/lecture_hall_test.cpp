#include <QBuffer>
#include <QImageReader>
#include <QSpinBox>

#include "core/figures/labelling.h"
#include "core/io/tables/data_file.h"
#include "tests/support/data.h"
#include "tests/support/dialogs.h"
#include "tests/support/suite.h"
#include "tests/support/window.h"

namespace bochner::test {

class LectureHallTest : public QObject {
  Q_OBJECT

  static Dataset readBack(const QImage& image, const char* format) {
    QBuffer bytes;
    image.save(&bytes, format);
    return *readData({DataOrigin::memory("picture", bytes.data().toStdString())}).dataset();
  }

 private slots:
  void aPictureIsReadAsItsPixels() {
    QImage image(3, 2, QImage::Format_ARGB32);
    image.fill(Qt::black);
    image.setPixelColor(2, 0, Qt::white);
    for (const char* format : {"PNG", "BMP"}) {
      const Dataset data = readBack(image, format);
      QVERIFY(data.picture && data.rows() == 6);
      QVERIFY(data.inputs[0].values[5] == 2 && data.inputs[1].values[5] == 1);  // The top right.
      QVERIFY(data.target.values[5] > 0.99 && data.target.values[2] < 0.01);
    }
    QCOMPARE(readBack(image.scaled(900, 300), "JPEG").rows(), 100 * 33);
    VERIFY_CONTAINS(
        messageOf<DataError>([] { readData({DataOrigin::memory("cut", "\x89PNG\r\n")}); }),
        "cannot be read as a picture");
    QCOMPARE(
        readData({DataOrigin::memory("table", "BMI,weight\n20,60.5\n25,70.5\n")}).dataset()->rows(),
        2);
  }

  void circlesAreRound() {
    Window window;
    window.choose("source", "Circles");
    for (const QSize size : {QSize(1024, 768), QSize(1500, 600)}) {
      window.resize(size);
      QVERIFY(window.reach());
      QCOMPARE(window.size(), size);
      PlotView& plot = window.plot("exact-map");
      Polyline clicked;
      const QObject listener;
      connect(&plot, &PlotView::clicked, &listener,
              [&](Point position) { clicked.push_back(position); });
      for (const QPoint pixel : {QPoint(80, 180), QPoint(130, 130)})
        QTest::mouseClick(plot.childAt(pixel), Qt::LeftButton, {}, pixel);
      VERIFY_NEAR((clicked.at(1).x - clicked[0].x) / (clicked[1].y - clicked[0].y), 1, 0.02);
    }
  }

  void anySettingCanBeAnimated() {
    const QTemporaryDir folder;
    Window window;
    window.trigger("Animate a setting");
    window.choose("animation-setting", "Ridge λ");
    window.find<QLineEdit>("animation-from").setText("10");
    window.find<QLineEdit>("animation-to").setText("0.1");
    window.find<QSpinBox>("animation-frames").setValue(3);
    window.find<QSpinBox>("animation-pace").setValue(5);
    window.find<QSpinBox>("animation-width").setValue(600);
    const Answers answers({choosePath(folder.filePath("ridge"))});
    window.click("animation-save");
    QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(folder.filePath("ridge.gif")), Window::kPatience);
    QImageReader gif(folder.filePath("ridge.gif"));
    QCOMPARE(gif.imageCount(), 3);
    QCOMPARE(gif.read().width(), 600);
    QCOMPARE(gif.nextImageDelay(), 200);

    std::vector<double> lambdas;
    connect(&window.workspace(), &Workspace::documentChanged, &window,
            [&] { lambdas.push_back(window.workspace().settings().lambda); });
    window.click("animation-play");
    QTRY_COMPARE_WITH_TIMEOUT(lambdas, (std::vector<double>{10, 1, 0.1}), Window::kPatience);
  }

  void aPlainFigureHasOnlyTheUsersWords() {
    Window window;
    QVERIFY(window.reach(AnalysisResult::Stage::Done));
    const Figure& curves = window.figure("test-error");
    const Figure plain =
        relabelled({{}, {{curves}}}, {.title = "Mine", .xLabel = "draws", .plain = true})
            .sheet[0][0];
    QVERIFY(plain.title == "Mine" && plain.subtitle.empty() && plain.x.label == "draws" &&
            plain.y == curves.y);
    QCOMPARE(plain.lines.size() + 1, curves.lines.size());
    QCOMPARE(relabelled({{}, {{curves, curves}}}, {.title = "Mine"}).heading, "Mine");
  }
};

BOCHNER_SUITE(LectureHallTest)

}  // namespace bochner::test

#include "lecture_hall_test.moc"
