#include "core/figures/ticks.h"

#include <QDateTime>
#include <set>

#include "core/base/dates.h"
#include "core/base/random.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class TicksTest : public QObject {
  Q_OBJECT

  static QString textsOf(const Ruler& ruler) {
    QStringList texts;
    for (const Tick& tick : ruler.ticks) texts << toQt(tick.text);
    return texts.join('|') + toQt(ruler.labelEnding);
  }

  static Axis between(const char* first, const char* last) {
    const auto years = [](const char* text) {
      return yearsAt(
          static_cast<double>(QDateTime::fromString(text, Qt::ISODate).toSecsSinceEpoch()));
    };
    return {.range = {years(first), years(last)}, .dates = true};
  }

 private slots:
  void anyRangeGetsAFewShortTicksThatDiffer() {
    RandomStream random(Purpose::Probe, 1);
    for (int trial = 0; trial < 3000; ++trial) {
      const bool dates = trial % 3 == 0;
      const double middle =
          dates ? 1000 + 2000 * random.uniform()
                : (random.uniform() - 0.5) * std::pow(10, 390 * random.uniform() - 290);
      const double reach = std::abs(middle) *
                           std::pow(10, dates ? -10 * random.uniform() : 2 - 15 * random.uniform());
      const Axis axis{.range = {middle - reach, middle + reach}, .dates = dates};
      const int most = 2 + trial % 7;
      const Ruler ruler = rulerOf(axis, most);
      std::set<std::string> texts;
      for (const Tick& tick : ruler.ticks) {
        QVERIFY2(axis.range.padded(0.01).contains(tick.position) &&
                     toQt(tick.text).size() <= (dates ? 19 : 14),
                 qPrintable(textsOf(ruler)));
        texts.insert(tick.text);
      }
      QVERIFY2(texts.size() == ruler.ticks.size() && texts.size() >= 2 && std::ssize(texts) <= most,
               qPrintable(textsOf(ruler)));
    }
  }

  void aLargeOffsetGoesIntoTheLabel() {
    QCOMPARE(textsOf(rulerOf({.range = {1e8 - 3, 1e8 + 3}}, 4)), "−2|0|2 − 100,000,000");
    QCOMPARE(textsOf(rulerOf({.range = {-0.5e-300, 2.5e-300}}, 4)), "0|1e-300|2e-300");
    QCOMPARE(formatWithin(1e8 + 2.75, {1e8 - 3, 1e8 + 3}, 3), "100000002.8");
  }

  void datesAreDates() {
    QCOMPARE(textsOf(rulerOf(between("1958-03-01T00:00Z", "2001-12-01T00:00Z"), 4)),
             "1960|1980|2000");
    QCOMPARE(textsOf(rulerOf(between("2023-12-20T00:00Z", "2024-03-05T00:00Z"), 4)),
             "2024-01|2024-02|2024-03");
    QCOMPARE(textsOf(rulerOf(between("2023-12-31T22:50Z", "2024-01-01T00:10Z"), 2)),
             "2023-12-31 23:00|2024-01-01 00:00, UTC");
    const Axis morning = between("2024-05-06T08:50Z", "2024-05-06T11:10Z");
    QCOMPARE(textsOf(rulerOf(morning, 4)), "09:00|10:00|11:00, 2024-05-06 UTC");
    QCOMPARE(formatOn(morning, morning.range.at(0.5)), "2024-05-06 10:00:00");
  }
};

BOCHNER_SUITE(TicksTest)

}  // namespace bochner::test

#include "ticks_test.moc"
