
#include <QStringEncoder>

#include "tests/support/files.h"

namespace bochner::test {

class DelimitedTest : public QObject {
  Q_OBJECT

  /// Rows of `row` with %1 for the row's number, under `header`.
  static QByteArray table(const char* header, const QString& row, int rows) {
    QString text = QString(header) + '\n';
    for (int i = 1; i <= rows; ++i) text += row.arg(i) + (i % 2 == 0 ? ",a\n" : ",b\n");
    return text.toUtf8();
  }

 private slots:
  void savedFormsGiveTheCleanTable_data() {
    QTest::addColumn<QByteArray>("content");
    const auto add = [](const char* name, const QByteArray& content) {
      QTest::newRow(name) << content;
    };
    const QString clean = "x,y,label\n28.7,1.5,a\n-3,20,b\n4,0.25,a\n";
    add("clean", clean.toUtf8());
    add("German Excel", "\xEF\xBB\xBFx;y;label\r\n28,7;1,5;a\r\n-3;20;b\r\n4;0,25;a\r\n");
    add("old Mac, no last line end", clean.trimmed().replace('\n', '\r').toUtf8());
    add("UTF-16",
        QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom).encode(clean));
    add("title", "Results of 3 May, first run\n\n" + clean.toUtf8());
    add("padded title", "Results,,\n,,\n" + clean.toUtf8());
    add("comments", "# made: today\n# by: a script, of course\n" + clean.toUtf8() + "# end\n");
    add("sep line", "sep=,\n" + clean.toUtf8());
    add("group names", "Inputs,,Output\n" + clean.toUtf8());
    add("units", "x,y,label\nm,kg,\n28.7,1.5,a\n-3,20,b\n4,0.25,a\n");
    add("units with a dash", "x,y,label\n-,kg,-\n28.7,1.5,a\n-3,20,b\n4,0.25,a\n");
    add("total", clean.toUtf8() + "Total,21.75,\n");
    add("summaries", clean.toUtf8() + ",,\nMean,7.25,\nSD,11.1,\n");
    add("title block", "Lab 3,,\nDate:,2024-01-05,\nGroup,4,\n,,\n" + clean.toUtf8());
    add("empty rows", "\nx,y,label\n\n28.7,1.5,a\n,,\n-3,20,b\n  \n4,0.25,a\n,,\n\n");
    add("spaces after commas", QString(clean).replace(",", ", ").toUtf8());
    add("empty columns", ",x,,y,label,,\n,28.7,,1.5,a,,\n,-3,,20,b,,\n,4,,0.25,a,,\n");
    add("trailing separator in rows", "x,y,label\n28.7,1.5,a,\n-3,20,b,\n4,0.25,a,\n");
    add("tabs", QString(clean).replace(',', '\t').toUtf8());
    add("runs of spaces", "   x     y  label\n28.7   1.5 a\n  -3 \t 20  \"b\"\n   4  0.25  a \n");
    add("all quoted",
        "\"x\",\"y\",\"label\"\n\"28,7\",\"1,5\",\"a\"\n\"-3\",\"20\",\"b\"\n\"4\",\"0,25\","
        "\"a\"\n");
    add("other spellings", "x,y,label\n2.87e1,+1.50,a\n−3,20.,b\n4.0,.25,a\n");
    add("tabs and spaces", "x  y\tlabel\n28.7   1.5\ta\n-3   20\tb\n4 0.25\ta\n");
    add("notes below", clean.toUtf8() + "\nSource: a survey\n");
    add("footnotes under a rule", clean.toUtf8() + "__________\nSource: a survey\n");
    add("pandas index", ",x,y,label\n0,28.7,1.5,a\n1,-3,20,b\n2,4,0.25,a\n");
    add("R row names",
        "\"x\" \"y\" \"label\"\n\"1\" 28.7 1.5 \"a\"\n\"2\" -3 20 \"b\"\n\"3\" 4 0.25 \"a\"\n");
    add("id", "Student ID,x,y,label\n7041,28.7,1.5,a\n12,-3,20,b\n553,4,0.25,a\n");
  }

  void savedFormsGiveTheCleanTable() {
    QFETCH(QByteArray, content);
    QCOMPARE(contentOf(read(content)), "x: 28.7 -3 4 | y: 1.5 20 0.25 → label: [a] [b] [a]");
  }

