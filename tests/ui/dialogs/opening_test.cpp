#include <QClipboard>
#include <QDropEvent>
#include <QHeaderView>
#include <QMimeData>

#include "core/data/dataset.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"
#include "tests/support/window.h"
#include "ui/dialogs/import_dialog.h"

namespace bochner::test {

class OpeningTest : public QObject {
  Q_OBJECT

  static const Dataset& dataOf(Window& window) {
    return *window.workspace().document().source.dataset();
  }

  static bool dialogIsReady(Window& window) {
    return QTest::qWaitFor(
        [&] {
          const auto* dialog = window.findChild<ImportDialog*>();
          return dialog != nullptr && dialog->findChild<QProgressBar*>()->isHidden();
        },
        Window::kPatience);
  }

  static QString dialogMessage(Window& window) {
    return window.find<QPlainTextEdit>("import-message").toPlainText();
  }

 private slots:
  void aDroppedFileOpensWithoutQuestionsAndIsRemembered() {
    Window window;
    const QString path = writeFile("a&b.csv", "x;c;y\n1,5;u;a\n2;v;b\n?;u;a\n4;v;b\n");
    QMimeData content;
    content.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter({400, 300}, Qt::CopyAction, &content, Qt::LeftButton, {});
    QDropEvent drop({400, 300}, Qt::CopyAction, &content, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &enter);
    QApplication::sendEvent(&window, &drop);
    QVERIFY(window.reach());
    QVERIFY(window.findChild<ImportDialog*>() == nullptr);
    QCOMPARE(window.result().data->inputs(), 3);
    VERIFY_CONTAINS(window.find<QLabel>("data-notes").text(), "1 missing value");

    window.choose("source", "Iris");
    QVERIFY(window.reach());
    VERIFY_CONTAINS(window.find<QLabel>("data-notes").text(), "Fisher");
    auto& recent = window.find<QMenu>("recent");
    emit recent.aboutToShow();
    recent.actions().at(0)->trigger();
    QVERIFY(window.reach());
    QCOMPARE(dataOf(window).name, "a&b.csv");
  }

  void aPastedTableTrains() {
    Window window;
    QApplication::clipboard()->setText("t\theight\n1\t0,5\n2\t1,5\n3\t2,25\n4\t3\n");
    QTest::keyClick(&window, Qt::Key_V, Qt::ControlModifier);
    QVERIFY(window.reach());
    QCOMPARE(window.figure("exact-map").y.label, "height");
    QCOMPARE(dataOf(window).target.values[2], 2.25);
  }

  void anAmbiguousFileOffersTheFix() {
    Window window;
    const Document before = window.workspace().document();
    window.loader().open(
        writeFile("old.csv",
                  "a,b,c,kind,x\n1,2,3,th\xE9,1\n2,3,4,caf\xE9,2\n3,no,5,th\xE9,3\n4,5,6,eau,4\n"));
    QVERIFY(dialogIsReady(window));
    VERIFY_CONTAINS(dialogMessage(window), "choose its encoding");
    QVERIFY(!window.find<QPushButton>("import").isEnabled());

    window.choose("import-Encoding", "windows-1252");
    QVERIFY(dialogIsReady(window));
    VERIFY_CONTAINS(dialogMessage(window), "line 4: “no” in column “b”");
    auto* table = window.findChild<ImportDialog*>()->findChild<QTableView*>();
    QCOMPARE(table->model()->index(1, 3).data().toString(), "café");

    QHeaderView* header = table->horizontalHeader();
    QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionPosition(1) + 20, 9});
    QTest::mouseClick(header->viewport(), Qt::LeftButton, Qt::ControlModifier,
                      {header->sectionPosition(2) + 20, 9});
    window.click("Ignored");
    QVERIFY(dialogIsReady(window));
    window.choose("import-Target", "kind");
    QVERIFY(dialogIsReady(window));
    window.choose("import-Positive class", "thé");
    QVERIFY(dialogIsReady(window));
    QVERIFY(window.workspace().document() == before);

    window.click("import");
    QVERIFY(window.reach());
    QCOMPARE(window.problemShown(), "");
    QCOMPARE(window.figure("exact-map").x.label, "a");
    QCOMPARE(window.figure("exact-map").y.label, "x");
    QCOMPARE(window.result().data->outcome().classes, (std::vector<std::string>{"not thé", "thé"}));
  }

  void aCancelledLoadLeavesTheData() {
    Window window;
    const Document before = window.workspace().document();
    window.loader().open(writeFile("long.csv", QByteArray("1,2\n3,4\n").repeated(100'000)));
    QTest::keyClick(&window, Qt::Key_Escape);
    QVERIFY(window.reach(AnalysisResult::Stage::Done));
    QVERIFY(window.workspace().document() == before);
  }

  void manyRowsAreDrawnAsALabelledSample() {
    Window window;
    window.click("exact");
    window.type("points", "10000");
    QVERIFY(window.reach());
    const Figure& map = window.figure("fourier-map");
    QCOMPARE(map.scatters.at(0).points.size() + map.scatters.at(1).points.size(), 2500U);
    QCOMPARE(map.caveats.at(0), "2,500 of 8,000 points shown");
  }

  void numbersAreTheSameInAGermanLocale() {
    const auto restore = qScopeGuard([] { QLocale::setDefault(QLocale::c()); });
    QLocale::setDefault(QLocale::German);
    Window window;
    window.type("lambda", "9.8e-2");
    QCOMPARE(window.workspace().settings().lambda, 0.098);
    QCOMPARE(window.box("lambda").text(), "0.098");
  }

  void oneClickMendsAStrayWord() {
    Window window;
    window.loader().open({DataOrigin::memory("stray", "x,z,y\n1,2,3\n4,oops,6\n7,8,9\n2,5,4\n")});
    QVERIFY(dialogIsReady(window));
    window.click("remedy-missing");
    QVERIFY(
        QTest::qWaitFor([&] { return window.workspace().document().source.dataset() != nullptr; },
                        Window::kPatience));
    QVERIFY(std::isnan(dataOf(window).inputs.at(1).values[1]));
  }
};

BOCHNER_SUITE(OpeningTest)

}  // namespace bochner::test

#include "opening_test.moc"
