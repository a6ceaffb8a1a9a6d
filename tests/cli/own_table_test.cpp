#include "tests/cli/command.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"
#include "tests/support/workbooks.h"

namespace bochner::test {

class OwnTableTest : public QObject {
  Q_OBJECT

  static QByteArray table(int rows) {
    QString text = "name,x,y\n";
    for (int i = 0; i < rows; ++i)
      text += QString("=p%1,%2,%3\n").arg(i).arg(i * 0.01).arg(std::sin(i * 0.01));
    return text.toUtf8();
  }

 private slots:
  void rowsGiveTheTestErrorAndKeepTextAsText() {
    const QString path = writeFile("rows.csv", table(100));
    const QStringList lines = bochner({"rows", path}).out.split('\n', Qt::SkipEmptyParts);
    QCOMPARE(lines.size(), 101);
    QVERIFY(lines[0].startsWith("line,split,actual,prediction,name,x"));
    double squares = 0;
    for (int i = 1; i < lines.size(); ++i) {
      const QStringList fields = lines[i].split(',');
      QCOMPARE(fields[0].toInt(), i + 1);
      VERIFY_CONTAINS(fields[4], QString("'=p%1").arg(i - 1));
      if (fields[1] == "test") squares += std::pow(fields[2].toDouble() - fields[3].toDouble(), 2);
    }
    VERIFY_NEAR(std::sqrt(squares / 20),
                bochner({"train", path, "--json"}).json()["results"][0]["test_error"].toDouble(),
                1e-9);
  }

  void aPipeIsReadOnce() {
    const QByteArray text = table(3000) + "last,0.5,\n";
    for (const char* name : {"-", "/dev/stdin"}) {
      const QJsonValue data = bochner({"train", name, "--json", "--method", "fourier",
                                       "--semi-supervised", "--test-fraction", "0"},
                                      text)
                                  .json()["data"];
      QCOMPARE(data["train_rows"].toInt(), 3001);
      QCOMPARE(data["labelled_rows"].toInt(), 3000);
    }
    const std::string sheet =
        "<worksheet><row><c><v>1</v></c><c><v>5</v></c></row><row><c><v>7</v></c><c><v>3</v></c></"
        "row></worksheet>";
    QCOMPARE(
        bochner({"inspect", "-", "--json"}, QByteArray::fromStdString(xlsxWith({{"A", sheet}})))
            .json()["format"]
            .toString(),
        "workbook");
  }

  void predictReadsAsTrainingDid() {
    const QString model = writeFile("marked.bochner-model", "");
    const QString training =
        writeFile("marked.csv",
                  "day,x,y\n01/02/2020,1,1.5\n03/04/2021,-9,2\n05/06/2022,3,0.5\n07/08/2023,8,4\n");
    QCOMPARE(bochner({"train", training, "--missing", "-9", "--dates", "mdy", "--test-fraction",
                      "0", "--save-model", model})
                 .status,
             0);
    const Outputs marked = bochner({"predict", model, "-"}, "day,x\n02/11/2021,-9\n");
    QCOMPARE(marked.status, 0);
    QCOMPARE(marked.out, bochner({"predict", model, "-"}, "day,x\n2021-02-11,3\n").out);
  }

  void theBestModelCanBeTrainedAgainFromItsSettings() {
    const Outputs tuned = bochner({"tune", "builtin:iris", "--all", "--effort", "quick",
                                   "--input-scales", "learn", "--scaling", "rank", "--json"});
    const QJsonValue settings = tuned.json()["settings"];
    QStringList arguments{
        "train",          "builtin:iris",
        "--json",         "--learned-scales",
        "--input-scales", settings["input-scales"].toVariant().toStringList().join(',')};
    for (const char* key : {"method", "kernel", "scaling", "features", "length-scale", "lambda"})
      arguments << QString("--") + key << settings[key].toVariant().toString();
    const QJsonValue trained = bochner(arguments).json();
    QCOMPARE(trained["settings"], settings);
    QCOMPARE(trained["results"][0]["test_error"], tuned.json()["results"][0]["test_error"]);
    QCOMPARE(settings["input-scales"].toArray().size(), 4);
    QCOMPARE(bochner({"tune", "builtin:iris", "--all", "--input-scales", "1,2"}).status, 2);
    QCOMPARE(bochner({"tune", "builtin:iris", "--effort", "endless"}).status, 2);
  }
};

BOCHNER_SUITE(OwnTableTest)

}  // namespace bochner::test

#include "own_table_test.moc"