  void aHeaderIsAWordAboveNumbers() {
    QCOMPARE(contentOf(read("1,u,a\n2,v,b\n")),
             "column 1: 1 2 | column 2: [u] [v] → column 3: [a] [b]");
    QCOMPARE(contentOf(read("2019,y\n1,2\n3,4\n")), "2019: 1 3 → y: 2 4");
    QCOMPARE(read("?,u,a\n2,v,b\n3,u,a\n").rows(), 3);
    QCOMPARE(read("colour,kind\nred,a\nblue,b\nred,b\n").target.name, "kind");
    QCOMPARE(read("red,a\nblue,b\nred,b\n").rows(), 3);
    QCOMPARE(read("1,2\n3,4\n5,6\n", {.header = true}).target.name, "2");
    QCOMPARE(read("u,v\nred,a\nblue,b\n", {.header = false}).rows(), 3);
    QCOMPARE(read("x,x,y\n1,2,3\n4,5,6\n").inputs.at(1).name, "x (column 2)");
  }

  void numbersThatCountTheColumnsAreAHeader() {
    QCOMPARE(contentOf(read("0,1,2\n0.5,1.5,1\n2.5,3.5,0\n")), "0: 0.5 2.5 | 1: 1.5 3.5 → 2: 1 0");
    QCOMPARE(read(",0,1,2\n0,5,7,1\n1,6,8,0\n").rows(), 2);
    QCOMPARE(read(table("2019,2020,class", "%1.5,7", 10)).target.name, "class");
    QCOMPARE(read("0,1,2\n5,3,1\n2,2,0\n").rows(), 3);
    VERIFY_CONTAINS(notesOf(read(table("3,9,rare", "%1.5,7", 10))), "took line 1 for data");
    VERIFY_CONTAINS(notesOf(read("red,a\nblue,b\nred,b\n")), "took line 1 for data");
  }

  void yearsNameColumns() {
    QCOMPARE(contentOf(read("country,2018,2019,2020\nA,1.5,2,3\nB,4,5,6\nA,7,8,9\n")),
             "country: [A] [B] [A] | 2018: 1.5 4 7 | 2019: 2 5 8 → 2020: 3 6 9");
  }

  void summariesAreLeftOutOnlyAtTheEnd() {
    QCOMPARE(read("x,z,y\n1,2,3.5\n4,5,6\n,,9.5\n").rows(), 2);
    QCOMPARE(read("x,z,y\n1,2,3.5\n,,9.5\n4,5,6\n").rows(), 3);
    QCOMPARE(read("kind,z,y\nmax,2,3.5\nmin,1,9.5\nmax,5,6\n").rows(), 3);
  }

  void aSummaryIsARowWhoseNumbersBearThatOut() {
    const QByteArray people = "name,z,y\nAnn,\"1,200\",3.5\nBo,900,6\nCy,300,1\n";
    for (const char* summary : {"Max,\"1,200\",6", "Total,\"2,400\",10.5", "Mean,800,3.5",
                                "Count,3,3", "Summe,\"2,400\",10.5", ",\"2,400\",10.5"})
      QCOMPARE(read(people + summary).rows(), 3);
    for (const char* person :
         {"Max,\"1,200\",2", "Min,400,1", "SD,700,5", "Mean,5,1", ",800,3.5", ",\"2,400\",6"})
      QCOMPARE(read(people + person).rows(), 4);
    QCOMPARE(read(people + "Max,100,2\nTotal,\"2,500\",12.5\n").rows(), 4);
  }

  void quotedFieldsKeepSeparatorsAndLineBreaks() {
    QCOMPARE(contentOf(read("\"size, cm\",kind\n1,\"a,b\"\n2,\"two\r\nlines\"\n3,\"say "
                            "\"\"hi\"\"\"\n4,5\" disk\n")),
             "size, cm: 1 2 3 4 → kind: [a,b] [two\nlines] [say \"hi\"] [5\" disk]");
    VERIFY_CONTAINS(refusalOf("x,y\n1,a\n2,b\n3,\"c\n4,d\n"),
                    "line 4: a quotation mark is never closed");
    VERIFY_CONTAINS(refusalOf("x,y\n1,a\n2,\"b\"c\n3,d\n"), "line 3: a quotation mark");
  }

  void anInchMarkMayStandBesideAQuotedField() {
    QCOMPARE(valuesOf(read("a,b,y\n5\" disk,\"u,v\",1\ntape,w,2\ntape,w,3\n").inputs.at(0)),
             "[5\" disk] [tape] [tape]");
  }

