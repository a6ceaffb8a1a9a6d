#include <QClipboard>
#include <QMenu>
#include <QTableWidget>
#include <QTemporaryDir>
#include <QXmlStreamReader>

#include "core/io/models/model_file.h"
#include "tests/support/data.h"
#include "tests/support/dialogs.h"
#include "tests/support/suite.h"
#include "tests/support/window.h"
#include "ui/plot/page.h"

namespace bochner::test {

class ExportTest : public QObject {
  Q_OBJECT

  std::unique_ptr<Window> window_;
  QTemporaryDir folder_;

  static NamedSheet awkward() {
    Figure figure{.title = "<b>x & \"y\"\x01",
                  .legend = {{"=1+1"}},
                  .x = {"across", {0, 1}},
                  .y = {"up", {0, 1}}};
    figure.lines.push_back({.curves = {{{0, 0.25}, {1, 7}}}, .name = "=1+1"});
    return {"awkward", {{figure}}, "the caption"};
  }

  [[nodiscard]] bool says(const QString& label, const QString& text) {
    return QTest::qWaitFor([&] { return window_->find<QLabel>(label).text().contains(text); },
                           Window::kPatience);
  }

 private slots:
  void init() {
    window_ = std::make_unique<Window>();
    window_->type("points", "60");
    QVERIFY(window_->reach(AnalysisResult::Stage::Done));
  }

  void cleanup() { window_.reset(); }

  void filesHaveTheirSizeAndKeepTextAsText() {
    const PageStyle style{4, 3, 150, 8, true, true};
    const QImage image =
        QImage::fromData(QByteArray::fromStdString(pageFile(awkward(), style, FigureFormat::Png)));
    QCOMPARE(image.size(), QSize(600, 450));
    QCOMPARE(image.dotsPerMeterX(), 5906);
    QCOMPARE(image.pixelColor(0, 0), Theme::of(true).paper);

    QXmlStreamReader svg(QByteArray::fromStdString(pageFile(awkward(), style, FigureFormat::Svg)));
    QStringList texts;
    while (!svg.atEnd()) {
      if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text")
        texts << svg.readElementText();
    }
    QVERIFY(!svg.hasError());
    for (const char* text : {"<b>x & \"y\"", "=1+1", "across", "0.4", "the caption"})
      VERIFY_CONTAINS(texts.join('|'), text);

    const QByteArray pdf = QByteArray::fromStdString(pageFile(awkward(), style, FigureFormat::Pdf));
    QVERIFY(pdf.contains("/MediaBox [0 0 288.000000 216.000000]") && pdf.contains("/ToUnicode") &&
            !pdf.contains("/Subtype /Image"));
    VERIFY_CONTAINS(toQt(pageFile(awkward(), style, FigureFormat::Csv)),
                    "line,'=1+1,1,across,1,up,7,\n");
    VERIFY_CONTAINS(messageOf<SettingsError>([] {
                      pageImage(awkward(), {100, 100, 2400, 8});
                    }),
                    "limit");
  }

  void theDialogPreviewsCopiesAndSaves() {
    window_->trigger("Export plots");
    QCOMPARE(window_->find<QComboBox>("export-what").count(), 8);
    window_->choose("export-size", "Slide, 16 : 9");
    QTRY_VERIFY(!window_->find<QLabel>("export-preview").pixmap().isNull());
    window_->click("export-copy");
    QCOMPARE(QApplication::clipboard()->image().size(), QSize(1920, 1080));
    const Answers answers({choosePath(folder_.filePath("slide")), choosePath(folder_.path())});
    window_->click("export-save");
    QVERIFY(answers.allGiven(1));
    QCOMPARE(QImage(folder_.filePath("slide.png")).size(), QSize(1920, 1080));

    window_->choose("export-format", "SVG");
    window_->click("export-all");
    QVERIFY(says("export-message", "Wrote"));
    for (const char* name : {"overview.svg", "map-binning.csv", "kernel-error.svg", "scale.svg"})
      QCOMPARE_GT(QFileInfo(folder_.filePath(name)).size(), 500);
  }

  void aModelIsSavedAndApplied() {
    const QString model = folder_.filePath("m.bochner-model");
    const Answers answers({choosePath(model), choosePath(model),
                           choosePath(writeFile("rows.csv", "0,1\n1,-0.5\n")),
                           choosePath(folder_.filePath("out"))});
    emit window_->find<QMenu>("models").aboutToShow();
    window_->trigger("Binning, D = 64");
    QTRY_VERIFY_WITH_TIMEOUT(QFileInfo::exists(model), Window::kPatience);
    QCOMPARE(readModel(DataOrigin::file(model.toStdString())).record.rowsUsed,
             window_->workspace().settings().generated.points);
    QVERIFY(QFile::remove(model));
    window_->trigger("As tested");
    window_->trigger("Binning, D = 64");
    QTRY_VERIFY_WITH_TIMEOUT(QFileInfo::exists(model), Window::kPatience);
    QCOMPARE(readModel(DataOrigin::file(model.toStdString())).model.weights,
             window_->result<Fits>().trained[1].fit->model.weights);

    window_->loader().open(model);
    QTRY_VERIFY(window_->findChild<QLabel*>("apply-message"));
    QVERIFY(says("apply-message", "for 2 rows"));
    const auto& table = window_->find<QTableWidget>("apply-table");
    QVERIFY(table.item(0, 1)->text().toDouble() < 0 && table.item(1, 1)->text().toDouble() > 0);
    window_->click("apply-save");
    QVERIFY(says("apply-message", "out.csv"));
  }

  void theCommandLineIsOfThePresentRun() {
    window_->trigger("Copy command line");
    // PowerShell needs quotation marks around commas.
    QCOMPARE(QApplication::clipboard()->text().remove('"'),
             "bochner train builtin:moons --kernel laplacian --method fourier,binning,exact "
             "--points 60 --features 64 --lambda 1");
  }
};

BOCHNER_SUITE(ExportTest)

}  // namespace bochner::test

#include "export_test.moc"
