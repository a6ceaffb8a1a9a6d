#include "core/data/prepared_data.h"
#include "core/io/tables/import_fields.h"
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
    add("AA|Aa|aa|Aa", "[AA] [Aa] [aa] [Aa]");
    add("AaBb|AABB|aabb", "[AaBb] [AABB] [aabb]");
    add("Yes|No|no|No", "[Yes] [No] [No] [No]");
    add("250.1|V45|250.10|E11|I10", "[250.1] [V45] [250.10] [E11] [I10]");
    add("008|8|V45|E11|I10", "[008] [8] [V45] [E11] [I10]");
    add("NA|EU|AS|NA", "[NA] [EU] [AS] [NA]");
    add("NA|EMEA|APAC|", "[NA] [EMEA] [APAC] ?");
    add("NA|YES|NO", "? [YES] [NO]");
    add("NA|\"CA\"|\"NY\"", "? [CA] [NY]");
    add("1|2|3|-9999|4|5", "1 2 3 ? 4 5");
    add("31|47|999|52|68|999|70", "31 47 ? 52 68 ? 70");
    add("31|470|999|520|680|999|70", "31 470 999 520 680 999 70");
    add("-50|-99|-70|0|20|40", "-50 -99 -70 0 20 40");
    add("01|02|12|01|02|12|01|02|12", "1 2 12 1 2 12 1 2 12");
    add("021|005|100|021|005|100|021|005|100",
        "[021] [005] [100] [021] [005] [100] [021] [005] [100]");
    add("-3:30|9000:15:00|0:09.0", "-3.5 9000.25 0.0025");
    add("45:00|1:15:00|30:00", "0.75 1.25 0.5");
    add("8:30|9:15:00|23:00", "8.5 9.25 23");
    add("$ 5.50|$ -|$ 12.00", "5.5 0 12");
    add("$19|$49|$999|$29|$999|$79|$99", "19 49 999 29 999 79 99");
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
          "20240131T000000|20230302T0000|20201205T000000Z",
          "2024-01-31 01:00 CET|2023-03-02 02:00 CEST|2020-12-04 19:00:00 EST",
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

  void evenSpacingSettlesTheOrderOfDates() {
    QStringList iso;
    QStringList dayFirst;
    QStringList monthFirst;
    for (QDate day(2016, 1, 1); day.year() < 2018; day = day.addMonths(1)) {
      iso << day.toString(Qt::ISODate);
      dayFirst << day.toString("dd/MM/yyyy");
      monthFirst << day.toString("MM/dd/yyyy");
    }
    QCOMPARE(valuesRead(dayFirst.join('|')), valuesRead(iso.join('|')));
    QCOMPARE(valuesRead(monthFirst.join('|')), valuesRead(iso.join('|')));
    // Twelve months are as even as twelve days.
    VERIFY_CONTAINS(valuesRead(dayFirst.first(12).join('|')), "the day or the month first");
  }

  void twoDigitYearsLieCloseTogether() {
    QCOMPARE(valuesRead("25/8/47|13/1/68|14/2/69|20/3/95|21/4/03"),
             valuesRead("1947-08-25|1968-01-13|1969-02-14|1995-03-20|2003-04-21"));
    QCOMPARE(valuesRead("25-Aug-70|13-Jan-71|14-Feb-23"),
             valuesRead("1970-08-25|1971-01-13|2023-02-14"));
  }

  void eightDigitsMayBeADate() {
    const QString days = "20231231|20240101||20240229";
    QCOMPARE(valuesRead(days), valuesRead("2023-12-31|2024-01-01||2024-02-29"));
    QCOMPARE(valuesRead(days + "|20240230"), "20231231 20240101 ? 20240229 20240230");
    QCOMPARE(valuesRead(days, {.roles = {{"c", ColumnRole::Number}}}),
             "20231231 20240101 ? 20240229");
  }

  void theYear9999IsNoDate() {
    QCOMPARE(valuesRead("2024-01-31|9999-12-31|2023-05-01"), valuesRead("2024-01-31||2023-05-01"));
  }

  void aMarkStaysMissingInAColumnOfVeryManyTexts() {
    const QStringList cells = numbered("$%1", 21'000) + QStringList(1500, "unknown") << "$7.5";
    const Dataset data = read(around(cells), {.missing = std::vector<std::string>{"unknown"}});
    QCOMPARE(data.inputs.at(0).values[data.rows() - 1], 7.5);
  }

  void numbersAreOneCategoryOnlyWhereSpellingSaysNothing() {
    const ImportOptions asCategories{.roles = {{"c", ColumnRole::Category}}};
    QCOMPARE(valuesRead("1|1.0|+1|2", asCategories), "[1] [1] [1] [2]");
    QCOMPARE(valuesRead("3.1|3.10|3.9", asCategories), "[3.1] [3.10] [3.9]");
    QCOMPARE(valuesOf(read("x,y\n1,250.1\n2,250.10\n", {.targetIsClass = true}).target),
             "[250.1] [250.10]");
  }

  void aNumberTakenAsMissingHasANoteAndAWayBack() {
    const QString cells = "1|2|3|-9999|4|5|NA";
    const Dataset data = read(around(cells.split('|')));
    VERIFY_CONTAINS(notesOf(data), "took -9999 in “c” as missing");
    ImportOptions options;
    applyRemedy(data.inputs[0].remedies.at(0), options);
    QCOMPARE(valuesRead(cells, options), "1 2 3 -9999 4 5 ?");
  }

  void aRoundNumberIsMissingIfItStandsApartInSeveralColumns() {
    const QByteArray rows = numbered("%1,%1,%1,1\n", 9).join("").toUtf8() + "-200,-200,";
    QVERIFY(valuesOf(read("a,b,c,y\n" + rows + "-200,2\n").inputs[0]).endsWith("9 ?"));
    QVERIFY(valuesOf(read("a,b,c,y\n" + rows + "5,2\n").inputs[0]).endsWith("9 -200"));
  }

  void numbersThatNameThingsAreNoQuantities() {
    const QStringList thrice = numbered("%1", 5) + numbered("%1", 5) + numbered("%1", 5);
    for (const char* name : {"zipcode", "Store", "ProductID", "area_code", "account number"})
      QVERIFY(read(around(thrice, name)).inputs.at(0).categorical());
    for (const char* name : {"subject#", "patient_id"})
      VERIFY_CONTAINS(notesOf(read(around(thrice, name))), "(an id)");
    for (const char* name : {"stores", "store_size", "acid", "lines_of_code", "week number"})
      QVERIFY(!read(around(thrice, name)).inputs.at(0).categorical());
    VERIFY_CONTAINS(notesOf(read(around(numbered("0417%1", 30)))), "(an id)");
    VERIFY_CONTAINS(notesOf(read(around(numbered("1417%1", 30) << "2310E09"))), "(an id)");
  }

  void aNameWinsOverAPlace_data() {
    QTest::addColumn<QString>("target");
    QTest::addColumn<QString>("other");
    const auto add = [](const char* header, const char* target, const char* other = "") {
      QTest::newRow(header) << target << other;
    };
    add("churn,a,b", "churn");
    add("a,Class,b", "Class");
    add("class,a,label", "label");
    add("x,y,z", "z");
    add("price,a,b", "price", "b");
    add("price,a,units_sold", "units_sold", "price");
    add("class,a,satisfaction", "satisfaction", "class");
  }

  void aNameWinsOverAPlace() {
    QFETCH(QString, target);
    QFETCH(QString, other);
    const Dataset data = read(QTest::currentDataTag() + QByteArray("\n1,2,3\n4,6,5\n9,8,7\n"));
    QCOMPARE(toQt(data.target.name), target);
    QCOMPARE(toQt(data.otherTarget.value_or("")), other);
  }

  void freeTextIsNeverTheTarget() {
    const QString rows =
        (numbered("ham,See you at %1\n", 15) + numbered("spam,Win %1\n", 15)).join("");
    const QString refusal = refusalOf("type,text\n" + rows.toUtf8());
    VERIFY_CONTAINS(refusal, "the target is “type”");
    VERIFY_CONTAINS(refusal, "no column left to be an input");
  }

  void countsAndScoresAreNoClasses_data() {
    QTest::addColumn<int>("lowest");
    QTest::addColumn<QList<int>>("frequencies");
    QTest::addColumn<bool>("classes");
    QTest::newRow("y") << 0 << QList{4, 12, 20, 25, 30, 25, 20, 12, 8, 5, 3, 2, 1} << false;
    QTest::newRow("k") << 0 << QList{30, 40, 25, 12, 6, 2, 1} << false;
    QTest::newRow("result") << 43 << QList{2, 5, 8, 9, 9, 6, 4, 2} << false;
    QTest::newRow("visits") << 0 << QList{20, 20, 10, 10} << false;
    QTest::newRow("digit") << 0 << QList<int>(10, 9) << true;
    QTest::newRow("vowel") << 1 << QList<int>(11, 9) << true;
    QTest::newRow("cover") << 1 << QList{70, 90, 12, 1, 3, 6, 7} << true;
    QTest::newRow("class") << 0 << QList{30, 40, 25, 12, 6, 2, 1} << true;
  }

  void countsAndScoresAreNoClasses() {
    QFETCH(int, lowest);
    QFETCH(QList<int>, frequencies);
    QFETCH(bool, classes);
    QString text = QString("a,%1\n").arg(QTest::currentDataTag());
    for (int k = 0; k < frequencies.size(); ++k)
      text += QString("0.5,%1\n").arg(lowest + k).repeated(frequencies[k]);
    QCOMPARE(findOutcome(read(text.toUtf8()), {}).task == Task::Classification, classes);
  }

  void anotherTargetIsMadeFromTheSameCells() {
    const QString path = writeFile("once.csv", "a,b,c\n1,2,3\n4,5,6\n");
    const DataOrigin file = DataOrigin::file(path.toStdString());
    const DataSource first = readData({file});
    QVERIFY(QFile::remove(path));
    ImportReport report;
    QCOMPARE(
        contentOf(*readData({file, {}, {.target = "a"}}, report, Execution(), first).dataset()),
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
