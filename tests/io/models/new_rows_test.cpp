#include "core/io/models/prediction.h"
#include "tests/support/files.h"
#include "tests/support/table_files.h"

namespace bochner::test {

/// A file to predict is read as the training file was.
class NewRowsTest : public QObject {
  Q_OBJECT

  /// Its inputs are the cells in turn and `x`. The model has been through its file.
  static SavedModel modelOf(const QString& cells) {
    const QStringList some = cells.split('|');
    QString text = "c\tx\ty\n";
    for (int i = 0; i < 40; ++i) text += some[i % some.size()] + QString("\t%1.5\t%1.25\n").arg(i);
    Settings settings;
    settings.draws = 4;
    settings.data.testFraction = 0;
    const Fits fits = train({readData({inMemory(text.toUtf8())}), settings}, Execution());
    return readModel(DataOrigin::memory("m", packModel(savedModelOf(fits, fits.trained[0]))));
  }

  static QString valuesFor(const SavedModel& model, const QString& cells,
                           const ImportOptions& options = {}) {
    const QString text = "c\tx\n" + cells.split('|').join("\t1\n") + "\t1\n";
    return valuesOf(readForModel(model, inMemory(text.toUtf8()), options, Execution()).inputs[0]);
  }

 private slots:
  void cellsMeanWhatTheyDidInTraining_data() {
    QTest::addColumn<QString>("given");
    QTest::addColumn<QString>("values");
    const auto add = [](const char* trained, const char* given, const char* values) {
      QTest::newRow(trained) << given << values;
    };
    add("True|False", "1|0|1.0|yes|FALSE", "[True] [False] [True] [True] [False]");
    add("0|1", "True|false", "1 0");
    add("Male|Female", " male|MALE|Other", "[Male] [Male] [Other]");
    add("AA|Aa|aa", "aa|Aa|aA", "[aa] [Aa] [aA]");
    add("250.1|250.10|V45|E11|I10", "250.10|250.1|250.100", "[250.10] [250.1] [250.100]");
    add("02134|00501|10001", "2134|10001|00501", "[02134] [10001] [00501]");
    add("NA|EU|AS", "NA|?", "[NA] ?");
    add("1|2|3|4|5|6|-9999", "-9999|7", "? 7");
    add("45:00|1:15:00", "30:00|15:00", "0.5 0.25");
    add("10%|35%", "12%|12", "refused");
    add("20%|35%", "12|30", "12 30");
    add("0.1|0.35", "12%|30%", "0.12 0.3");
    add("10|35", "12%|30%", "12 30");
  }

  void cellsMeanWhatTheyDidInTraining() {
    QFETCH(QString, given);
    QFETCH(QString, values);
    const SavedModel model = modelOf(QTest::currentDataTag());
    QString found;
    if (!messageOf<AmbiguousData>([&] { found = valuesFor(model, given); }).isEmpty())
      found = "refused";
    QCOMPARE(found, values);
  }

  void datesMayBeEightDigitsInEitherFile() {
    const SavedModel compact = modelOf("20240131|20240201|20240202");
    const SavedModel standard = modelOf("2024-01-31|2024-02-01");
    const QString years = valuesFor(standard, "2024-03-01");
    QCOMPARE(valuesFor(compact, "20240301"), years);
    QCOMPARE(valuesFor(compact, "2024-03-01"), years);
    QCOMPARE(valuesFor(standard, "20240301"), years);
  }

  void percentagesKeepTheirScale() {
    const TableCells sheet{{{"c"}, {"x"}}, {{{}, TableCell::Type::Percentage, 0.12}, {"1"}}};
    const auto valuesIn = [&](const char* trained) {
      return valuesOf(
          readForModel(modelOf(trained), inMemory(asXlsx(sheet)), {}, Execution()).inputs[0]);
    };
    QCOMPARE(valuesIn("10%|35%"), "12");
    QCOMPARE(valuesIn("0.1|0.35"), "0.12");
    VERIFY_CONTAINS(messageOf<DataError>([] { valuesFor(modelOf("10%|35%"), "0.12|0.3"); }),
                    "seems to hold fractions");
  }

  void aColumnWithNoKnownCategoryIsRefusedWithAdviceThatWorks() {
    const SavedModel model = modelOf("red|blue");
    try {
      valuesFor(model, "r|b");
      QFAIL("It was read");
    } catch (const AmbiguousData& fault) {
      VERIFY_CONTAINS(fault.what(), "no value in column “c” (“r”, “b”)");
      QVERIFY(fault.message().pointsAt("ignore"));
    }
    QCOMPARE(valuesFor(model, "r|b", {.roles = {{"c", ColumnRole::Ignored}}}), "? ?");
    QCOMPARE(valuesFor(model, "green"), "[green]");
  }

  void everyRowIsPredicted() {
    const SavedModel model = modelOf("1|2|3");
    const auto rowsIn = [&](const QByteArray& last) {
      return readForModel(model, inMemory("name,c,x\nAnn,1,2\nBo,3,4\n" + last), {}, Execution())
          .rows();
    };
    for (const char* last : {"Max,3,4\n", "Total,4,6\n", "Zoe,,\n", ",,6\n"})
      QCOMPARE(rowsIn(last), 3);
    QCOMPARE(rowsIn("Zoe,,\nAnn Lee,,\n\nSource: a survey\n"), 4);
    for (const char* notes :
         {"\nSurvey\n", "Source: survey,,\n", "From a survey,,\n", "See,,\n,below,\n"})
      QCOMPARE(rowsIn(notes), 2);
  }
};

BOCHNER_SUITE(NewRowsTest)

}  // namespace bochner::test

#include "new_rows_test.moc"
