#include <QDate>
#include <QFile>

#include "core/base/quantiles.h"
#include "core/base/random.h"
#include "tests/cli/command.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

/// What the program says of a model, with no flag given, must be true of new data.
class NewDataTest : public QObject {
  Q_OBJECT

  RandomStream random_{Purpose::Probe, 1};

  double normal() { return quantile::normal(random_.uniform()); }

  static QString tableOf(const QString& header, int rows,
                         const std::function<QString(int)>& rowAt) {
    static int made = 0;
    QString text = header + '\n';
    for (int row = 0; row < rows; ++row) text += rowAt(row) + '\n';
    return writeFile(QString("new-data-%1.csv").arg(++made), text.toUtf8());
  }

  static QString cells(std::initializer_list<double> values) {
    QStringList texts;
    for (const double value : values) texts << QString::number(value, 'g', 8);
    return texts.join(',');
  }

  static QString day(int number) { return QDate(2020, 1, 1).addDays(number).toString(Qt::ISODate); }

  static QJsonValue trained(const QString& file, const QStringList& flags = {}) {
    return bochner(QStringList{"train", file, "--json"} + flags).json();
  }

  static QString modelOf(const QString& file, const QStringList& flags = {}) {
    QString model = writeFile("new-data.bochner-model", "");
    return bochner(QStringList{"train", file, "--save-model", model} + flags).status == 0 ? model
                                                                                          : "";
  }

  static std::vector<double> columnOf(const Outputs& csv, const QString& name) {
    const QStringList lines = csv.out.trimmed().split('\n');
    const qsizetype place = lines[0].split(',').indexOf(name);
    std::vector<double> values;
    for (const QString& line : lines.mid(1)) values.push_back(line.split(',').at(place).toDouble());
    return values;
  }

  /// Two hundred groups of six rows that are nearly alike, with a label that is a coin toss for
  /// each group.
  QString groupedTable(const QString& heading, const QString& prefix) {
    Vector centre(4);
    return tableOf(heading + ",a,b,c,label", 1200, [&](int row) {
      if (row % 6 == 0) centre << normal(), normal(), normal(), normal();
      return prefix + QString::number(100 + row / 6) + ',' +
             cells({centre(0) + normal() / 50, centre(1) + normal() / 50,
                    centre(2) + normal() / 50}) +
             (centre(3) > 0 ? ",yes" : ",no");
    });
  }

  /// An amount whose noise is in proportion to it.
  QString prices(int rows) {
    return tableOf("size,age,price", rows, [&](int) {
      const double size = normal();
      return cells({size, normal(), std::exp(10 + 0.6 * size + 0.4 * normal())});
    });
  }

 private slots:
  void wholeGroupsAreHeldOut_data() {
    QTest::addColumn<QString>("heading");
    QTest::addColumn<QString>("prefix");
    QTest::newRow("named") << "patient_id"
                           << "P";
    QTest::newRow("numbered") << "Subject"
                              << "";
    QTest::newRow("only alike") << "tag"
                                << "QX-";
  }

  void wholeGroupsAreHeldOut() {
    QFETCH(const QString, heading);
    QFETCH(const QString, prefix);
    const QString file = groupedTable(heading, prefix);
    const QJsonValue run =
        bochner({"tune", file, "--method", "binning", "-D", "20", "--json"}).json();
    QCOMPARE(run["settings"]["split"], "groups");
    QCOMPARE(run["settings"]["group-by"], heading);
    QCOMPARE(run["data"]["inputs"], 3);
    VERIFY_CONTAINS(run["data"]["tested_on"].toString(), "that it has not seen");
    QCOMPARE_GT(run["tuning"]["validation_error"].toDouble(), 0.33);
    // Two hundred coin tosses, of which 160 train, have a standard error of √(0.25/160) = 0.04.
    const QJsonValue board =
        bochner({"tune", file, "--all", "--method", "binning", "-D", "20", "--kernel", "laplacian",
                 "--input-scales", "equal", "--effort", "quick", "--json"})
            .json();
    VERIFY_NEAR(board["tuning"]["leaderboard"][0]["standard_error"].toDouble(), 0.04, 0.01);
    const QJsonValue interval = run["results"][0]["test_error_interval"];
    QVERIFY(interval[0].toDouble() < 0.5 && interval[1].toDouble() > 0.5);

    std::map<QString, QString> sideOf;
    for (const QString& line : bochner({"rows", file}).out.trimmed().split('\n').mid(1)) {
      const QStringList fields = line.split(',');
      QCOMPARE(sideOf.try_emplace(fields[4], fields[1]).first->second, fields[1]);
    }
    QCOMPARE(sideOf.size(), 200U);
  }

  void aShopIsAnInputUnlessNewShopsAreAskedAbout() {
    const QString file = groupedTable("shop", "shop");
    const QJsonValue ofKnown = trained(file);
    QCOMPARE(ofKnown["settings"]["split"], "random");
    VERIFY_BELOW(ofKnown["results"][1]["test_error"].toDouble(1), 0.1);
    VERIFY_NEAR(ofKnown["results"][1]["error_at_new_places"].toDouble(), 0.5, 0.15);
    const QJsonValue ofNew = trained(file, {"--group-by", "shop"});
    QCOMPARE(ofNew["settings"]["split"], "groups");
    QCOMPARE(ofNew["data"]["inputs"], 3);
  }

