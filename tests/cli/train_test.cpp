#include "tests/cli/command.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class TrainTest : public QObject {
  Q_OBJECT

  static Outputs train(const QString& arguments) {
    return bochner(("train " + arguments).split(' '));
  }

  /// Three classes, in bands along x.
  static QString bands(const QString& name, int rows) {
    QByteArray text = "x,kind\n";
    for (int i = 0; i < rows; ++i) {
      text += QByteArray::number(10 * (i % 3) + i / 100.0) + ',' + "abc"[i % 3] + '\n';
    }
    return writeFile(name, text);
  }

 private slots:
  void jsonHasTheContractsFieldsAndDefaults() {
    const Outputs outputs = train("builtin:moons --json");
    QCOMPARE(outputs.status, 0);
    QCOMPARE(outputs.err, "");
    const QJsonValue json = outputs.json();
    const QJsonObject data{
        {"task", "classification"}, {"train_rows", 800}, {"test_rows", 200}, {"inputs", 2}};
    for (const QString& key : data.keys()) QCOMPARE(json["data"][key], data[key]);
    const QJsonObject settings{{"kernel", "gaussian"},      {"lambda", 0.1}, {"features", 256},
                               {"scaling", "standard"},     {"seed", 0},     {"noise", 0.25},
                               {"exact-rows", QJsonValue()}};
    for (const QString& key : settings.keys()) QCOMPARE(json["settings"][key], settings[key]);
    VERIFY_BELOW(0, json["settings"]["length-scale"].toDouble());

    const QJsonValue fourier = json["results"][0];
    const QJsonValue exact = json["results"][1];
    QCOMPARE(fourier["method"], "fourier");
    QCOMPARE(fourier["columns"], 512);
    QCOMPARE(exact["train_rows"], 800);
    VERIFY_BELOW(exact["test_error"].toDouble(1), 0.1);
    for (const char* key : {"kernel_rmse", "kernel_rmse_expected"})
      VERIFY_BELOW(0, fourier[key].toDouble());
    for (const char* key : {"train", "predict"}) QVERIFY(fourier["seconds"][key].isDouble());
    for (const char* key : {"columns", "kernel_rmse", "kernel_rmse_expected", "relative_error"})
      QVERIFY(exact[key].isNull());
  }

  void resultsFollowTheMethodsAndBinningPicksItsKernel() {
    const QJsonValue json =
        train("builtin:curve --method exact,binning,fourier-phase -D 10 --json").json();
    QCOMPARE(json["settings"]["kernel"], "laplacian");
    QCOMPARE(json["results"][0]["method"], "exact");
    QCOMPARE(json["results"][2]["columns"], 10);
    QVERIFY(json["results"][1]["relative_error"].isDouble());
  }

  void reportedSettingsReproduceTheRun() {
    const QJsonValue first = train("builtin:surface --points 200 --kernel matern32 --json").json();
    QStringList arguments{"train", "builtin:surface", "--json"};
    const QJsonObject settings = first["settings"].toObject();
    for (const QString& key : settings.keys()) {
      const QVariant value = settings[key].toVariant();
      if (!settings[key].isNull())
        arguments << "--" + key
                  << (settings[key].isArray() ? "[" + value.toStringList().join(", ") + "]"
                                              : value.toString());
    }
    VERIFY_NEAR(bochner(arguments).json()["results"][0]["test_error"].toDouble(-1),
                first["results"][0]["test_error"].toDouble(), 1e-12);
  }

  void aTestFileAndAPositiveClass() {
    const QJsonValue json =
        train(bands("train.csv", 60) + " --test " + bands("test.csv", 9) + " --positive b --json")
            .json();
    QCOMPARE(json["data"]["train_rows"], 60);
    QCOMPARE(json["data"]["test_rows"], 9);
    QCOMPARE(json["data"]["classes"], (QJsonArray{"not b", "b"}));
    VERIFY_NEAR(json["data"]["constant_error"].toDouble(), 1.0 / 3, 1e-15);
    QCOMPARE(json["results"][1]["test_error"], 0);
  }

  void withNoTestRowsErrorsAreNull() {
    QVERIFY(
        train("builtin:xor --test-fraction 0 --json").json()["results"][0]["test_error"].isNull());
  }

  void theTableNamesTheTargetAndTheBaseline() {
    const Outputs outputs = train(bands("train.csv", 60) + " --exact-rows 30");
    VERIFY_CONTAINS(outputs.out, "Target: kind. Predicting a constant gives a test error of 67%.");
    VERIFY_CONTAINS(outputs.out, "\nfourier ");
    VERIFY_CONTAINS(outputs.err, "exact: trained on a sample: 30 of 48 rows");
  }

  void failuresHaveAStatusAndACause_data() {
    QTest::addColumn<QString>("arguments");
    QTest::addColumn<int>("status");
    QTest::addColumn<QString>("cause");
    const auto add = [](const QString& arguments, int status, const QString& cause) {
      QTest::newRow(qPrintable(cause)) << arguments << status << cause;
    };
    add("builtin:moons --wrong", 2, "wrong");
    add("--json", 2, "One DATA");
    add("builtin:mooons", 2, "spirals");
    add("builtin:moons -D 1.5", 2, "features is 1.5");
    add("builtin:moons --lambda=-1", 2, "lambda is -1");
    add("builtin:moons --length-scale nan", 2, "length-scale is nan");
    add("builtin:moons --kernel rbf", 2, "one of gaussian");
    add("builtin:moons --kernel gaussian --method binning", 2, "It can use: laplacian, hat");
    add("builtin:moons --positive 9", 2, "classes are");
    add("builtin:moons -D 1e11", 2, "of memory");
    add("/no/such/file.csv", 1, "No such file");
    add(writeFile("short.csv", "x,y\n1,2\n3\n4,5\n"), 1, "line 3");
  }

  void failuresHaveAStatusAndACause() {
    QFETCH(QString, arguments);
    QFETCH(QString, cause);
    const Outputs outputs = train(arguments);
    QTEST(outputs.status, "status");
    VERIFY_CONTAINS(outputs.err, cause);
    QCOMPARE(outputs.out, "");
  }

  void helpNeedsNoDisplay() {
    VERIFY_CONTAINS(bochner({"--help"}).out, "train");
    VERIFY_CONTAINS(train("--help").out, "--length-scale");
    QCOMPARE(bochner({"trian", "builtin:moons"}).status, 2);
  }

  void aDoubtGivesTheWayOutOnStandardErrorAndInJson() {
    const Outputs run =
        bochner({"train", "builtin:moons", "--points", "100", "--length-scale", "1e-4", "--json"});
    VERIFY_CONTAINS(run.err, "--length-scale auto");
    const QJsonValue result = run.json()["results"][1];
    VERIFY_CONTAINS(result["warnings"][0].toString(), "alone");
    QCOMPARE(result["doubts"][0]["remedy"]["length-scale"], "auto");
  }
};

BOCHNER_SUITE(TrainTest)

}  // namespace bochner::test

#include "train_test.moc"
