#include <QDir>
#include <QJsonDocument>

#include "core/io/migration/earlier_files.h"
#include "core/io/models/prediction.h"
#include "core/io/reports/run_json.h"
#include "core/io/tables/report_json.h"
#include "core/io/workspaces/lesson_file.h"
#include "core/io/workspaces/workspace_file.h"
#include "tests/support/files.h"

namespace bochner::test {

/// The files in saved/with-data were written by the programs that their names give, and
/// expected.json has what those programs then found.
class SavedReadingTest : public QObject {
  Q_OBJECT

  static std::string pathOf(const QString& name) {
    return FIXTURES "saved/with-data/" + name.toStdString();
  }

  static QJsonDocument jsonIn(const QString& name) {
    QFile file(toQt(pathOf(name)));
    return QJsonDocument::fromJson(file.open(QIODevice::ReadOnly) ? file.readAll() : "");
  }

  static QJsonValue expectedOf(const QString& name) { return jsonIn("expected.json")[name]; }

  static void compareData(const Fits& fits, const QJsonValue& expected) {
    QCOMPARE(toQt(fits.data->outcome().name), expected["target"].toString());
    QCOMPARE(toQt(idOf(fits.data->outcome().task)), expected["task"].toString());
    QCOMPARE(fits.data->train.rows(), expected["train_rows"].toInt());
    QCOMPARE(fits.data->train.inputs.cols(), expected["inputs"].toInt());
  }

  static Document savedAgain(const Document& document) {
    const DataOrigin saved = DataOrigin::memory("w", packWorkspace({document}, "w.bochner"));
    return unpackWorkspace({saved, kWorkspaceBundle, Execution()}, ".", {}, Execution())
        .contents.document;
  }

  static void addFiles(const QStringList& patterns, qsizetype count) {
    QTest::addColumn<QString>("name");
    const QStringList names = QDir(toQt(pathOf(""))).entryList(patterns);
    QCOMPARE(names.size(), count);
    for (const QString& name : names) QTest::newRow(qPrintable(name)) << name;
  }

 private slots:
  void dataGivesTheNumbersThatItGave_data() { addFiles({"*.bochner", "*.bochner-lesson"}, 9); }

  void dataGivesTheNumbersThatItGave() {
    QFETCH(QString, name);
    const QJsonValue expected = expectedOf(name);
    const Document opened =
        name.endsWith("lesson")
            ? readLesson(DataOrigin::file(pathOf(name))).steps[0].before.document
            : readWorkspace(pathOf(name)).contents.document;
    for (const Document& document : {opened, savedAgain(opened)}) {
      const Fits fits = train(document, Execution());
      compareData(fits, expected);
      for (const MethodFit& result : fits.trained)
        VERIFY_NEAR(result.fit->testError.value(), expected[toQt(result.method->id)].toDouble(),
                    1e-5);
    }
  }

  /// Migration shares code with the present rules, so a change to those could change old files.
  /// Each of these small tables touches one rule, and has what the two releases made of it.
  void earlierRulesStayAsTheyWere_data() {
    QTest::addColumn<QString>("text");
    QTest::addColumn<int>("edition");
    QTest::addColumn<QJsonValue>("expected");
    const QJsonArray tables = jsonIn("../earlier-tables.json")["tables"].toArray();
    QCOMPARE(tables.size(), 35);
    for (const QJsonValue table : tables) {
      for (const auto& [edition, release] : {std::pair(1, "8249325"), std::pair(2, "b5956f7")}) {
        if (table[release].isObject())
          QTest::addRow("%s in %s", qUtf8Printable(table["name"].toString()), release)
              << table["text"].toString() << int{edition} << table[release];
      }
    }
  }

  void earlierRulesStayAsTheyWere() {
    QFETCH(QString, text);
    QFETCH(int, edition);
    QFETCH(QJsonValue, expected);
    const Import import{inMemory(text.toUtf8())};
    const SavedReading saved = earlierReading(
        import, JsonField::parse(R"({"rules": )" + std::to_string(edition) + "}", "options"),
        Execution());
    const Settings settings = settingsFromJson(JsonField::parse(
        R"({"method": "exact", "kernel": "gaussian", "length-scale": 1, "lambda": 1,
            "scaling": "standard", "test-fraction": 0.25})",
        "settings"));
    const Fits fits = train({readDataAs(import, saved, Execution()), settings}, Execution());
    compareData(fits, expected);
    VERIFY_NEAR(fits.trained[0].fit->testError.value(), expected["test_error"].toDouble(), 1e-6);
  }

  void modelsPredictWhatTheyDid_data() { addFiles({"*.bochner-model"}, 3); }

  void modelsPredictWhatTheyDid() {
    QFETCH(QString, name);
    const SavedModel opened = readModel(DataOrigin::file(pathOf(name)));
    for (const SavedModel& saved :
         {opened, readModel(DataOrigin::memory("m", packModel(opened)))}) {
      const Dataset rows =
          readForModel(saved, DataOrigin::file(pathOf("rows.csv")), {}, Execution());
      QCOMPARE(rows.rows(), 20);
      predictInBlocks(saved.model, rows, Execution(), [&](const PredictedBlock& block) {
        for (Index i = 0; i < block.rows.size; ++i)
          VERIFY_NEAR(block.predicted.scores(i, 0), expectedOf(name)[i].toDouble(), 1e-9);
      });
    }
  }

  void aSavedReadingIsObeyedAndNotGuessedAgain() {
    const Import import{inMemory("a;b;c;d\nu;1.234;5;7\nU;2.000;-1;8\nv;3.500;6;9\n")};
    ImportReport report = *readData(import).report();
    report.lastLine = 3;
    report.columns[0].meaning.categories = {"U", "u"};
    report.columns[1].meaning.grouping = DecimalMark::Point;
    report.columns[2].meaning.marks = {"-1"};
    std::swap(report.columns[1].role, report.columns[3].role);
    const JsonField json =
        JsonField::parse(QJsonDocument(toJson(report)).toJson().toStdString(), "saved");
    QCOMPARE(contentOf(*readDataAs(import, {reportFromJson(json)}, Execution()).dataset()),
             "a: [u] [U] | c: 5 ? | d: 7 8 → b: 1234 2000");
  }

  void everyFormatSurvivesAWorkspace() {
    for (const char* content :
         {"1 2:0.5 7:1\n-1 1:3\n1 3:2\n",
          "@relation r\n@attribute k {NA,b}\n@attribute y real\n@data\nNA,1\nb,2.5\n?,3\n",
          "Title\n\n,x,x,y\n0,\"1,000\",-,a\n1,5,2,b\n2,6,3,\n\nSource: a survey\n",
          "a\tb\tc\nd\tc\tc\nclass\tmeta\t\n1\t2\t3\n2\t4\n1\t5\t6\n"}) {
      const Document document{readData({inMemory(content), inMemory(content)}), {}};
      const DataSource again = savedAgain(document).source;
      QCOMPARE(contentOf(*again.dataset()), contentOf(*document.source.dataset()));
      QCOMPARE(contentOf(*again.testDataset), contentOf(*document.source.testDataset));
      QCOMPARE(notesOf(*again.dataset()), notesOf(*document.source.dataset()));
    }
  }
};

BOCHNER_SUITE(SavedReadingTest)

}  // namespace bochner::test

#include "saved_reading_test.moc"
