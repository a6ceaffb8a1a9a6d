#include "core/data/prepared_data.h"
#include "tests/support/data.h"
#include "tests/support/files.h"

namespace bochner::test {

class ColumnsTest : public QObject {
  Q_OBJECT

  /// A column of these cells, between a plain input and a target.
  static QByteArray around(const QStringList& cells, const QString& name = "c") {
    QString text = name + "\tx\ty\n";
    for (int i = 0; i < cells.size(); ++i)
      text += QString("%1\t%2.5\t%3\n").arg(cells[i]).arg(i * 7 % 5).arg(i % 2 == 0 ? "a" : "b");
    return text.toUtf8();
  }

  static QString valuesRead(const QString& cells, const ImportOptions& options = {}) {
    const Dataset data = read(around(cells.split('|')), options);
    return data.inputs.size() == 2 ? valuesOf(data.inputs[0]) : notesOf(data);
  }

  static QStringList numbered(const QString& pattern, int count) {
    QStringList cells;
    for (int i = 1; i <= count; ++i) cells << pattern.arg(i);
    return cells;
  }

 private slots:
  void cellsMeanWhatTheyShow_data() {
    QTest::addColumn<QString>("values");
    const auto add = [](const char* cells, const char* values) { QTest::newRow(cells) << values; };
    add("1|.|2|..|3|:|4", "1 ? 2 ? 3 ? 4");
    add("1|#NULL!|2|#DIV/0!|3|-|n.a.", "1 ? 2 ? 3 ? ?");
    add("12%|3.5%|0|NA", "12 3.5 0 ?");
    add("$2045.66|-$3|$1,000.50|($4)", "2045.66 -3 1000.5 -4");
    add("\" 3,552,611 \"|\" 1,000 \"|12", "3552611 1000 12");
    add("12.3 p|14.5|: z|9.1 be|7", "12.3 14.5 ? 9.1 7");
    add("1.5 kg|20 kg|3 kg", "1.5 20 3");
    add("16 884,924|1 725,552|12", "16884.924 1725.552 12");
    add("1e-400|1|2", "0 1 2");
    add("Red| red |RED|blue", "[Red] [Red] [Red] [blue]");
    add("u|\"NA\"|NA|u", "[u] [NA] ? [u]");
    add("u|-|v|u", "[u] [-] [v] [u]");
  }

  void cellsMeanWhatTheyShow() {
    QFETCH(QString, values);
    QCOMPARE(valuesRead(QTest::currentDataTag()), values);
  }

  void datesMeanTheSameInEveryOrder() {
    const QString iso = valuesRead("2024-01-31|2023-03-02|2020-12-05");
    for (const char* cells :
         {"31/01/2024|02/03/2023|05/12/2020", "1/31/2024|3/2/2023|12/5/2020",
          "31.01.2024|2.3.2023|5.12.2020", "31 Jan 2024|2 Mar 2023|5 Dec 2020",
          "January 31, 2024|March 2, 2023|December 5, 2020",
          "2024-01-31 0:00:00 UTC|2023-03-02 0:00:00 UTC|2020-12-05 0:00:00 UTC"})
      QCOMPARE(valuesRead(cells), iso);

    const QString unclear = "01/02/2024|03/04/2023|05/06/2020";
    VERIFY_CONTAINS(valuesRead(unclear), "could have the day or the month first");
    QCOMPARE(valuesRead(unclear, {.dates = DateOrder::DayFirst}),
             valuesRead("2024-02-01|2023-04-03|2020-06-05"));
    QCOMPARE(valuesRead(unclear, {.dates = DateOrder::MonthFirst}),
             valuesRead("2024-01-02|2023-03-04|2020-05-06"));
  }

  void givenMarksReplaceTheUsualOnes() {
    const ImportOptions options{.missing = {{"-9999", "void"}}};
    QCOMPARE(valuesRead("1|-9999|2|-9999.0|void||3", options), "1 ? 2 ? ? ? 3");
    QCOMPARE(valuesRead("EU|NA|void|EU", options), "[EU] [NA] ? [EU]");
  }

  void aStrayWordIsAnErrorWithRemediesButCodesAreLeftOut() {
    try {
      read(around(numbered("%1.5", 30) << "oops"));
      QFAIL("It was read");
    } catch (const AmbiguousData& fault) {
      VERIFY_CONTAINS(fault.what(), "line 32: “oops” in column “c”");
      QVERIFY(!fault.remedies().empty());
    }
    VERIFY_CONTAINS(notesOf(read(around(numbered("1130%1", 30) + numbered("PC 175%1", 8)))),
                    "(codes, some of them all digits): “c”");
    VERIFY_CONTAINS(refusalOf(around(numbered("%1e200", 30))), "is not a finite number");
  }

  void rowNumbersAreLeftOutByTheNamesThatProgramsGiveThem() {
    for (const char* name : {"X", "V1", "Unnamed: 0", "rownames", "...1", "Id"})
      QCOMPARE(read(around(numbered("%1", 30), name)).inputs.size(), 1U);
    QCOMPARE(read(around(numbered("%1", 30), "dose")).inputs.size(), 2U);
  }

  void theDefaultTargetIsTheLastColumnThatCanBeOne() {
    for (const QString last : {"", "Person %1", "2020-01-%1", "same"}) {
      QString text = "x,y,last\n";
      for (int i = 10; i < 32; ++i)
        text += QString("%1.5,%2,%3\n")
                    .arg(i)
                    .arg(i % 2)
                    .arg(QString(last).replace("%1", QString::number(i)));
      const Dataset data = read(text.toUtf8());
      QCOMPARE(data.target.name, "y");
      VERIFY_CONTAINS(notesOf(data), "“last”");
    }
  }

  void wholeNumbersThatNeverRecurAreNoClasses() {
    const Dataset data = read("x,mark\n" + numbered("0.%1,5%1\n", 15).join("").toUtf8());
    QCOMPARE(prepare(data, nullptr, {}, Execution()).outcome().task, Task::Regression);
  }

  void theFirstRulesStillReadAsTheyDid() {
    const ImportOptions first{.rules = Rules::First};
    QCOMPARE(valuesRead("Red|red|blue|red", first), "[Red] [red] [blue] [red]");
    QCOMPARE(valuesRead("u|.|v|u", first), "[u] [.] [v] [u]");
    VERIFY_CONTAINS(valuesRead("31/01/2024|02/03/2023|05/12/2020", first),
                    "not written year first");
    QCOMPARE(read(around(numbered("%1", 30), "X"), first).inputs.size(), 2U);
  }

  void anotherTargetIsMadeFromTheSameCells() {
    const QString path = writeFile("once.csv", "a,b,c\n1,2,3\n4,5,6\n");
    const DataOrigin file = DataOrigin::file(path.toStdString());
    const DataSource first = readData({file});
    QVERIFY(QFile::remove(path));
    ImportReport report;
    QCOMPARE(contentOf(*readData({file, {}, {.target = "a"}}, report, Execution(), first).dataset),
             "b: 2 5 | c: 3 6 → a: 1 4");
  }

  void levelsMayBeRareAndIdsMayRecur() {
    VERIFY_CONTAINS(valuesRead("1 stop|direct|1 stop|direct|1 stop|2 stops|direct|1 stop|1 stop"),
                    "[2 stops]");
    const QStringList birds = numbered("N%1A", 30) + numbered("N%1A", 20);
    VERIFY_CONTAINS(notesOf(read(around(birds, "Individual ID"))), "(an id)");
  }
};

BOCHNER_SUITE(ColumnsTest)

}  // namespace bochner::test

#include "columns_test.moc"
