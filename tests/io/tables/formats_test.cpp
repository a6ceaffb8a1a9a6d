#include "core/base/random.h"
#include "core/data/prepared_data.h"
#include "core/io/tables/bundled_data.h"
#include "core/io/tables/table_file.h"
#include "tests/support/data.h"
#include "tests/support/files.h"
#include "ui/widgets/widgets.h"

namespace bochner::test {

class FormatsTest : public QObject {
  Q_OBJECT

  static DataSource readPair(const QByteArray& train, const QByteArray& test) {
    return readData({inMemory(train, "train"), inMemory(test, "test")});
  }

  /// Numbers of every size and sign, a third of them 0; the last column is the target.
  static Matrix randomTable(std::uint32_t seed) {
    RandomStream random(Purpose::Probe, seed);
    Matrix table = Matrix::NullaryExpr(2 + random.below(30), 2 + random.below(6), [&] {
      const double value = std::sinh(60 * random.uniform() - 30) * std::pow(10, -random.below(12));
      return random.below(3) == 0 ? 0 : random.below(2) == 0 ? std::round(value) + 0.0 : value;
    });
    table.row(0).array() +=
        0.0625;  // So that every column occurs in sparse forms, and shows its decimal mark.
    return table;
  }

  /// A line per row, of `field(column, text)` joined by `separator`; empty fields are dropped.
  static QString written(const Matrix& table, const QString& separator,
                         const std::function<QString(Index, const QString&)>& field,
                         const QString& line = "%1\n") {
    QString text;
    for (const auto row : table.rowwise()) {
      QStringList fields;
      for (Index j = 0; j < row.size(); ++j) fields << field(j, QString::number(row(j), 'g', 17));
      fields.removeAll("");
      text += line.arg(fields.join(separator));
    }
    return text;
  }

  static QString expected(const Matrix& table) {
    return contentOf(*sourceOf(table.leftCols(table.cols() - 1), table.rightCols(1)).dataset(),
                     false);
  }

 private slots:
  void randomTablesSurviveDelimitedText() {
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
      const Matrix table = randomTable(seed);
      RandomStream random(Purpose::Probe, seed, 2);
      const QString separator = QStringList{",", ", ", ";", "\t", "|", " ", "   "}[random.below(7)];
      const bool quoted = random.below(4) == 0;
      const bool comma = random.below(2) == 0 && (quoted || !separator.contains(','));
      QString text = written(table, separator, [&](Index, QString value) {
        if (comma) value.replace('.', ',');
        return quoted ? '"' + value + '"' : value;
      });
      if (random.below(2) == 0) {
        text.prepend(written(table.topRows(1), separator,
                             [](Index j, const QString&) { return QString("v%1").arg(j); }));
      }
      text.replace("\n", QStringList{"\n", "\r\n", "\r"}[random.below(3)]);
      QCOMPARE(contentOf(read(text.toUtf8()), false), expected(table));
    }
  }