  void anAmountWithASubjectsNameIsAnInput() {
    const QString file = tableOf("engine,x,y", 200, [&](int row) {
      return cells({1000.0 + 200 * (row * 7 % 12), normal(), normal()});
    });
    QCOMPARE(trained(file)["data"]["inputs"], 2);
    VERIFY_CONTAINS(bochner({"train", file, "--test", file}).err, "are also training rows");
  }

  void tooFewGroupsGetAMessage() {
    const QString file = tableOf("site,ward,x,y", 40, [&](int row) {
      return QString("north,%1,").arg(row % 2 == 0 ? "east" : "west") + cells({normal(), normal()});
    });
    VERIFY_CONTAINS(bochner({"train", file, "--group-by", "site"}).err,
                    "every row has the same value");
    VERIFY_CONTAINS(bochner({"train", file, "--group-by", "ward"}).err, "too few groups");
    VERIFY_CONTAINS(bochner({"train", file, "--split", "groups"}).err, "--group-by");
    QCOMPARE(bochner({"train", file, "--group-by", "ward", "--split", "last"}).status, 2);
  }

  void copiesStayOnOneSide() {
    QString last;
    const QJsonValue run = trained(tableOf("a,b,c,d,label", 900,
                                           [&](int row) {
                                             if (row % 3 == 0)
                                               last =
                                                   cells({normal(), normal(), normal(), normal()}) +
                                                   (normal() > 0 ? ",u" : ",v");
                                             return last;
                                           }),
                                   {"--method", "exact", "--length-scale", "0.2"});
    QCOMPARE(run["settings"]["split"], "groups");
    VERIFY_NEAR(run["results"][0]["test_error"].toDouble(), 0.5, 0.2);
    const auto die = [&] { return std::floor(6 * random_.uniform()); };
    QCOMPARE(trained(tableOf("a,b,c,y", 900,
                             [&](int) {
                               return cells({die(), die(), die(), die()});
                             }))["settings"]["split"],
             "random");
  }

  void theLatestRowsAreHeldOut() {
    const std::vector<std::function<int(int)>> orders{[](int row) { return row; },
                                                      [](int row) { return 99 - row; }};
    for (const auto& dayOf : orders) {
      for (const int series : {1, 3}) {
        const QString file = tableOf("when,number,y", 100 * series, [&](int row) {
          return day(dayOf(row % 100)) + ',' + cells({dayOf(row % 100) + 0.5, normal()});
        });
        for (const QString& line : bochner({"rows", file}).out.trimmed().split('\n').mid(1))
          QCOMPARE(line.split(',')[1], line.split(',')[4] >= day(80) ? "test" : "train");
      }
    }
    const QString undated = tableOf("when,y", 100, [&](int row) {
      return (row == 90 ? "" : day(row)) + ',' + cells({normal()});
    });
    VERIFY_CONTAINS(trained(undated)["data"]["tested_on"].toString(), "from " + day(79));
    const QString shuffled = tableOf(
        "when,y", 100, [&](int row) { return day(row * 37 % 101) + ',' + cells({normal()}); });
    QCOMPARE(trained(shuffled)["settings"]["split"], "random");
  }

  void theIntervalOfAnErrorRateIsWilsons() {
    const QJsonValue result = trained("builtin:moons")["results"][0];
    const double p = result["test_error"].toDouble();
    // Student's quantile for 199 degrees of freedom.
    const double t = 1.971957;
    for (const QJsonValue end : result["test_error_interval"].toArray())
      VERIFY_NEAR(std::abs(end.toDouble() - p),
                  t * std::sqrt(end.toDouble() * (1 - end.toDouble()) / 199), 1e-6);
    QCOMPARE(result["test_error_interval"].toArray().size(), 2);
  }

  void aMissingNumberIsNotTheMedian() {
    const QString file = tableOf("age,income,label", 400, [&](int row) {
      return cells({normal()}) + (row % 3 == 0 ? ",,yes" : ',' + cells({normal()}) + ",no");
    });
    VERIFY_BELOW(trained(file)["results"][1]["test_error"].toDouble(1), 0.02);
  }

  void countsAreNeverNegative() {
    const QString file = tableOf("x,visits", 300, [&](int row) {
      return cells({row / 7.0, row < 200 ? 0 : std::round(60 + 5 * normal())});
    });
    const Outputs found = bochner({"predict", modelOf(file), file, "--interval", "0.9"});
    QCOMPARE(std::ranges::min(columnOf(found, "prediction")), 0);
    QCOMPARE(std::ranges::min(columnOf(found, "lower")), 0);
  }

