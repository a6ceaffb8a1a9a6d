#include <QHeaderView>
#include <QTableView>

#include "core/analyses/row_table.h"
#include "core/data/dataset.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"
#include "tests/support/window.h"
#include "ui/pages/columns_model.h"

namespace bochner::test {

class DataTabTest : public QObject {
  Q_OBJECT

  static constexpr auto kDone = AnalysisResult::Stage::Done;

  /// y is twice `leak`, and x and z say little of it.
  static QString leakyFile() {
    QString text = "x,z,leak,y\n";
    const Matrix random = randomMatrix(120, 3, 1);
    for (const auto row : random.rowwise())
      text += QString("%1,%2,%3,%4\n").arg(row(0)).arg(row(1)).arg(row(2)).arg(2 * row(2));
    return writeFile("leaky.csv", text.toUtf8());
  }

  static void open(Window& window, const QString& path) {
    window.loader().open({DataOrigin::file(path.toStdString())});
    QVERIFY(window.reach());
  }

  static const Dataset& dataOf(Window& window) {
    return *window.workspace().document().source.dataset();
  }

  static QString textAt(const QTableView& table, int row, int column) {
    return table.model()->index(row, column).data().toString();
  }

 private slots:
  void predictChoosesAnotherTargetWithoutTheFile() {
    Window window;
    const QString path = leakyFile();
    open(window, path);
    VERIFY_CONTAINS(window.find<QLabel>("predict-reason").text(), "the last column");
    QVERIFY(QFile::remove(path));
    window.choose("predict", "z");
    QVERIFY(window.reach());
    QCOMPARE(dataOf(window).target.name, "z");
    window.workspace().undoStack().undo();
    QCOMPARE(dataOf(window).target.name, "y");
  }

  void columnsAreWarnedOfAndLeftOutAsOneStep() {
    Window window;
    open(window, leakyFile());
    window.trigger("Data");
    QVERIFY(window.reach(kDone));
    auto& table = window.find<QTableView>("columns");
    VERIFY_CONTAINS(textAt(table, 2, ColumnsModel::kNotes), "gives the target away");
    table.selectionModel()->select(
        QItemSelection(table.model()->index(1, 0), table.model()->index(2, 0)),
        QItemSelectionModel::Select | QItemSelectionModel::Rows);
    window.click("leave-out-columns");
    QVERIFY(window.reach(kDone));
    QCOMPARE(dataOf(window).inputs.size(), 1U);
    window.workspace().undoStack().undo();
    QCOMPARE(dataOf(window).inputs.size(), 3U);
  }

  void rowsSortAndFollowTheChosenPoint() {
    Window window;
    open(window, leakyFile());
    window.showPage("rows");
    QVERIFY(window.reach(kDone));
    auto& table = window.find<QTableView>("rows");
    QCOMPARE(table.model()->rowCount(), 120);
    table.sortByColumn(RowTable::kActual, Qt::DescendingOrder);
    VERIFY_NEAR(textAt(table, 0, RowTable::kActual).toDouble(),
                2 * randomMatrix(120, 3, 1).col(2).maxCoeff(), 1e-3);

    table.selectRow(70);
    const std::optional<RowPlace> chosen = window.workspace().chosenRow();
    QVERIFY(chosen.has_value());
    table.selectRow(3);
    window.workspace().chooseRow(chosen);
    QCOMPARE(table.currentIndex().row(), 70);
  }

  void aFileThatWasOnlyOpenedIsNoUnsavedWork() {
    Window window;
    open(window, writeFile("gaps.csv", "x,y\n1,2.5\n2,\n3,4.5\n4,1\n"));
    QVERIFY(!window.isWindowModified());
  }
};

BOCHNER_SUITE(DataTabTest)

}  // namespace bochner::test

#include "data_tab_test.moc"
