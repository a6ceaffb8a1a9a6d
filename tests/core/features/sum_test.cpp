#include "core/features/family_table.h"
#include "core/features/term_scores.h"
#include "core/settings/kernel_text.h"
#include "core/settings/validation.h"
#include "core/solvers/ridge.h"
#include "tests/support/data.h"
#include "tests/support/lapack.h"
#include "tests/support/suite.h"

namespace bochner::test {

class SumTest : public QObject {
  Q_OBJECT

  /// A sum with unlike amplitudes for each family.
  static Kernel sumFor(const Family& family) {
    if (&family == &kBinning)
      return parseKernel("laplacian(amplitude=2) + hat(length-scale=3, amplitude=0.5)");
    if (&family == &kSketch)
      return parseKernel(
          "polynomial(degree=3) + linear + polynomial(length-scale=3, amplitude=0.5)");
    if (&family == &kNeurons)
      return parseKernel("relu(amplitude=2) + linear + relu(length-scale=3, amplitude=0.5)");
    const std::string last = &family == &kOrthogonal ? "matern32(" : "periodic(period=2, decay=4, ";
    return parseKernel("gaussian(amplitude=2) + linear(length-scale=2) + " + last +
                       "amplitude=0.5) + linear(amplitude=0.3)");
  }

 private slots:
  void aSumIsUnbiasedWithTheVarianceOfItsTerms() {
    constexpr Index kSeeds = 3000;
    const Matrix pair{{-0.15, 0.6}, {0.25, -0.3}};
    const Execution serial = Execution().withThreads(1);
    for (const Family* family : kFamilies) {
      const Kernel kernel = sumFor(*family);
      const Eigen::ArrayXd errors = Eigen::ArrayXd::NullaryExpr(kSeeds, [&](Index seed) {
        const auto map =
            family->draw({kernel, 7, static_cast<std::uint32_t>(seed)}, pair, serial).map;
        return map->innerProducts(pair, serial)(1, 0) - kernel(pair, pair)(1, 0);
      });
      VERIFY_BELOW(std::abs(errors.mean()), 4 * std::sqrt(errors.square().mean() / kSeeds) + 1e-8);
      if (family->variance != nullptr)
        VERIFY_NEAR(
            errors.square().mean() / EstimateVariance(kernel, pair, pair).of(*family, 7)(1, 0), 1,
            0.11);
    }
  }

  void aFaintTermGetsAsManyDrawsAsAnother() {
    const Matrix rows = randomMatrix(5, 1, 1);
    const auto map =
        kFourier.draw({parseKernel("gaussian + wave(amplitude=1e-3)"), 10}, rows, Execution()).map;
    const Eigen::ArrayXd norms = featuresOf(*map, rows).colwise().norm();
    QCOMPARE((norms < 0.01).count(), 10);
  }

  void theLinearKernelIsExactAtAnyD() {
    const Matrix rows = randomMatrix(6, 70, 2);
    const Kernel kernel = parseKernel("linear(length-scale=2, amplitude=3)");
    const Matrix z = featuresOf(*kFourier.draw({kernel, 1}, rows, Execution()).map, rows);
    QCOMPARE(z.cols(), 71);
    VERIFY_BELOW(largestDifference(z * z.transpose(), kernel(rows, rows)), 1e-12);
  }

  void ridgeAndItsEvidenceAreThoseOfTheFeatures() {
    const Matrix rows = randomMatrix(150, 2, 3);
    const Vector y = smoothTarget(rows);
    for (const Family* family : kFamilies) {
      for (const Index draws : {5, 90}) {
        const Kernel kernel = sumFor(*family);
        DrawnFeatures drawn = family->draw({kernel, draws}, rows, Execution());
        const Matrix z = featuresOf(*drawn.map, rows);
        const Matrix a = z * z.transpose() + 0.1 * Matrix::Identity(150, 150);
        const Vector alpha = solved(a, y);
        const Solution found =
            RidgeProblem(std::move(drawn.design), y).solve(0.1, Execution(), Solver::Direct);
        const Vector scores = z * (z.transpose() * alpha);
        VERIFY_BELOW(largestDifference(z * found.weights, scores), 1e-7);
        VERIFY_NEAR(150 * std::pow(found.summary.evidence.value().signal(), 2) / y.dot(alpha), 1,
                    1e-7);
        VERIFY_NEAR(found.summary.evidence.value().logDeterminant, logDeterminantOf(a), 1e-6);
        VERIFY_BELOW(
            largestDifference(
                termScores(*drawn.map, found.weights, kernel, rows, Execution()).rowwise().sum(),
                scores),
            1e-6);
      }
    }
  }

  void aMethodNamesTheTermThatRulesItOut() {
    VERIFY_CONTAINS(toQt(kernelProblem(methodOf(kBinning), parseKernel("hat + periodic")).value()),
                    "term 2, the Periodic kernel");
    VERIFY_CONTAINS(toQt(kernelProblem(methodOf(kCvm), parseKernel("relu + hat")).value()),
                    "term 1");
  }
};

BOCHNER_SUITE(SumTest)

}  // namespace bochner::test

#include "sum_test.moc"
