#include "tests/support/files.h"
#include "tests/support/workbooks.h"

namespace bochner::test {

class WorkbookTest : public QObject {
  Q_OBJECT

  using Rows = QList<QStringList>;

  /// A cell that starts with "<" is XML, and any other is a number or a text.
  static std::string xlsxSheet(const Rows& rows, const QString& after = {}) {
    QString xml = "<worksheet><sheetData>";
    for (const QStringList& row : rows) {
      xml += "<row>";
      for (const QString& cell : row) {
        xml += cell.startsWith('<') ? cell
               : cell.isEmpty()     ? "<c/>"
               : cell[0].isDigit()  ? "<c><v>" + cell + "</v></c>"
                                    : "<c t=\"inlineStr\"><is><t>" + cell + "</t></is></c>";
      }
      xml += "</row>";
    }
    return (xml + "</sheetData>" + after + "</worksheet>").toStdString();
  }

  static QByteArray xlsx(const Rows& rows, const QString& after = {},
                         const std::string& properties = "") {
    return QByteArray::fromStdString(xlsxWith({{"Data", xlsxSheet(rows, after)}}, properties));
  }

  static ZipEntries partsOf(const QByteArray& book) {
    return unpackZip(inMemory(book), "workbook", Execution());
  }

  static QByteArray packed(const ZipEntries& parts) {
    return QByteArray::fromStdString(packZip(parts, false));
  }

  static QString styled(int style, const QString& value) {
    return QString("<c s=\"%1\"><v>%2</v></c>").arg(style).arg(value);
  }

  static QByteArray ods(const QString& rows) {
    return QByteArray::fromStdString(
        odsWith(("<office:document-content><table:table table:name=\"Data\">" + rows +
                 "</table:table></office:document-content>")
                    .toStdString()));
  }

  static QString odsRow(const QStringList& cells, int repeats = 1) {
    QString xml = QString("<table:table-row table:number-rows-repeated=\"%1\">").arg(repeats);
    for (const QString& cell : cells) {
      xml += cell.contains('=')
                 ? "<table:table-cell " + cell + "/>"
                 : "<table:table-cell><text:p>" + cell + "</text:p></table:table-cell>";
    }
    return xml + "</table:table-row>";
  }

 private slots:
  void xlsxCellsAreTheirStoredValues() {
    const QByteArray book =
        xlsx({{"when", "share", "size", "kind", "y"},
              {styled(1, "45322"), styled(2, "0.07"), styled(5, "3"), R"(<c t="s"><v>0</v></c>)",
               "<c><f>1+1</f><v>2</v></c>"},
              {styled(3, "36526.5"), styled(2, "1.255"), R"(<c t="e"><v>#DIV/0!</v></c>)",
               R"(<c t="s"><v>1</v></c>)", "3.5"},
              {styled(1, "59"), styled(2, "0"), "4", "shared", "4"}});
    QCOMPARE(contentOf(read(book)),
             contentOf(read("when,share,size,kind,y\n2024-01-31,0.07,3,shared,2\n"
                            "2000-01-01 12:00,1.255,,two runs,3.5\n1900-02-28,0,4,shared,4\n")));
  }

  void datesMayCountFrom1904() {
    const Rows rows{{"when", "y"}, {styled(1, "0"), "1"}, {styled(1, "43860"), "2"}};
    QCOMPARE(contentOf(read(xlsx(rows, {}, R"(date1904="1")"))),
             contentOf(read("when,y\n1904-01-01,1\n2024-01-31,2\n")));
  }

  void titlesNotesAndMergedCellsSurroundTheTable() {
    const Rows rows{{"Yields of 2024"},
                    {},
                    {"farm", "Inputs", "", "yield"},
                    {"", "rain", "sun", ""},
                    {"north", "1", "2", "3"},
                    {"", "4", "5", "6"},
                    {"south", "7", "8", "9"},
                    {},
                    {"Source: the farms' books"}};
    QString merges;
    for (const char* range : {"A1:D1", "A3:A4", "B3:C3", "D3:D4", "A5:A6"})
      merges += QString("<mergeCell ref=\"%1\"/>").arg(range);
    QCOMPARE(contentOf(read(xlsx(rows, merges))),
             "farm: [north] [north] [south] | rain: 1 4 7 | sun: 2 5 8 → yield: 3 6 9");
  }

