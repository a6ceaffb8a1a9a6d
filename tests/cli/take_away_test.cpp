#include <QFileInfo>
#include <QTemporaryDir>

#include "tests/cli/command.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class TakeAwayTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;

 private slots:
  void predictRepeatsTheTestError() {
    const QString model = folder_.filePath("m.bochner-model");
    const QString test = writeFile("test.csv", "x,y\n0.5,1.5\n2.5,-3\n");
    const Outputs trained =
        bochner({"train", writeFile("train.csv", "x,y\n0,1.5\n1,2\n2,0.5\n3,-1\n"), "--test", test,
                 "--json", "--save-model", model});
    const QStringList lines = bochner({"predict", model, test}).out.split('\n');
    QCOMPARE(lines.size(), 4);
    QCOMPARE(lines[0], "prediction");
    VERIFY_NEAR(std::hypot(lines[1].toDouble() - 1.5, lines[2].toDouble() + 3) / std::sqrt(2),
                trained.json()["results"][0]["test_error"].toDouble(), 1e-9);

    QCOMPARE(bochner({"export", model, "-o", folder_.filePath("m.onnx")}).status, 0);
    QCOMPARE(bochner({"export", model, "-o", folder_.filePath("m.txt")}).status, 2);
    QCOMPARE(bochner({"export", model, "-o", folder_.filePath("no/m.py")}).status, 1);
    QCOMPARE(bochner({"predict", test, test}).status, 1);
  }

  void everyListedFigureIsWritten() {
    const QStringList data{
        writeFile("few.csv",
                  "a,b,c\n0,1,x\n1,0,y\n2,2,x\n3,1,y\n0,3,x\n4,0,y\n1,4,x\n5,2,y\n2,5,x\n3,0,y\n"),
        "-D", "4"};
    const QStringList names =
        bochner(QStringList{"plot", "--list"} + data).out.split('\n', Qt::SkipEmptyParts);
    QCOMPARE_GE(names.size(), 15);
    for (const QString& name : names) {
      const QString file = folder_.filePath(name + ".svg");
      const Outputs outputs = bochner(QStringList{"plot", name, "-o", file} + data);
      QVERIFY2(outputs.status == 0, qPrintable(name + ": " + outputs.err));
      QCOMPARE_GT(QFileInfo(file).size(), 2000);
    }
    const Outputs unknown =
        bochner(QStringList{"plot", "kernal-error", "-o", folder_.filePath("n.png")} + data);
    QCOMPARE(unknown.status, 2);
    VERIFY_CONTAINS(unknown.err, "nearest names are kernel-error");
  }

  void aWorkspaceGivesItsDataAndSettings() {
    const QJsonValue run =
        bochner({"train", QString(FIXTURES) + "saved/version-1.bochner", "-D", "5", "--json"})
            .json();
    QCOMPARE(run["data"]["train_rows"], 32);
    QCOMPARE(run["settings"]["lambda"], 0.3);
    QCOMPARE(run["settings"]["features"], 5);
  }

  void float32IsNotPassedOffAsEnough() {
    QByteArray text = "t,y\n";
    for (int i = 0; i < 40; ++i)
      text += QByteArray::number(1'700'000'000 + 5 * i) + ',' +
              QByteArray::number(std::sin(i / 6.0)) + '\n';
    const QString model = folder_.filePath("t.bochner-model");
    const QString onnx = folder_.filePath("t.onnx");
    QCOMPARE(bochner({"train", writeFile("t.csv", text), "--save-model", model}).err, "");
    VERIFY_CONTAINS(bochner({"export", model, "-o", onnx}).err, "--double");
    QCOMPARE(bochner({"export", model, "-o", onnx, "--double"}).err, "");
    QCOMPARE(bochner({"train", "builtin:co2", "--save-model", onnx}).err, "");
    VERIFY_CONTAINS(bochner({"predict", model, "builtin:curve", "--threads", "1000"}).err,
                    "from 1 to 64");
  }

  void theFirstMethodThatCanServeDoes() {
    QCOMPARE(bochner({"plot", "uncertainty", "builtin:curve", "--points", "50", "--method",
                      "svm,fourier", "-o", folder_.filePath("u.csv")})
                 .status,
             0);
    QCOMPARE(bochner({"embed", "builtin:iris", "--method", "svm,fourier"}).status, 0);
    VERIFY_CONTAINS(bochner({"train", "builtin:iris", "--method", "fourier,fourier"}).err, "twice");
  }
};

BOCHNER_SUITE(TakeAwayTest)

}  // namespace bochner::test

#include "take_away_test.moc"
