#include <QJsonArray>

#include "tests/cli/command.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class ExplainCommandTest : public QObject {
  Q_OBJECT

  /// `kind` follows x, and `size` follows both x and the colour.
  static QString table() {
    QString text = "id,x,colour,noise,size,kind\n";
    const Matrix random = randomMatrix(200, 3, 1);
    for (Index i = 0; i < random.rows(); ++i) {
      text += QString("0%1,%2,%3,%4,%5,%6\n")
                  .arg(i)
                  .arg(random(i, 0))
                  .arg(i % 2 == 0 ? "red" : "blue")
                  .arg(random(i, 1))
                  .arg(3 * random(i, 0) + static_cast<double>(i % 2) + 0.1 * random(i, 2))
                  .arg(random(i, 0) + 0.5 * random(i, 2) > 0.4 ? "yes" : "no");
    }
    return writeFile("explained.csv", text.toUtf8());
  }

  const QString table_ = table();
  const QString model_ = writeFile("explained.bochner-model", {});

  Outputs run(const QString& subcommand, const QString& target, const QStringList& more) const {
    return bochner(QStringList{subcommand, table_, "--target", target, "--ignore",
                               target == "kind" ? "id,size" : "id,kind", "--method", "fourier",
                               "-D", "32"} +
                   more);
  }

 private slots:
  void columnsAreRankedLargestFirst() {
    const QJsonValue json = run("explain", "size", {"--json"}).json();
    QStringList names;
    for (const QJsonValue entry : json["importances"].toArray())
      names << entry["column"].toString();
    QCOMPARE(names, (QStringList{"x", "colour", "noise"}));
    // Shuffling x adds two of its variances, 2·9/3, to the squared error.
    VERIFY_NEAR(json["importances"][0]["importance"].toDouble(), std::sqrt(6), 0.6);
    QCOMPARE_GT(json["importances"][0]["spread"].toDouble(), 0);
    QCOMPARE_GT(json["results"][0]["r2"].toDouble(), 0.95);
    VERIFY_BELOW(json["data"]["linear_error"].toDouble(), 0.08);
    VERIFY_CONTAINS(run("explain", "size", {"--test-fraction", "0"}).err, "--test-fraction");
  }

  void predictionsFollowTheSavedThreshold() {
    QVERIFY(run("train", "kind", {"--threshold", "0.2", "--save-model", model_, "--json"})
                .json()["results"][0]["log_loss"]
                .isDouble());
    const Outputs outputs =
        bochner({"predict", model_, table_, "--probabilities", "--keep", "kind,id"});
    const QStringList lines = outputs.out.trimmed().split('\n');
    QCOMPARE(lines[0], "prediction,score,probability no,probability yes,kind,id");
    int wrong = 0;
    for (int i = 1; i <= 200; ++i) {
      const QStringList cells = lines.at(i).split(',');
      QCOMPARE(cells[0], cells[3].toDouble() >= 0.2 ? "yes" : "no");
      VERIFY_NEAR(cells[2].toDouble() + cells[3].toDouble(), 1, 1e-12);
      QCOMPARE(cells[5], QString("0%1").arg(i - 1));
      wrong += cells[0] != cells[4] ? 1 : 0;
    }
    VERIFY_CONTAINS(outputs.err,
                    QString("200 rows with a target: error %1%").arg(wrong / 2.0, 0, 'f', 1));
    VERIFY_CONTAINS(bochner({"predict", model_, table_, "--sd"}).err, "predicts classes");
    VERIFY_CONTAINS(bochner({"predict", model_, table_, "--keep", "nothing"}).err,
                    "no column “nothing”");
  }

  void strangeRowsAreFlaggedAndLessSure() {
    QCOMPARE(run("train", "size", {"--uncertainty", "--save-model", model_}).status, 0);
    const QByteArray rows = "x,colour,noise,size,sd\n0,red,0,?,=1+1\n9,red,0,27,b\n0,green,0,,c\n";
    const Outputs outputs =
        bochner({"predict", model_, "-", "--sd", "--cautions", "--keep", "sd"}, rows);
    const QStringList lines = outputs.out.split('\n');
    QCOMPARE(lines[0], "prediction,sd,caution,sd (file)");
    QVERIFY(lines.at(1).endsWith(",,'=1+1"));
    VERIFY_CONTAINS(lines.at(2), "far from all training rows");
    VERIFY_CONTAINS(lines.at(3), "unseen category in colour");
    QCOMPARE_GT(lines[2].section(',', 1, 1).toDouble(), 2 * lines[1].section(',', 1, 1).toDouble());
    VERIFY_CONTAINS(outputs.err, "On the 1 row with a target");
    VERIFY_CONTAINS(outputs.err, "R² undefined");
    // A target that cannot be read costs only the error.
    const Outputs unread =
        bochner({"predict", model_, "-"}, "x,colour,noise,size\n0,red,0,large\n1,red,0,small\n");
    QCOMPARE(unread.out.count('\n'), 3);
    VERIFY_CONTAINS(unread.err, "not measured");
  }

  void whatDoesNotApplyIsRefused() {
    for (const QStringList& flags :
         {QStringList{"--probabilities"}, {"--threshold", "0.5"}, {"--by", "auc"}}) {
      const Outputs outputs = run("tune", "size", flags);
      QCOMPARE(outputs.status, 2);
      VERIFY_CONTAINS(outputs.err, "“size” is a number");
    }
    VERIFY_CONTAINS(bochner({"train", "builtin:iris", "--threshold", "0.5"}).err, "(--positive)");
  }

  void anUndefinedMeasureIsNullWithItsReason() {
    const QStringList flags{
        "--test", writeFile("one-class.csv", "x,colour,noise,kind\n0,red,0,no\n1,red,0,no\n")};
    const QJsonValue result =
        run("train", "kind", flags + QStringList{"--json"}).json()["results"][0];
    QVERIFY(result["auc"].isNull());
    VERIFY_CONTAINS(result["undefined"]["auc"].toString(), "only one of the classes");
    VERIFY_CONTAINS(run("train", "kind", flags).out, "AUC is undefined");
  }

  void sweepsHaveEveryMeasure() {
    const QJsonValue runs =
        run("sweep", "kind",
            {"--vary", "length-scale=0.01,2", "--validate", "--by", "log-loss", "--json"})
            .json()["runs"];
    VERIFY_NEAR(runs[0]["results"][0]["validation_auc"].toDouble(), 0.5, 0.15);
    QCOMPARE_GT(runs[1]["results"][0]["validation_auc"].toDouble(), 0.85);
    VERIFY_BELOW(runs[1]["results"][0]["validation_log_loss"].toDouble(9),
                 runs[0]["results"][0]["validation_log_loss"].toDouble());
  }

  void theReportIsAPdf() {
    QFile file(writeFile("report.pdf", {}));
    QCOMPARE(
        run("report", "kind", {"--along", "x", "--along", "colour", "-o", file.fileName()}).status,
        0);
    QVERIFY(file.open(QIODevice::ReadOnly));
    const QByteArray bytes = file.readAll();
    QVERIFY(bytes.startsWith("%PDF") && bytes.count("/Type /Page\n") >= 3);
  }
};

BOCHNER_SUITE(ExplainCommandTest)

}  // namespace bochner::test

#include "explain_test.moc"
