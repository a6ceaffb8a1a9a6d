#include "core/base/random.h"
#include "core/data/prepared_data.h"
#include "core/features/family_table.h"
#include "core/io/models/prediction.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"
#include "tests/support/table_files.h"

namespace bochner::test {

class ManyCategoriesTest : public QObject {
  Q_OBJECT

  /// A table whose first column takes `values` values in turn, each spelled by the pattern.
  static QByteArray tableOf(const char* name, const QString& pattern, int values, int rows) {
    QString text = name + QString(",x,y\n");
    for (int i = 0; i < rows; ++i)
      text += pattern.arg(10'000 + i * 7 % values) +
              QString(",%1.5,%2.25\n").arg(i * 13 % 101).arg(i * 3 % 47);
    return text.toUtf8();
  }

  static Index categoriesIn(const QByteArray& table) {
    return std::ssize(read(table).inputs.at(0).categories);
  }

 private slots:
  void thousandsOfRecurringValuesAreAnInput() {
    QCOMPARE(categoriesIn(tableOf("brand", "b%1", 3001, 12'000)), 3001);
    QCOMPARE(categoriesIn(tableOf("zip", "%1", 1201, 5000)), 1201);
  }

  void identifiersAndFreeTextAreLeftOut() {
    VERIFY_CONTAINS(notesOf(read(tableOf("ref", "r%1", 3001, 4000))), "hardly recurs");
    VERIFY_CONTAINS(
        notesOf(read(tableOf("review", "it was as good as they said in %1", 307, 2000))),
        "free text");
    VERIFY_CONTAINS(notesOf(read(tableOf("word", "w%1", 10'007, 40'000))), "over 10,000");
    QCOMPARE(read(tableOf("customer id", "c%1", 307, 2000)).inputs.size(), 1U);
  }

  /// Each of 250 shops has twelve rows and a target near 0. Another 300 have one row, near 10.
  void anUnseenValueGetsWhatTheRareOnesHad() {
    RandomStream random(Purpose::Sample, 3);
    QString text = "shop,x,y\n";
    for (int i = 0; i < 3300; ++i) {
      const bool rare = i % 11 == 0;
      text += QString("%1,%2,%3\n")
                  .arg(rare ? QString("new%1").arg(i) : QString("old%1").arg((i - i / 11) % 250))
                  .arg(random.uniform())
                  .arg((rare ? 10 : 0) + random.uniform() - 0.5);
    }
    Settings settings;
    settings.methods = {&exactMethod()};
    settings.lambda = 1e-3;  // A strong ridge would shrink the rare rows towards the mean.
    settings.data.testFraction = 0;
    const Fits fits = train({readData({inMemory(text.toUtf8())}), settings}, Execution());
    QCOMPARE(fits.data->inputs(), 251);

    const SavedModel saved =
        readModel(DataOrigin::memory("m", packModel(savedModelOf(fits, fits.trained[0]))));
    const Dataset rows =
        readForModel(saved, inMemory("shop,x\nnever,0.5\nnew0,0.5\nold7,0.5\n"), {}, Execution());
    const std::vector<Index> all{0, 1, 2};
    const Matrix scores =
        saved.model.scores(saved.model.schema->encoder.encode(rows, all, Execution()), Execution());
    VERIFY_NEAR(scores(0, 0), 10.0, 0.5);
    QCOMPARE(scores(1, 0), scores(0, 0));
    VERIFY_NEAR(scores(2, 0), 0.0, 0.5);
    QVERIFY(!notesOf(rows).contains("no training row"));
  }
};

BOCHNER_SUITE(ManyCategoriesTest)

}  // namespace bochner::test

#include "many_categories_test.moc"
