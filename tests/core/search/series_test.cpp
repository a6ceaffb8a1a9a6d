#include <QDateTime>

#include "core/analyses/fits.h"
#include "core/base/dates.h"
#include "core/base/random.h"
#include "core/data/calendar.h"
#include "core/io/tables/data_file.h"
#include "core/search/search.h"
#include "core/validation/fold_plan.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class SeriesTest : public QObject {
  Q_OBJECT

  static constexpr double kNoise = 1;

  /// A table whose lines are made by `line`, which is given a number and some noise of unit
  /// variance.
  static DataSource tableOf(const QString& header, int rows,
                            const std::function<QString(int, double)>& line) {
    RandomStream random(Purpose::Generator, 1);
    QString text = header + "\n";
    for (int row = 0; row < rows; ++row)
      text += line(row, std::sqrt(12) * kNoise * (random.uniform() - 0.5)) + "\n";
    return readData({DataOrigin::memory("series", text.toStdString())});
  }

  static Fits bestFit(const DataSource& source) {
    return train(
        {source,
         search({source, {}, {}, budgetOf(Effort::Quick)}, Execution()).winner()->settings});
  }

 private slots:
  void thePartsOfADateAreThoseOfQt() {
    const QDateTime epoch = QDateTime::fromString("1970-01-01T00:00:00Z", Qt::ISODate);
    RandomStream random(Purpose::Generator, 0);
    for (int k = 0; k < 3000; ++k) {
      const auto seconds =
          static_cast<qint64>(86'400.0 * static_cast<double>(random.below(80'000) - 40'000)) +
          (k % 2 == 0 ? 0 : random.below(86'400));
      const QDateTime moment = epoch.addSecs(seconds);
      const QDate date = moment.date();
      const auto part = [&](CalendarPart which) {
        return partOfDate(which, yearsAt(static_cast<double>(seconds)));
      };
      VERIFY_NEAR(part(CalendarPart::Hour), moment.time().msecsSinceStartOfDay() / 3.6e6, 1e-9);
      QCOMPARE(part(CalendarPart::Weekday) + 1, date.dayOfWeek());
      QCOMPARE(part(CalendarPart::Day), date.day());
      QCOMPARE(part(CalendarPart::DaysLeft) + 1, date.daysInMonth() - date.day() + 1);
      VERIFY_NEAR(part(CalendarPart::Month), date.month() + (date.day() - 1) / 31.0, 1e-12);
    }
  }

  void onlyTheCyclesThatRecurGiveInputs() {
    using enum CalendarPart;
    const auto partsOf = [](int count, double daysApart) {
      std::vector<double> dates(count);
      for (int k = 0; k < count; ++k) dates[k] = yearsAt(86'400 * (18'000 + k * daysApart));
      return partsThatRecur(dates);
    };
    QCOMPARE(partsOf(100, 1.0 / 24), std::vector{Hour});
    QCOMPARE(partsOf(100, 1), (std::vector{Weekday, Day, DaysLeft}));
    QCOMPARE(partsOf(100, 7), (std::vector{Day, DaysLeft, Month}));
    QCOMPARE(partsOf(100, 30), std::vector{Month});
    QVERIFY(partsOf(100, 365).empty() && partsOf(1, 1).empty());
  }

  void aDailySeasonFollowsTheLocalClock() {
    const QDateTime start = QDateTime::fromString("2023-03-05T00:00:00Z", Qt::ISODate);
    const Fits fits = bestFit(tableOf("time,load", 620, [&](int row, double noise) {
      const QDateTime local =
          start.addSecs(qint64{3600} * row).toOffsetFromUtc(row < 505 ? 3600 : 7200);
      return local.toString(Qt::ISODate) + "," +
             QString::number((local.time().hour() / 6 == 2 ? 70 : 50) + noise);
    }));
    VERIFY_BELOW(*fits.trained[0].fit->testError, 1.3 * kNoise);
    VERIFY_BELOW(*fits.baselines.lastSeason.value().measures[Metric::Error].value, 2 * kNoise);
  }

  void severalSeriesAndACovariateAreOrdinaryInputs() {
    const Fits fits = bestFit(tableOf("day,shop,heat,sales", 600, [](int row, double noise) {
      const QDate day = QDate(2022, 1, 3).addDays(row / 3);
      const int heat = row / 3 * 37 % 11;
      const double sales =
          20.0 * (row % 3) + (day.dayOfWeek() > 5 ? 15 : 0) + heat + 0.01 * row + noise;
      return QString("%1,%2,%3,%4")
          .arg(day.toString(Qt::ISODate), QString(QChar('a' + row % 3)))
          .arg(heat)
          .arg(sales);
    }));
    QVERIFY(fits.settings.data.calendar && fits.data->isSeries());
    VERIFY_BELOW(*fits.trained[0].fit->testError, 1.5 * kNoise);
  }

  void aSteepTrendGoesOnBesideASeasonThoughSomeDatesAreBlank() {
    const Fits fits = bestFit(tableOf("day,offer,sales", 600, [](int row, double noise) {
      const QDate day = QDate(2022, 1, 3).addDays(row);
      const int offer = row * 37 % 11 / 8;
      const double sales = 0.1 * row + 4 * offer + (day.dayOfWeek() > 5 ? 3 : 0) + noise;
      return QString("%1,%2,%3")
          .arg(row == 290 ? "" : day.toString(Qt::ISODate))
          .arg(offer)
          .arg(sales);
    }));
    VERIFY_BELOW(*fits.trained[0].fit->testError, 1.3 * kNoise);
    QVERIFY(fits.baselines.lastSeason);
  }

  void eachSeriesRepeatsItsOwnLastSeason() {
    const DataSource source = tableOf("month,shop,sales", 120, [](int row, double) {
      const QDate month = QDate(2018, 1, 1).addMonths(row % 60);
      return QString("%1,%2,%3")
          .arg(month.toString(Qt::ISODate), row < 60 ? "north" : "south")
          .arg((row < 60 ? 100.5 : 7.5) * month.month());
    });
    const Baselines::Repeated season = train({source, {}}).baselines.lastSeason.value();
    QCOMPARE(season.name, "last year");
    QCOMPARE(season.measures[Metric::Error].value, 0.0);
  }

  void noStretchIsForecastFromItsFuture() {
    const DataSource source = tableOf("day,y", 200, [](int row, double noise) {
      return QDate(2020, 1, 1).addDays(row / 2).toString(Qt::ISODate) + "," +
             QString::number(noise);
    });
    const auto data = setupOf({source, {}}).data;
    const FoldPlan plan = withEarlierStretch(planFolds(*data), *data);
    QCOMPARE(plan.folds(), 2);
    for (int fold = 0; fold < 2; ++fold) {
      const auto timeOf = [&](Index row) { return data->train.times[row]; };
      QCOMPARE_LT(timeOf(std::ranges::max(plan.trainingRows(fold, plan.rows), {}, timeOf)),
                  timeOf(std::ranges::min(plan.heldOut[fold], {}, timeOf)));
    }
  }
};

BOCHNER_SUITE(SeriesTest)

}  // namespace bochner::test

#include "series_test.moc"
