#include <QFileInfo>

#include "tests/support/data.h"
#include "tests/support/suite.h"
#include "tests/support/window.h"
#include "ui/dialogs/reproduction_dialog.h"
#include "ui/widgets/widgets.h"

namespace bochner::test {

class ReproductionTest : public QObject {
  Q_OBJECT

 private slots:
  void missingFilesAreNamedBeforeAnythingIsTrained() {
    QByteArray text;
    for (const Matrix rows = randomMatrix(2000, 2, 1); const auto row : rows.rowwise())
      text += QByteArray::number(row(0)) + (row(1) > 0 ? ",2\n" : ",1\n");
    JobList jobs;
    QWidget parent;
    const ReproductionDialog dialog(QFileInfo(writeFile("covtype.data", text)).path(),
                                    Theme::of(false), jobs, &parent);
    const QTableWidget& table = *dialog.findChild<QTableWidget*>();
    QVERIFY(QTest::qWaitFor([&] { return table.rowCount() > 0; }, Window::kPatience));
    for (QPushButton* button : dialog.findChildren<QPushButton*>()) {
      if (button->text() == "Cancel") button->click();
    }
    QCOMPARE(dialog.findChild<QLabel*>("reproduction-state")->text(), "Cancelled");
    QCOMPARE(table.rowCount(), 10);
    QCOMPARE(table.item(6, 4)->text(), "…");
    QCOMPARE(table.item(8, 1)->text(), "no data");
    QVERIFY(dialog.findChild<QPlainTextEdit*>()->toPlainText().contains("lacks kddcup.data"));
  }
};

BOCHNER_SUITE(ReproductionTest)

}  // namespace bochner::test

#include "reproduction_test.moc"