  void randomTablesSurviveLibsvmAndArff() {
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
      const Matrix table = randomTable(seed);
      Matrix labelFirst(table.rows(), table.cols());
      labelFirst << table.rightCols(1), table.leftCols(table.cols() - 1);
      const QString libsvm = written(labelFirst, " ", [&](Index j, const QString& value) {
        return j == 0 ? value : value == "0" ? "" : QString("%1:%2").arg(j - seed % 2).arg(value);
      });
      QString header = "@relation r\n";
      for (Index j = 0; j < table.cols(); ++j) header += QString("@attribute v%1 numeric\n").arg(j);
      header += "@data\n";
      const QString dense = written(table, ",", [](Index, const QString& value) { return value; });
      const QString sparse = written(
          table, ", ",
          [](Index j, const QString& value) {
            return value == "0" ? "" : QString("%1 %2").arg(j).arg(value);
          },
          "{%1}\n");
      for (const QString& text : {libsvm, header + dense, header + sparse}) {
        QCOMPARE(contentOf(read(text.toUtf8()), false), expected(table));
      }
    }
  }

  void charactersAndLineEndsSurviveChunkBoundaries() {
    for (int shift = 0; shift < 10; ++shift) {
      const QByteArray rows = QByteArray("1,€😀\r\n").repeated(30'000);
      const QByteArray text = "x" + QByteArray(shift, '_') + ",y\r\n" + rows + "2,b\r\n3,4,5\r\n";
      VERIFY_CONTAINS(refusalOf(text), "line 30,003:");
      QCOMPARE(read(text.chopped(7)).target.categories, (std::vector<std::string>{"€😀", "b"}));
    }
  }

  void libsvmColumnsLineUp() {
    QCOMPARE(contentOf(read("# note\n+1 0:5 2:1.5 # why\n\n-1 qid:3 1:7\n-1\n")),
             "0: 5 0 0 | 1: 0 7 0 | 2: 1.5 0 0 → label: 1 -1 -1");
    const DataSource pair = readPair("1 0:1 3:2\n2 1:3\n", "1 2:9 1:8\n");
    QCOMPARE(contentOf(*pair.testDataset), "0: 0 | 1: 8 | 2: 9 | 3: 0 → label: 1");
    VERIFY_CONTAINS(notesOf(*readPair("1 1:1\n2 1:3\n", "1 1:8 4:1\n").testDataset),
                    "3 columns that the training file lacks");
  }

  void libsvmFaultsHaveALineAndACause() {
    VERIFY_CONTAINS(refusalOf("1 1:2\n1 4:.\n"), "line 2: the value of “4:.”");
    VERIFY_CONTAINS(refusalOf("1 2:1 3:1 2:5\n"), "line 1: index 2 is repeated");
    VERIFY_CONTAINS(refusalOf("1 1:2\n1 2000000000:1\n"),
                    "line 2: the index of “2000000000:1” is over the limit");
    VERIFY_CONTAINS(refusalOf("1 1:2\n1 -3:1\n"), "not of the form index:value");
    VERIFY_CONTAINS(refusalOf("1 1:2\n3:1\n"), "the label “3:1”");
  }

  void unusedHighIndicesGetNoColumnsUnlessTheyWereSaved() {
    const DataOrigin origin = DataOrigin::memory("high", "0 1:1 200000:4\n1 7:2 200000:5\n");
    const auto table = readTable(origin, {}, nullptr, Execution());
    QCOMPARE(table->width(), 4);
    QCOMPARE(table->nameOf(3), "200000");
    QCOMPARE(table->columns[3].numbers()[1], 5.0);
    ImportReport saved = table->layout;
    QCOMPARE(readTableAs(origin, {}, saved, Execution())->width(), 4);
    saved.columns.resize(200'001);
    QCOMPARE(readTableAs(origin, {}, saved, Execution())->width(), 200'001);
  }

  void arffIsReadInAllItsForms() {
    const QByteArray header =
        "% note\n@RELATION 'a b'\n\n@Attribute 'sepal length' REAL\n@attribute kind{'a,b', NA, 3}\n"
        "@ATTRIBUTE\t\"the class\"\t{ \"class B\", \"class A\", 'it\\'s', unused }\n@Data\n";
    QCOMPARE(
        contentOf(read(
            header +
            "1.5, 'a,b', 'it\\'s' % why\n?,NA,\"class B\"\n{1 3, 2 \"class A\"}\n{0 2}\n3,?,?\n")),
        "sepal length: 1.5 ? 0 2 | kind: [a,b] [NA] [3] [a,b] → the class: [it's] [class B] [class "
        "A] [class B]");
    VERIFY_CONTAINS(refusalOf(header + "1,other,unused\n"),
                    "line 8: “other” is not among the values declared for “kind”");
    VERIFY_CONTAINS(refusalOf(header + "one,3,unused\n"), "“one” is in the numeric column");
    VERIFY_CONTAINS(refusalOf(header + "1,3\n"), "2 values for 3 attributes");
    VERIFY_CONTAINS(refusalOf(header + "{7 1}\n"), "“7” is not an index from 0 to 2");
    VERIFY_CONTAINS(refusalOf("@relation r\n@attribute b relational\n"), "“relational”");
  }

  void aTestFileLinesUpWithTheTrainingFile() {
    const QByteArray train = "x,c,y\n1,u,no\n2,v,yes\n";
    QCOMPARE(contentOf(*readPair(train, "y;extra;c;x\nyes;9;7;3,5\n").testDataset),
             "x: 3.5 | c: [7] → y: [yes]");
    QCOMPARE(contentOf(*readPair(train, "|a title\n3, v, yes.\n4, u, no.\n").testDataset, false),
             "3 4 | [v] [u] → [yes.] [no.]");
    const auto refusal = [&](const QByteArray& test) {
      return messageOf<DataError>([&] { readPair(train, test); });
    };
    VERIFY_CONTAINS(refusal("x,y\n1,no\n"), "test lacks the column “c”");
    VERIFY_CONTAINS(refusal("x,c\n1,u\n"), "test lacks the target “y”");
    VERIFY_CONTAINS(refusal("1,no\n2,no\n"), "has 2 columns, but the training file has 3");
    const Import noTarget{inMemory("1,2,3\n4,5,6\n"), inMemory("1,2\n3,4\n"), {.noTarget = true}};
    VERIFY_CONTAINS(messageOf<DataError>([&] { readData(noTarget); }), "the training file has 3");
    VERIFY_CONTAINS(refusal("1 1:2 2:5\n"), "is in LIBSVM's format");
  }

  void aTestFileIsReadAsTheTrainingFileWas() {
    const auto refusal = [](const QByteArray& train, const QByteArray& test) {
      return messageOf<DataError>([&] { readPair(train, test); });
    };
    QCOMPARE(readPair("x;y\n1,5;1\n2,5;2\n", "x;y\n1.500;1\n").testDataset->inputs[0].values[0],
             1500.0);
    VERIFY_CONTAINS(refusal("t,y\n2020-01-01,1\n2021-01-01,2\n", "t,y\n43831,1\n"),
                    "“t” holds dates in only one");
    const QByteArray words = "colour,kind\nred,a\nblue,b\nred,b\n";
    QCOMPARE(readPair(words, "red,a\nblue,b\n").testDataset->rows(), 2);
    QCOMPARE(readPair(words, "colour,kind\nblue,b\n").testDataset->rows(), 1);
  }

  void encodingIsFittedOnTrainingRowsOnly() {
    const DataSource pair =
        readPair("x,c,y\n1,v,1\n2,u,2\n9,?,3\n?,v,4\n", "x,c,y\n?,new,1\n500,u,2\n500,,3\n");
    const PreparedData data =
        prepare(*pair.dataset(), pair.testDataset.get(),
                {.task = Task::Regression, .scaling = &kMinMaxScaling}, Execution());
    const Encoder& encoder = data.schema->encoder;
    QCOMPARE(encoder.inputs().at(1).name, "c = u");
    const Matrix expected{{0.125, 0, 0, 0}, {62.375, 1, 0, 0}, {62.375, 0, 0, 1}};
    QCOMPARE(encoder.encode(*pair.testDataset, std::vector<Index>{0, 1, 2}, Execution()), expected);
    VERIFY_CONTAINS(toQt(data.notes.back().text()), "encoded as zeros 1 value in “c”");
  }

  void bundledSetsHaveTheirPublishedSizes() {
    const std::map<std::string_view, std::pair<Index, Index>> sizes{
        {"iris", {150, 4}},     {"breast-cancer", {569, 30}}, {"co2", {2225, 1}},
        {"digits", {1797, 64}}, {"camera", {6400, 2}},        {"haystack", {400, 12}}};
    QCOMPARE(bundledData().size(), sizes.size());
    for (const BundledData& bundled : bundledData()) {
      const auto data = readData(bundled.import()).dataset();
      QCOMPARE(std::pair(data->rows(), std::ssize(data->inputs)), sizes.at(bundled.id));
    }
  }

  void arffIsReadAsWekaReadsIt() {
    const QByteArray header =
        "@relation r\n@attribute t date \"dd/MM/yyyy\"\n@attribute s string\n"
        "@attribute y numeric\n@data\n";
    const Dataset clean = read("t,s,y\n2020-02-01,u,1\n2021-04-03,v,2\n2022-06-05,u,3\n");
    for (const char* rows : {"01/02/2020,u,1\n03/04/2021,v,2\n05/06/2022,u,3\n",
                             "01/02/2020\tu\t1\n03/04/2021  v 2\n05/06/2022,u,3,\n"})
      QCOMPARE(contentOf(read(header + rows)), contentOf(clean));
  }

  void severalLabelsInLibsvmAreNamed() {
    VERIFY_CONTAINS(refusalOf("1,3 1:2 2:5\n2 1:3\n2,3 2:1\n"), "several labels");
  }

  void orangeDeclaresItsTargetAndMetaColumns() {
    QCOMPARE(contentOf(read("kind\tname\tx\tz\nd\tstring\tc\td\nclass\tmeta\t\t\n"
                            "a\tAda\t1.5\t1\nb\tBo\t2.5\t2\na\tBo\t4\t1\n")),
             "x: 1.5 2.5 4 | z: [1] [2] [1] → kind: [a] [b] [a]");
  }
};

BOCHNER_SUITE(FormatsTest)

}  // namespace bochner::test

#include "formats_test.moc"