  void aLogarithmicFitPredictsTheMean() {
    const QString model = modelOf(prices(2000), {"--target-scale", "log", "--lambda", "1"});
    const QString row = tableOf("size,age", 1, [](int) { return "0,0"; });
    // The median is e¹⁰, and the mean is e^(0.4²/2) = 1.083 times that.
    VERIFY_NEAR(columnOf(bochner({"predict", model, row}), "prediction").at(0) / std::exp(10),
                1.083, 0.05);
    VERIFY_CONTAINS(bochner({"train", "builtin:curve", "--target-scale", "log"}).err,
                    "is negative");
  }

  void intervalsHoldTheirLevelInEveryRange() {
    const QString file = prices(3000);
    const QString fresh = prices(5000);
    VERIFY_NEAR(trained(file, {"--method", "fourier"})["results"][0]["coverage"].toDouble(), 0.9,
                0.04);
    const QString model = modelOf(file, {"--method", "fourier", "--uncertainty"});
    const Outputs found =
        bochner({"predict", model, fresh, "--interval", "0.8", "--sd", "--keep", "all"});
    std::map<QString, std::vector<double>> of;
    for (const char* name : {"prediction", "sd", "lower", "upper", "size", "price"})
      of[name] = columnOf(found, name);
    for (const Interval sizes : {Interval{-9, -0.8}, Interval{-0.8, 0.8}, Interval{0.8, 9}}) {
      double rows = 0;
      double inside = 0;
      double inBand = 0;
      for (std::size_t i = 0; i < of["size"].size(); ++i) {
        if (!sizes.contains(of["size"][i])) continue;
        ++rows;
        inside += Interval{of["lower"][i], of["upper"][i]}.contains(of["price"][i]) ? 1 : 0;
        inBand += std::abs(of["price"][i] - of["prediction"][i]) < 2 * of["sd"][i] ? 1 : 0;
      }
      VERIFY_NEAR(inside / rows, 0.8, 0.05);
      VERIFY_NEAR(inBand / rows, 0.955, 0.03);
    }
  }

  // A flat forecast of the next 80 steps of a unit slope misses by up to 80, and one between two
  // known rows by almost nothing.
  void aForecastsIntervalsComeFromForecasts() {
    const QString file =
        tableOf("when,y", 400, [](int row) { return day(row) + ',' + cells({row + 0.5}); });
    const QString model =
        modelOf(file, {"--method", "binning", "--lambda", "0.001", "--length-scale", "10"});
    const Outputs found = bochner(
        {"predict", model, tableOf("when", 1, [](int) { return day(400); }), "--interval", "0.9"});
    VERIFY_NEAR(columnOf(found, "upper").at(0) - columnOf(found, "prediction").at(0), 90, 40);
  }

  void farRowsGetCautionsAndWiderIntervalsUnderEveryScaling() {
    const QString file = tableOf("x,y", 100, [&](int row) {
      return cells({row + 0.5, row + normal()});
    });
    const QString far = tableOf("x", 3, [](int row) { return cells({100 + 100.0 * row * row}); });
    for (const char* scaling : {"standard", "rank", "log", "minmax"}) {
      const QString model =
          modelOf(file, {"--scaling", scaling, "--method", "exact", "--uncertainty"});
      const Outputs found =
          bochner({"predict", model, far, "--interval", "0.9", "--sd", "--cautions"});
      QCOMPARE(found.out.count("far from all"), 2);
      QCOMPARE_GT(columnOf(found, "sd").at(2), 1.5 * columnOf(found, "sd").at(0));
      QCOMPARE_GT(columnOf(found, "upper").at(2), 400);
    }
  }

  void aSavedModelHasSeenEveryRow() {
    const QString file = prices(100);
    const auto predictions = [&](const QStringList& flags) {
      return bochner({"predict", modelOf(file, flags + QStringList{"--length-scale", "1"}), file});
    };
    const std::vector<double> ofAll = columnOf(predictions({"--test-fraction", "0"}), "prediction");
    QCOMPARE(columnOf(predictions({}), "prediction"), ofAll);
    QCOMPARE(columnOf(predictions({"--test", prices(50)}), "prediction"), ofAll);
    const std::vector<double> asTested = columnOf(predictions({"--as-tested"}), "prediction");
    VERIFY_NEAR(asTested.at(0) /
                    columnOf(bochner({"rows", file, "--length-scale", "1"}), "prediction").at(0),
                1, 1e-5);
    QVERIFY(asTested != ofAll);
  }

  void aPeriodSurvivesTrainingOnEveryRow() {
    const auto wave = [](int row) { return std::sin(row * 2 * std::numbers::pi / 20); };
    const QString file = tableOf("time,y", 200, [&](int row) {
      return cells({1.0 * row, wave(row)});
    });
    // The 160 training rows have a standard deviation of √((160² − 1)/12).
    const QString kernel =
        QString("periodic(period=%1)").arg(20 / std::sqrt((160.0 * 160 - 1) / 12), 0, 'g', 12);
    const QString model = modelOf(file, {"--method", "exact", "--kernel", kernel});
    const QString later = tableOf("time", 1, [](int) { return "205"; });
    VERIFY_NEAR(columnOf(bochner({"predict", model, later}), "prediction").at(0), wave(205), 0.05);
  }
};

BOCHNER_SUITE(NewDataTest)

}  // namespace bochner::test

#include "new_data_test.moc"
