#include "core/analyses/fits.h"
#include "core/io/tables/data_file.h"
#include "core/kernels/kernel_table.h"
#include "core/scaling/scaling_learner.h"
#include "core/settings/fields.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class InputScalesTest : public QObject {
  Q_OBJECT

  static Matrix scoresWith(const Matrix& rows, const Vector& targets, const Method& method,
                           Settings settings) {
    settings.methods = {&method};
    return testScores(train({sourceOf(rows, targets), settings}), method);
  }

 private slots:
  void factorsMultiplyTheInputsForEveryMethod() {
    const Matrix rows = randomMatrix(60, 3, 1);
    const Vector targets = smoothTarget(rows);
    Settings equal = everyRidge();
    equal.data.scaling = &kNoScaling;
    equal.draws = 16;
    Settings scaled = equal;
    scaled.data.inputScales.factors = {2, 0, 0.25};
    const Matrix multiplied = rows * Vector{{2, 0, 0.25}}.asDiagonal();
    for (const Method& method : allMethods()) {
      if (method.canUse(equal.kernel))
        VERIFY_BELOW(largestDifference(scoresWith(rows, targets, method, scaled),
                                       scoresWith(multiplied, targets, method, equal)),
                     1e-6);
    }
  }

  void aColumnOfCategoriesHasOneFactor() {
    Document document{
        readData({DataOrigin::memory("data", "c,x,y\nu,1,1\nv,2,2.5\nw,4,3\nu,8,4\n")}), {}};
    document.settings.data.testFraction = 0;
    fields::kInputScales.set(document.settings, "0.5, 1");
    const Matrix inputs = setupOf(document).data->train.inputs.dense();
    QCOMPARE(Vector(inputs.leftCols(3).rowwise().sum()), Vector::Constant(4, 0.5));

    const auto refusal = [&](const char* text) {
      return messageOf<SettingsError>([&] {
        fields::kInputScales.set(document.settings, text);
        setupOf(document);
      });
    };
    VERIFY_CONTAINS(refusal("1,1,1,1"), "input-scales has 4 numbers, but data has 2 input columns");
    VERIFY_CONTAINS(refusal("1,-2"), "input-scales has “-2”, which is negative");
    VERIFY_CONTAINS(refusal("0,0"), "input-scales are all zero");
    VERIFY_CONTAINS(refusal("1,nan"), "input-scales has “nan”");
  }

  void learningFindsTheInputsThatMatter() {
    const Matrix rows = randomMatrix(200, 6, 1);
    const Vector targets = (5 * rows.col(0).array()).sin() + rows.col(1).array() +
                           0.05 * randomMatrix(200, 1, 2).array();
    for (const KernelShape* shape : kernelShapes()) {
      Document document{sourceOf(rows, targets), {}};
      document.settings.kernel = *shape;
      document.settings.data.inputScales.toBeLearned = true;
      const std::vector<double> factors = setupOf(document).settings.data.inputScales.factors;
      QCOMPARE(factors.at(0), 1.0);
      VERIFY_BELOW(3 * *std::max_element(factors.begin() + 2, factors.end()), factors[1]);
    }
  }

  void aConstantTargetOrInputLeavesFiniteFactors() {
    Matrix rows = randomMatrix(30, 2, 1);
    rows.col(1).setConstant(7);
    for (const Vector& targets : {Vector(Vector::Constant(30, 0.5)), Vector(1e90 * rows.col(0))}) {
      const std::vector<double> factors =
          learnInputScales(kGaussian, *setupOf({sourceOf(rows, targets), {}}).data, Execution());
      QVERIFY(std::isfinite(factors[0] + factors[1]));
    }
  }

  void ranksAreThoseOfTheTrainingValues() {
    const std::vector<double> values{10, -3, 1e6, 10, 0.5};
    const Transform transform = kRankScaling.fit({values});
    const std::vector<double> middleRanks{0.6, 0.1, 0.9, 0.6, 0.3};
    for (std::size_t i = 0; i < values.size(); ++i)
      VERIFY_NEAR(transform.warped(values[i]), middleRanks[i], 1e-15);
    VERIFY_NEAR(transform.warped(-1.25), 0.2, 1e-15);
    VERIFY_NEAR(transform.warped(1e90), 0.9, 1e-6);
    VERIFY_NEAR(transform.unscaled(transform.scaled(2e6)), 2e6, 100);

    const Vector many = (10 * randomMatrix(20'000, 1, 1).array()).exp();
    const Transform thinned = kRankScaling.fit({{many.data(), 20'000}});
    for (const double value : many.head(50))
      VERIFY_NEAR(thinned.warped(value),
                  static_cast<double>((many.array() < value).count()) / 20'000, 1e-3);
  }
};

BOCHNER_SUITE(InputScalesTest)

}  // namespace bochner::test

#include "input_scales_test.moc"