  void theFirstVisibleSheetWithATableIsReadUnlessOneIsChosen() {
    const auto table = [](const char* target) {
      return xlsxSheet({{"x", target}, {"1", "2"}, {"3", "4"}});
    };
    const QByteArray book =
        QByteArray::fromStdString(xlsxWith({{"Cover", xlsxSheet({{"About these figures"}})},
                                            {"Old", table("old"), true},
                                            {"New", table("new")},
                                            {"Last", table("last")}}));
    QCOMPARE(read(book).target.name, "new");
    VERIFY_CONTAINS(notesOf(read(book)), "read the sheet “New”");
    QCOMPARE(read(book, {.sheet = "Old"}).target.name, "old");
    QCOMPARE(read(book, {.sheet = "4"}).target.name, "last");
    VERIFY_CONTAINS(messageOf<SettingsError>([&] { read(book, {.sheet = "Next"}); }),
                    "has no sheet “Next”");
  }

  void odsCellsAreTheirStoredValues() {
    const auto number = [](const char* type, const char* value) {
      return QString(R"(office:value-type="%1" office:value="%2")").arg(type, value);
    };
    const auto date = [](const char* day) {
      return QString(R"(office:value-type="date" office:date-value="%1")").arg(day);
    };
    const QString twice = R"( table:number-columns-repeated="2")";
    const QString padding = R"(table:number-columns-repeated="16000")";
    const QByteArray book = ods(
        odsRow({"when", "share", "cost", "y", padding}) +
        odsRow(
            {date("2024-01-31"), number("percentage", "0.07"), number("currency", "2.5") + twice},
            2) +
        odsRow({date("2020-05-06"), number("percentage", "0.5"),
                number("float", "0") + R"( calcext:value-type="error")", number("float", "9")}) +
        odsRow({padding}, 1'000'000));
    QCOMPARE(contentOf(read(book)),
             contentOf(read("when,share,cost,y\n2024-01-31,0.07,2.5,2.5\n2024-01-31,0.07,2.5,2."
                            "5\n2020-05-06,0.5,,9\n")));
  }

  void aFormatSaysWhatKindANumberIsAndNeverRoundsIt_data() {
    QTest::addColumn<QString>("days");
    QTest::addColumn<QString>("text");
    const auto add = [](const char* format, const char* days, const char* text) {
      QTest::newRow(format) << days << text;
    };
    add("mm:ss.00", "0.00011087962962962964", "0:00:09.58");
    add("[h]:mm", "-0.14583333333333334", "-3:30:00");
    add("[hh]:mm:ss", "12000", "288000:00:00");
    add("46", "375", "9000:00:00");
    add("h:mm", "45000.5", "2023-03-15 12:00:00");
    add("14", "-3000", "1891-10-13");
    add("81", "45000", "2023-03-15");
    add("yyyy", "45000.000002893519", "2023-03-15 00:00:00.25");
    add("0%", "0.125", "0.125");
  }

  void aFormatSaysWhatKindANumberIsAndNeverRoundsIt() {
    QFETCH(QString, days);
    QFETCH(QString, text);
    const QString format = QTest::currentDataTag();
    ZipEntries parts = partsOf(xlsx({{"c", "y"}, {styled(0, days), styled(1, "1")}}));
    parts["xl/styles.xml"] =
        QString(
            R"(<s><numFmt numFmtId="164" formatCode="%1"/><cellXfs><xf numFmtId="%2"/></cellXfs></s>)")
            .arg(format, format.toInt() > 0 ? format : "164")
            .toStdString();
    const Column column = read(packed(parts)).inputs.at(0);
    QCOMPARE(toQt(column.textAt(0)), text);
    VERIFY_NEAR(column.values[0], read("c,y\n" + text.toUtf8() + ",1\n").inputs[0].values[0],
                1e-12);
  }

  void xlsxIsReadAsItsStandardAllows() {
    const std::string sheet =
        R"(<worksheet><row r="1"><c r="a1" t="inlineStr"><is><t>a_x0020_b_x005F_x0020_</t></is></c>)"
        R"(<c r="b1" t="str"><v>y</v></c></row><row r="3"><c r="A3"><v>3</v></c></row>)"
        R"(<row r="2"><c t="inlineStr"><v>1</v><is><t>1</t></is></c><c s="2"><v>2</v></c></row>)"
        R"(<row r="3"><c r="B3"><v>4</v></c></row></worksheet>)";
    const QByteArray book =
        packed({{"_rels/.rels", R"(<a><R Type="r/officeDocument" Target="/Book/Main.xml"/></a>)"},
                {"book/main.xml", R"(<a><sheet name="S" r:id="1"/></a>)"},
                {"book/_rels/main.xml.rels",
                 R"(<a><R Id="1" Type="r/worksheet" Target="./../book/My%20Sheet.xml"/></a>)"},
                {"BOOK/my sheet.XML", sheet}});
    QCOMPARE(contentOf(read(book)), "a b_x0020_: 1 3 → y: 2 4");
  }

