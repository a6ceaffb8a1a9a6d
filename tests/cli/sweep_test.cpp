#include <QJsonArray>

#include "tests/cli/command.h"
#include "tests/support/suite.h"

namespace bochner::test {

class SweepTest : public QObject {
  Q_OBJECT

  static Outputs run(const QString& subcommand, const QString& flags) {
    return bochner((subcommand + " builtin:surface --points 100 -D 16 " + flags).split(' '));
  }

 private slots:
  void eachRunIsWhatTrainPrints() {
    const QJsonArray runs =
        run("sweep", "--vary lambda=0.01:1:3 --vary method=fourier,binning --json")
            .json()["runs"]
            .toArray();
    QCOMPARE(runs.size(), 6);
    const QJsonValue single = run("train", "--lambda 0.1 --method binning --json").json();
    QCOMPARE(runs[3]["settings"], single["settings"]);
    VERIFY_NEAR(runs[3]["results"][0]["test_error"].toDouble(-1),
                single["results"][0]["test_error"].toDouble(), 1e-9);
  }

  void csvHasARowPerRunAndMethodAndSaysWhyOneFailed() {
    const Outputs outputs =
        run("sweep", "--vary kernel=gaussian,hat --method fourier,binning --validate");
    QCOMPARE(outputs.status, 0);
    const QStringList lines = outputs.out.trimmed().split('\n');
    QCOMPARE(lines.size(), 5);
    VERIFY_CONTAINS(lines[2], "gaussian,binning,,");
    VERIFY_CONTAINS(lines[2], ",\"Binning cannot use");
    VERIFY_BELOW(
        0, lines[4].split(',').value(lines[0].split(',').indexOf("validation_error")).toDouble());
  }

  void badSweepsAreBadUsage() {
    for (const char* flags : {"--json", "--vary lambda=1 --vary lambda=2",
                              "--vary lambda=1e-6:1:999 --vary seed=1:999:999",
                              "--vary lambda=1,2 --method binning --kernel gaussian"}) {
      QCOMPARE(run("sweep", flags).status, 2);
    }
  }

  void tuneKeepsWhatIsGivenAndThenActsAsTrain() {
    const QJsonValue tuned = run("tune", "--scaling minmax --json").json();
    const QJsonValue settings = tuned["settings"];
    QCOMPARE(settings["scaling"], "minmax");
    const QJsonValue again =
        run("train", QString("--scaling minmax --length-scale %1 --lambda %2 --json")
                         .arg(settings["length-scale"].toDouble())
                         .arg(settings["lambda"].toDouble()))
            .json();
    VERIFY_NEAR(tuned["results"][1]["test_error"].toDouble(-1),
                again["results"][1]["test_error"].toDouble(), 1e-9);
  }

  void anEstimateTrainsNothing() {
    const QJsonValue json = run("train", "--points 7000 -D 3000000 --estimate --json").json();
    QCOMPARE(json["estimates"][0]["method"], "fourier");
    VERIFY_BELOW(8 * 5600.0 * 5600, json["estimates"][0]["cost"]["bytes"].toDouble());
  }
};

BOCHNER_SUITE(SweepTest)

}  // namespace bochner::test

#include "sweep_test.moc"
