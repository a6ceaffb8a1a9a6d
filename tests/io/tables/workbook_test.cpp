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
  void xlsxCellsAreWhatTheSheetShows() {
    const QByteArray book =
        xlsx({{"when", "share", "size", "kind", "y"},
              {styled(1, "45322"), styled(2, "0.07"), styled(5, "3"), R"(<c t="s"><v>0</v></c>)",
               "<c><f>1+1</f><v>2</v></c>"},
              {styled(3, "36526.5"), styled(2, "1.255"), R"(<c t="e"><v>#DIV/0!</v></c>)",
               R"(<c t="s"><v>1</v></c>)", "3.5"},
              {styled(1, "59"), styled(2, "0"), "4", "shared", "4"}});
    QCOMPARE(contentOf(read(book)),
             contentOf(read("when,share,size,kind,y\n2024-01-31,7,3,shared,2\n"
                            "2000-01-01 12:00,125.5,,two runs,3.5\n1900-02-28,0,4,shared,4\n")));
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

  void odsCellsAreWhatTheSheetShows() {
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
    QCOMPARE(
        contentOf(read(book)),
        contentOf(read(
            "when,share,cost,y\n2024-01-31,7,2.5,2.5\n2024-01-31,7,2.5,2.5\n2020-05-06,50,,9\n")));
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
