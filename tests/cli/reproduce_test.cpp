#include <QFileInfo>
#include <QImage>
#include <QJsonArray>

#include "tests/cli/command.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class ReproduceTest : public QObject {
  Q_OBJECT

  /// A small stand-in for Forest Cover, in which class 2 is a disc.
  static QString folderWithAForest() {
    QByteArray text;
    for (const Matrix rows = randomMatrix(160, 2, 1); const auto row : rows.rowwise()) {
      text += QByteArray::number(row(0)) + ',' + QByteArray::number(row(1)) +
              (row.norm() < 0.75 ? ",2\n"
               : row(0) > 0      ? ",1\n"
                                 : ",3\n");
    }
    return QFileInfo(writeFile("covtype.data", text)).path();
  }

 private slots:
  void tableAndFigureComeFromWhatIsThere() {
    const QString folder = folderWithAForest();
    const Outputs outputs = bochner({"reproduce", folder, "--sets", "adult,forest", "--draws", "2",
                                     "--json", "-o", folder + "/figure.png"});
    QCOMPARE(outputs.status, 0);
    const QJsonValue adult = outputs.json()["sets"][0];
    QCOMPARE(adult["found"], false);
    VERIFY_CONTAINS(adult["remark"].toString(), "lacks a9a with a9a.t");
    VERIFY_CONTAINS(adult["remark"].toString(), "https://");

    const QJsonArray results = outputs.json()["sets"][1]["results"].toArray();
    QCOMPARE(results.size(), 4);
    for (const QJsonValue result : results) VERIFY_BELOW(result["mean_error"].toDouble(1), 0.25);
    const QJsonValue binning = results[1];
    QCOMPARE(binning["paper_error"], 0.022);
    QCOMPARE(outputs.json()["figure"]["by_features"][4]["errors"], binning["errors"]);
    QCOMPARE(QImage(folder + "/figure.png").size(), QSize(2040, 680));

    // The second draw is the run that its settings describe, with the next seed.
    QStringList arguments{"train", folder + "/covtype.data", "--json", "--seed", "1"};
    for (const char* key : {"method", "kernel", "length-scale", "lambda", "scaling", "features",
                            "positive", "test-fraction"}) {
      arguments << QString("--") + key << binning["settings"][key].toVariant().toString();
    }
    QCOMPARE(bochner(arguments).json()["results"][0]["test_error"], binning["errors"][1]);
  }

  void badRequestsAreRefused() {
    const QString folder = folderWithAForest();
    QCOMPARE(bochner({"reproduce", folder + "/nowhere"}).status, 1);
    QCOMPARE(bochner({"reproduce", folder, "--sets", "mnist"}).status, 2);
    const Outputs nothing = bochner({"reproduce", folder, "--sets", "cpu"});
    QCOMPARE(nothing.status, 1);
    VERIFY_CONTAINS(nothing.out, "lacks cpu_act.arff");
  }
};

BOCHNER_SUITE(ReproduceTest)

}  // namespace bochner::test

#include "reproduce_test.moc"