  void odsIsReadAsItsStandardAllows() {
    const QString ruby =
        "<text:ruby><text:ruby-base>東京</text:ruby-base><text:ruby-text>とうきょう</"
        "text:ruby-text>"
        "</text:ruby>";
    const auto shownAs = [](const char* value, const char* shown) {
      return QString(
                 R"(<t:table-cell o:value-type="float" o:value="%1"><x:p>%2</x:p></t:table-cell>)")
          .arg(value, shown);
    };
    const auto row = [](const QString& cells) {
      return "<t:table-row>" + cells + "</t:table-row>";
    };
    const QString word = R"(<t:table-cell o:value-type="string" o:string-value="a"/>)";
    const QByteArray book =
        ods(odsRow({"k", "x", "y"}) + row(word + shownAs("0.11", "0.1") + shownAs("0", "0")) +
            row("<t:table-cell><x:p>" + ruby + "</x:p></t:table-cell>" + shownAs("0", "#DIV/0!") +
                shownAs("0", "###")) +
            row(word + shownAs("0", "#NV") + shownAs("2", "2")));
    QCOMPARE(contentOf(read(book)), "k: [a] [東京] [a] | x: 0.11 ? ? → y: 0 0 2");
    QCOMPARE(read(book).inputs[1].textAt(1), "#DIV/0!");
    const QByteArray truths =
        ods(odsRow({"k", "y"}) + row(shownAs("1", "TRUE") + shownAs("1", "1")) +
            row(shownAs("0", "FALSE") + shownAs("2", "2")));
    QCOMPARE(contentOf(read(truths)), "k: [TRUE] [FALSE] → y: 1 2");
  }

  void hiddenColumnsAreLeftOutAndHiddenRowsAreCounted() {
    std::string sheet = xlsxSheet({{"x", "z", "helper"}, {"1", "2", "3"}, {"4", "5", "7"}});
    sheet.replace(sheet.rfind("<row>"), 5, R"(<row hidden="1">)");
    sheet.insert(sheet.find("<sheetData>"), R"(<cols><col min="3" max="3" hidden="true"/></cols>)");
    const QString columns = R"(<table:table-column table:number-columns-repeated="2"/>)"
                            R"(<table:table-column table:visibility="collapse"/>)";
    for (const QByteArray& book :
         {QByteArray::fromStdString(xlsxWith({{"Data", sheet}})),
          ods(columns + odsRow({"x", "z", "helper"}) + odsRow({"1", "2", "3"}) +
              odsRow({"4", "5", "7"}).insert(16, R"( table:visibility="filter")"))}) {
      QCOMPARE(contentOf(read(book)), "x: 1 4 → z: 2 5");
      VERIFY_CONTAINS(notesOf(read(book)), "(hidden in the sheet): “helper”");
      VERIFY_CONTAINS(notesOf(read(book)), "read 1 row that the sheet hides");
      QCOMPARE(read(book, {.target = "helper"}).inputs.size(), 2U);
    }
  }

  void datesThatASpreadsheetHalfConvertedAreRefused() {
    const auto withText = [](const char* day) {
      const QString text = R"(<c t="str"><v>13/01/2022</v></c>)";
      return xlsx({{"day", "x", "y"}, {styled(1, day), "1", "2"}, {text, "3", "4"}});
    };
    VERIFY_CONTAINS(refusalOf(withText("44593")), "mixes dates, such as “2022-02-01”, with text");
    QCOMPARE(read(withText("44575")).inputs.size(), 2U);
  }

  void whatCannotBeReadSaysWhy() {
    VERIFY_CONTAINS(refusalOf(QByteArray::fromStdString(
                        odsWith("?", "<manifest><encryption-data/></manifest>"))),
                    "save it without a password");
    VERIFY_CONTAINS(refusalOf(xlsx({})), "no sheet with cells");
    VERIFY_CONTAINS(refusalOf(xlsx({{R"(<c t="s"><v>7</v></c>)"}})), "a cell's text is missing");
    VERIFY_CONTAINS(refusalOf(xlsx({{R"(<c r="ZZZZZ1"><v>7</v></c>)"}})), "out of place");
    VERIFY_CONTAINS(
        refusalOf(QByteArray::fromStdString(xlsxWith({{"Data", "<worksheet><sheetData><row"}}))),
        "damaged");
    VERIFY_CONTAINS(refusalOf(ods(odsRow({"a", "b"}, 2'000'000'000))), "out of place");
    VERIFY_CONTAINS(
        notesOf(read(xlsx({{"x", "y"}, {"<c><f>B2</f></c>", "1"}, {"2", "3"}, {"4", "5"}}))),
        "1 formula has no stored value");
  }
};

BOCHNER_SUITE(WorkbookTest)

}  // namespace bochner::test

#include "workbook_test.moc"
