#include "core/analyses/analysis.h"
#include "core/analyses/boundaries.h"
#include "core/analyses/decision_maps.h"
#include "core/analyses/fits.h"
#include "core/analyses/map_settings.h"
#include "core/base/errors.h"
#include "core/data/generators.h"
#include "core/features/family_table.h"
#include "core/figures/figure.h"
#include "core/io/files/qt_text.h"
#include "core/kernels/kernel_table.h"
#include "core/settings/fields.h"
#include "tests/support/data.h"

namespace bochner::test {

class StagesTest : public QObject {
  Q_OBJECT

  static const Fit& fitOf(const Fits& run, const Family& family) {
    return *run.find(methodOf(family))->fit;
  }

 private slots:
  void stagesAreRedoneOnlyWhenTheirSettingsChange() {
    Stages stages;
    Document document = smallDocument();
    const Fits first = train(document, stages);

    document.settings.draws = 64;
    const Fits moreDraws = train(document, stages);
    QCOMPARE(moreDraws.data, first.data);
    QCOMPARE(moreDraws.find(exactMethod())->fit, first.find(exactMethod())->fit);
    QCOMPARE(fitOf(moreDraws, kFourier).model.map->columns(), 128);

    document.settings.lambda = 2;
    const Fits moreRidge = train(document, stages);
    for (const Family* family : {&kFourier, &kBinning, &kNystroem}) {
      QCOMPARE(fitOf(moreRidge, *family).model.map, fitOf(moreDraws, *family).model.map);
      // A reused stage shows what it first cost.
      QCOMPARE(fitOf(moreRidge, *family).seconds.features,
               fitOf(moreDraws, *family).seconds.features);
    }
  }

  void aCachedRunEqualsAFreshOneAfterAnyChange() {
    const std::vector<std::function<void(Document&)>> changes{
        [](Document& r) { r.settings.lambda *= 3; },
        [](Document& r) { r.settings.draws += 5; },
        [](Document& r) { r.settings.cost = 7; },
        [](Document& r) { ++r.settings.seed; },
        [](Document& r) { r.settings.kernel = shapeOf("hat"); },
        [](Document& r) { r.settings.lengthScale = 0.7; },
        [](Document& r) { r.settings.exactRows = 40; },
        [](Document& r) { r.settings.data.scaling = &kMinMaxScaling; },
        [](Document& r) { ++r.settings.data.splitSeed; },
        [](Document& r) { r.settings.data.testFraction = 0.3; },
        [](Document& r) { r.settings.generated.noise = 0.4; },
        [](Document& r) { r.settings.generated.points = 90; },
        [](Document& r) { r.source.rows = findGenerator("blobs"); },
        [](Document& r) { r.settings.data.positive = "1"; }};
    Stages stages;
    Document document = smallDocument();
    for (const Learner* rival : {&kSvm, &kCvm}) document.settings.setUses(methodOf(*rival), true);
    train(document, stages);
    for (const auto& change : changes) {
      change(document);
      const Fits cached = train(document, stages);
      const Fits fresh = train(document);
      for (const Method* method : document.settings.methods) {
        VERIFY_BELOW(largestDifference(testScores(cached, *method), testScores(fresh, *method)),
                     1e-10);
      }
      VERIFY_NEAR(cached.trained[0].kernelError->measured, fresh.trained[0].kernelError->measured,
                  1e-12);
    }
  }

  void theSeedMovesOnlyTheFeatures() {
    Document document = smallDocument();
    document.settings.exactRows = 50;
    const Fits before = train(document);
    document.settings.seed = 5;
    const Fits after = train(document);
    QCOMPARE(after.data->train.inputs, before.data->train.inputs);
    QCOMPARE(after.settings.lengthScale, before.settings.lengthScale);
    QCOMPARE(testScores(after, exactMethod()), testScores(before, exactMethod()));
    QCOMPARE(after.trained[0].kernelError->expected, before.trained[0].kernelError->expected);
    QVERIFY(after.trained[0].kernelError->measured != before.trained[0].kernelError->measured);
  }

  // At this size, the Gram matrix is made in floats for a large λ and in doubles for a small one.
  void aWarmGramMatrixGivesTheColdAnswer() {
    Document document = smallDocument();
    document.settings.methods = {&methodOf(kFourier)};
    document.settings.generated.points = 2000;
    document.settings.draws = 256;
    Stages stages;
    for (const double lambda : {1e-6, 10.0, 1e-3, 1.0, 1e-6}) {
      document.settings.lambda = lambda;
      const Matrix warm = testScores(train(document, stages), methodOf(kFourier));
      VERIFY_BELOW(largestDifference(warm, testScores(train(document), methodOf(kFourier))),
                   1e-12 / lambda + 1e-12);
    }
  }
};

BOCHNER_SUITE(StagesTest)

}  // namespace bochner::test

#include "stages_test.moc"
