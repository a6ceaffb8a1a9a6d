#include "core/analyses/error_curves.h"

#include "core/analyses/curve.h"
#include "core/analyses/fits.h"
#include "core/features/family_table.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class ErrorCurvesTest : public QObject {
  Q_OBJECT

 private slots:
  void kernelErrorAveragesToItsTheoryLine() {
    constexpr int kSeeds = 300;
    Stages stages;
    Document document = smallDocument();
    document.settings.generated.points = 40;
    std::erase_if(document.settings.methods, [](const Method* method) {
      return !method->drawsFeatures() || method->family->variance == nullptr;
    });
    Matrix ratios(kSeeds, document.settings.methods.size());
    for (document.settings.seed = 0; document.settings.seed < kSeeds; ++document.settings.seed) {
      const Fits run = train(document, stages);
      for (Index f = 0; f < ratios.cols(); ++f) {
        const KernelError error = run.trained[f].kernelError.value();
        ratios(document.settings.seed, f) = std::pow(error.measured / error.expected.value(), 2);
      }
    }
    for (const auto column : ratios.colwise()) {
      VERIFY_NEAR(column.mean(), 1.0,
                  4 * (column.array() - column.mean()).matrix().norm() / kSeeds);
    }
  }

  void curvesAreMadeOfSingleRuns() {
    Document document = smallDocument();
    document.settings.methods = {&methodOf(kFourier), &methodOf(kBinning), &methodOf(kNystroem),
                                 &exactMethod()};
    Stages stages;
    const ErrorCurves tests = traceTestErrors({document}, stages, Execution());
    const ErrorCurves kernels = traceKernelErrors({document}, stages, Execution());
    for (const Family* family : {&kFourier, &kBinning, &kNystroem}) {
      double testError = 0;
      double squaredKernelError = 0;
      for (document.settings.seed = 0; document.settings.seed < kSeedsPerPoint;
           ++document.settings.seed) {
        const MethodFit single = *train(document).find(methodOf(*family));
        testError += single.fit->testError.value() / kSeedsPerPoint;
        squaredKernelError += std::pow(single.kernelError->measured, 2) / kSeedsPerPoint;
      }
      const CurvePoint& tested = tests.curves.at(&methodOf(*family)).at(5);
      QCOMPARE(tested.setting, document.settings.draws);
      VERIFY_NEAR(tested.mean, testError, 1e-12);
      VERIFY_NEAR(kernels.curves.at(&methodOf(*family)).at(5).mean, std::sqrt(squaredKernelError),
                  1e-12);
    }
    QCOMPARE(tests.levels.at(&exactMethod()),
             train(document).find(exactMethod())->fit->testError.value());
  }

  void aCurveAlongAnotherSettingPassesThroughItsFits() {
    for (const NumberField* field : {&fields::kLengthScale, &fields::kLambda}) {
      Document document = smallDocument();
      document.settings.methods = {&methodOf(kBinning), &exactMethod()};
      Stages stages;
      const ErrorCurves found = traceTestErrors({document, field}, stages, Execution());
      for (const std::size_t step : {2, 9}) {
        field->set(document.settings, found.values.at(step));
        for (const MethodFit& result : train(document).trained)
          VERIFY_NEAR(found.curves.at(result.method).at(step).mean, result.fit->testError.value(),
                      1e-12);
      }
    }
  }
};

BOCHNER_SUITE(ErrorCurvesTest)

}  // namespace bochner::test

#include "error_curves_test.moc"
