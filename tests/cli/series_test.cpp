#include <QDate>
#include <QJsonArray>
#include <numbers>

#include "tests/cli/command.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class SeriesCommandTest : public QObject {
  Q_OBJECT

  /// Ten years of months, with the newest first.
  static QString months() {
    QString text = "month,sales\n";
    const Matrix noise = randomMatrix(120, 1, 1);
    for (int k = 119; k >= 0; --k)
      text += QDate(2000, 1, 15).addMonths(k).toString(Qt::ISODate) + "," +
              QString::number(k + 8 * std::sin(std::numbers::pi * k / 6) + noise(k)) + "\n";
    return writeFile("months.csv", text.toUtf8());
  }

 private slots:
  void orderByHoldsOutTheLatestRows() {
    const QStringList lines =
        bochner({"rows", months(), "--order-by", "month", "--test-fraction", "0.1"})
            .out.split('\n');
    QCOMPARE(lines.filter(",test,").size(), 12);
    QCOMPARE(lines.filter(",test,").filter("2009-").size(), 12);
    VERIFY_CONTAINS(bochner({"train", months(), "--order-by", "day"}).err,
                    "the columns are “month”");
    QCOMPARE(bochner({"train", months(), "--json"}).json()["settings"]["order-by"], "month");
  }

  void theEvidenceFitsWhatIsNotGiven() {
    const QStringList common{months(), "--order-by", "month", "--scaling",
                             "none",   "--method",   "exact", "--json"};
    const QJsonValue tuned = bochner(QStringList{"tune", "--by", "evidence", "--kernel",
                                                 "gaussian + periodic(period=1)"} +
                                     common)
                                 .json();
    const QJsonValue settings = tuned["settings"];
    VERIFY_CONTAINS(settings["kernel"].toString(), "periodic(period=1, length-scale=");
    // A forecast that missed the season would be out by its RMS, 8/√2.
    VERIFY_BELOW(tuned["results"][0]["test_error"].toDouble(), 4 / std::sqrt(2));
    VERIFY_NEAR(tuned["results"][0]["log_evidence"].toDouble(),
                tuned["tuning"]["log_evidence"].toDouble(), 1e-6);

    const QJsonValue result = tuned["results"][0];
    const QJsonValue again =
        bochner(QStringList{"train", "--kernel", settings["kernel"].toString(), "--signal-sd",
                            QString::number(result["signal_sd"].toDouble(), 'g', 17), "--noise-sd",
                            QString::number(result["noise_sd"].toDouble(), 'g', 17)} +
                common)
            .json();
    VERIFY_NEAR(again["results"][0]["test_error"].toDouble(), result["test_error"].toDouble(),
                1e-6);
  }

  void aTermsParameterCanBeSwept() {
    const Outputs swept = bochner({"sweep", months(), "--scaling", "none", "--kernel",
                                   "gaussian + periodic", "--vary", "2.period=0.7,1"});
    QCOMPARE(swept.status, 0);
    const auto evidenceAt = [&](const char* start) {
      return swept.out.split('\n').filter(start).at(0).section(',', -1).toDouble();
    };
    VERIFY_BELOW(evidenceAt("0.7,exact") + 50, evidenceAt("1,exact"));
    VERIFY_CONTAINS(bochner({"sweep", months(), "--vary", "2.period=0.7,1"}).err,
                    "no such parameter");
  }

  void rowsOfOneTimeAreNotParted() {
    QString text = "year,size,sales\n";
    for (int k = 0; k < 40; ++k)
      text += QString("%1,%2,%3.5\n").arg(2000 + k / 10).arg(k % 7).arg(k);
    const QStringList lines =
        bochner({"rows", writeFile("panel.csv", text.toUtf8()), "--order-by", "year"})
            .out.split('\n');
    QCOMPARE(lines.filter(",test,").size(), 10);
    QCOMPARE(lines.filter(",test,").filter(",2003,").size(), 10);
  }

  void theSearchTakesEveryKernelThatIsGiven() {
    for (const char* kernel : {"relu", "linear", "wave", "gaussian + relu"})
      QCOMPARE(bochner({"tune", "builtin:curve", "--points", "40", "--effort", "quick", "--kernel",
                        kernel})
                   .status,
               0);
  }
};

BOCHNER_SUITE(SeriesCommandTest)

}  // namespace bochner::test

#include "series_test.moc"