  void aByteOrderMarkSettlesWhichUtf16() {
    const QByteArray text = QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom)
                                .encode(u"x,y\n1,2\n3,4\n");
    QCOMPARE(contentOf(read(text, {.encoding = "UTF-16"})), "x: 1 3 → y: 2 4");
  }

  void missingCellsAreCountedAloud() {
    const Dataset data = read("x,c,y\n1,u,1\n,?,2\nNA,v,3\nNaN,u,4\n5,u,?\n6,v,\n7,v,5\n");
    QCOMPARE(contentOf(data), "x: 1 ? ? ? 7 | c: [u] ? [v] [u] [v] → y: 1 2 3 4 5");
    VERIFY_CONTAINS(notesOf(data), "4 missing values in “x”, “c”");
    VERIFY_CONTAINS(notesOf(data), "left out 2 rows without a target");
  }

  void faultsAreNamedByLineAndColumn_data() {
    QTest::addColumn<QByteArray>("content");
    QTest::addColumn<QString>("message");
    const auto add = [](const QByteArray& content, const char* message) {
      QTest::newRow(message) << content << message;
    };
    add("x,z,y\n1,2,3\n4,oops,6\n7,8,9\n", "line 3: “oops” in column “z”");
    add("x,z,y\n1,first,3\n4,5,6\n7,8,9\n1,2,3\n", "line 2: “first” in column “z”");
    add("x,y\n1,2.5\n2,oops\n3,4.5\n", "line 3: “oops” in column “y”");
    add("x,z,y\n1,2,3\n4,5\n7,8,9\n", "line 3: it ends before column “y”");
    add("1,2\n4,5,6\n7,8,9\n1,2,3\n", "line 1: it ends before");
    add("x,z,y\n1,2,3\n4,5,6\n7,8,9\n1,2,3,4\n5,6,7\n", "line 5: it goes on after column “y”");
    add(table("dose,y", "%1.5", 12) + QByteArray("trace,a\n").repeated(30),
        "line 14: “trace” in column “dose”");
    add("x,y\n1,2\n-inf,3\n-inf,4\n", "line 3: “-inf” in column “x” is not a finite number");
    add("x,y\n1,2\ninf,3\n", "line 3: “inf” in column “x” is not a finite number");
    add("x,y\n1,2\n1e999,3\n", "line 3: “1e999” in column “x” is not a finite number");
    add("x,y\n1,2\n3,4\nx,y\n5,6\n", "line 4: “x” in column “x”");
    add(table("cost,y", "$%1.50", 9) + "€3.50,a\n", "line 11: “€3.50” in column “cost”");
    add("x\ty\n1,234\t1\n2,500\t2\n", "line 2: “1,234” in column “x” could be read in two ways");

    add("x;y\n1.5;1\n2,5;2\n", "“2,5” in column “x” could be read in two ways");
    add("x\n1\n2\n", "only one column");
    add("x,y\n", "no rows of data");
    add("", "has no rows");
    add("x,y\n1,\n2,\n", "no values in its target column “y”");
    add("x,y\n1,a\n2,caf\xE9\n", "line 3: it has bytes that are not UTF-8 text");
    add("x,y\n1,a\n2,caf\xC3", "not UTF-8 text. If this is a text file, choose its encoding");
    add(QByteArray("x\0,\0y\0\n\0", 8), "line 1: it has a NUL character");
  }

  void faultsAreNamedByLineAndColumn() {
    QFETCH(QByteArray, content);
    QFETCH(QString, message);
    VERIFY_CONTAINS(refusalOf(content), message);
  }

  void otherColumnsShowWhichMarkGroupsThousands() {
    QCOMPARE(valuesOf(read("x;z;y\n1,5;2.000;1\n2,5;3.500;2\n").inputs.at(1)), "2000 3500");
  }

  void optionsMendWhatIsAmbiguous() {
    const QByteArray grouped = "x\ty\n1,234\t1\n2,500\t2\n";
    QCOMPARE(valuesOf(read(grouped, {.decimalMark = DecimalMark::Point}).inputs[0]), "1234 2500");
    QCOMPARE(valuesOf(read(grouped, {.decimalMark = DecimalMark::Comma}).inputs[0]), "1.234 2.5");
    QCOMPARE(
        valuesOf(read("x;y\n1.234,5;1\n2.000;2\n", {.decimalMark = DecimalMark::Comma}).inputs[0]),
        "1234.5 2000");
    QCOMPARE(valuesOf(read("x,y\n1,\x80\n2,caf\xE9\n", {.encoding = "windows-1252"}).target),
             "[€] [café]");
    QCOMPARE(contentOf(read("x:y\n1:2\n3:4\n", {.separator = ':'})), "x: 1 3 → y: 2 4");

    const QByteArray doors = "doors,z,y\n2,1,a\n4,2,b\n5more,3,a\n2,4,b\n";
    QCOMPARE(valuesOf(read(doors, {.roles = {{"doors", ColumnRole::Category}}}).inputs[0]),
             "[2] [4] [5more] [2]");
    QCOMPARE(contentOf(read(doors, {.target = "2", .roles = {{"1", ColumnRole::Ignored}}})),
             "y: [a] [b] [a] [b] → z: 1 2 3 4");
    QCOMPARE(valuesOf(read(doors, {.target = "doors", .targetIsClass = true}).target),
             "[2] [4] [5more] [2]");
    QVERIFY(!read("x\n1\n2\n", {.noTarget = true}).hasTarget());
    VERIFY_CONTAINS(messageOf<SettingsError>([&] { read(doors, {.target = "door"}); }),
                    "no column “door”");
    VERIFY_CONTAINS(messageOf<SettingsError>([&] { read(doors, {.encoding = "klingon"}); }),
                    "encoding is");
  }

  void columnsThatAreNoInputsAreLeftOutAloud() {
    const Dataset data = read(table("comment,x,y", "note %1,0.%1", 99));
    QCOMPARE(data.inputs.size(), 1U);
    VERIFY_CONTAINS(notesOf(data), "(text that differs in every row): “comment”");
    const QByteArray towns = table("town,x,y", "t%1,0.%1", 201);
    VERIFY_CONTAINS(notesOf(read(towns + towns.mid(9))), "(text that hardly recurs): “town”");
    VERIFY_CONTAINS(notesOf(read(table("when,x,y", "%1/4/2021,0.%1", 12))),
                    "could have the day or the month first");

    const QByteArray counted = table("", "%1,0.%1", 12);
    VERIFY_CONTAINS(notesOf(read(counted)), "(row numbers): “column 1”");
    QCOMPARE(read(counted, {.roles = {{"1", ColumnRole::Number}}}).inputs.size(), 2U);
  }

  void datesBecomeYears() {
    const Dataset data =
        read("t,y\n1970-01-01,1\n2000/01/01,2\n1970-01-01T12:00:00+12:00,3\n1970-07,4\n");
    const Numbers& years = data.inputs.at(0).values;
    QCOMPARE(years[0], 1970.0);
    VERIFY_NEAR(years[1], 2000.0, 1.0 / 365);
    QCOMPARE(years[2], 1970.0);
    VERIFY_NEAR(years[3], 1970 + 181 / 365.2425, 1e-9);
    VERIFY_CONTAINS(notesOf(data), "read “t” as dates");
  }

  void labelsStayAsTheyWereRead() {
    QCOMPARE(read("x,y\n1,+1\n2,-1\n3,1.0\n").targetSpellings,
             (std::map<double, std::string>{{-1, "-1"}, {1, "+1"}}));
    QCOMPARE(valuesOf(read("x,y\n1,=1+1\n2,<b>x\n").target), "[=1+1] [<b>x]");
    QCOMPARE(valuesOf(read("x,y\n1,TRUE\n2,true\n3,caf\u00e9\n4,cafe\u0301\n").target),
             "[TRUE] [TRUE] [café] [café]");
    VERIFY_CONTAINS(notesOf(read("x,y\n1,1.1\n2,1.10\n3,a\n4,b\n5,a\n")),
                    "“1.1” and “1.10” in “y” are spelled differently");
  }

  void aGermanLocaleChangesNothing() {
    const auto restore = qScopeGuard([] { QLocale::setDefault(QLocale::c()); });
    QLocale::setDefault(QLocale::German);
    QCOMPARE(contentOf(read("x,y\n9.8e-2,1\n1234.5,2\n")), "x: 0.098 1234.5 → y: 1 2");
  }
};

BOCHNER_SUITE(DelimitedTest)

}  // namespace bochner::test

#include "delimited_test.moc"
