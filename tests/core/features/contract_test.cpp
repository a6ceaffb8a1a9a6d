#include <cmath>
#include <utility>

#include "core/base/quantiles.h"
#include "core/features/family_table.h"
#include "core/io/files/qt_text.h"
#include "core/kernels/kernel_table.h"
#include "core/linalg/rounded_gram.h"
#include "core/linalg/simd.h"
#include "core/settings/fields.h"
#include "core/solvers/ridge.h"
#include "tests/support/data.h"
#include "tests/support/lapack.h"

Q_DECLARE_METATYPE(const bochner::KernelShape*)
Q_DECLARE_METATYPE(const bochner::Family*)

namespace bochner::test {

/// What every family of feature maps owes, with every kernel that it supports.
class ContractTest : public QObject {
  Q_OBJECT

  static constexpr double kLengthScale = 1.5;
  static constexpr double kStandardErrors = 4;

  struct Case {
    const KernelShape* kernel;
    const Family* family;

    DrawnFeatures draw(const Matrix& rows, Index draws, std::uint32_t seed = 0,
                       int threads = 2) const {
      return family->draw({{*kernel, kLengthScale}, draws, seed}, rows,
                          Execution().withThreads(threads));
    }
  };

  static Case current() {
    QFETCH(const KernelShape*, kernel);
    QFETCH(const Family*, family);
    return {kernel, family};
  }

  static void everyCase() {
    QTest::addColumn<const KernelShape*>("kernel");
    QTest::addColumn<const Family*>("family");
    for (const KernelShape* kernel : kernelShapes()) {
      for (const Family* family : kFamilies) {
        // The linear kernel has no draws, and is tested among the sums.
        if (!family->supports(*kernel) || kernel == &kLinear) continue;
        // A polynomial's matrix has so low a rank that landmarks make it exactly, as is tested
        // below.
        if (kernel == &kPolynomial && family->adaptive) continue;
        QTest::newRow(qPrintable(toQt(kernel->id) + " " + toQt(family->id))) << kernel << family;
      }
    }
  }

  /// Two rows at an offset along no axis, and on both sides of 0.
  static Matrix pair(double stretch = 1) {
    return Matrix{{-0.15, 0.6}, {-0.15 + 0.4 * stretch, 0.6 - 0.9 * stretch}};
  }

  static double kernelOfPair(const KernelShape& kernel, double stretch = 1) {
    return Kernel{kernel, kLengthScale}(pair(stretch), pair(stretch))(1, 0);
  }

  /// z(x)·z(y) from many seeds.
  static Eigen::ArrayXd estimates(const Case& drawn, Index draws) {
    const Matrix rows = pair();
    const Execution serial = Execution().withThreads(1);
    return Eigen::ArrayXd::NullaryExpr(3000, [&](Index seed) {
      return drawn.draw(rows, draws, seed, 1).map->innerProducts(rows, serial)(1, 0);
    });
  }

  static double standardErrorsFrom(const Eigen::ArrayXd& sample, double expected) {
    const double variance = (sample - sample.mean()).square().mean();
    return std::abs(sample.mean() - expected) /
           std::sqrt(variance / static_cast<double>(sample.size()));
  }

 private slots:
  void isUnbiasedWithTheVarianceOfTheory_data() { everyCase(); }
  void isUnbiasedWithTheVarianceOfTheory() {
    constexpr Index kDraws = 8;
    const Case drawn = current();
    const double k = kernelOfPair(*drawn.kernel);
    if (drawn.family->adaptive) {  // With every row to adapt to, it is exact.
      VERIFY_NEAR(drawn.draw(pair(), kDraws).map->innerProducts(pair(), Execution())(1, 0), k,
                  1e-9);
      return;
    }
    const Eigen::ArrayXd sample = estimates(drawn, kDraws);
    VERIFY_BELOW(standardErrorsFrom(sample, k), kStandardErrors);
    if (!drawn.kernel->shiftInvariant()) return;
    // A family with no formula owes less variance than the independent draws that it improves on.
    const Family& theory = drawn.family->variance != nullptr ? *drawn.family : kFourier;
    const double variance = theory.variance(k, kernelOfPair(*drawn.kernel, 2)) / kDraws;
    if (&theory == drawn.family) {
      VERIFY_BELOW(standardErrorsFrom((sample - k).square(), variance), kStandardErrors);
    } else {
      VERIFY_BELOW((sample - k).square().mean(), variance);
    }
  }

  void orthogonalFrequenciesCancelTheFirstTermOfTheError() {
    // In the plane, cos²θ + sin²θ = 1 leaves only the lengths random, which about halves the
    // variance.
    const double k = kernelOfPair(kGaussian);
    const double independent = kFourier.variance(k, kernelOfPair(kGaussian, 2)) / 8;
    VERIFY_BELOW((estimates({&kGaussian, &kOrthogonal}, 8) - k).square().mean(), 0.8 * independent);
  }

  void nystroemIsTheProjectionOntoItsLandmarks() {
    const Matrix rows = randomMatrix(12, 2, 13);
    const Matrix unseen = 2 * randomMatrix(5, 2, 14);
    const Kernel kernel{shapeOf("matern32"), 1};
    const Matrix between = kernel(unseen, rows);
    const Matrix z = featuresOf(*kNystroem.draw({kernel, 100}, rows, Execution()).map, unseen);
    VERIFY_BELOW(largestDifference(z * z.transpose(),
                                   between * solved(kernel(rows, rows), between.transpose())),
                 1e-7);
  }

  void wrongSamplersFailThatTest() {
    KernelShape doubled = kGaussian;
    doubled.frequency = [](ParameterValues values, std::span<const double> perInput, double shared,
                           std::span<double> omega) {
      kGaussian.frequency(values, perInput, shared, omega);
      for (double& value : omega) value *= 2;
    };
    VERIFY_BELOW(3 * kStandardErrors,
                 standardErrorsFrom(estimates({&doubled, &kFourier}, 8), kernelOfPair(kGaussian)));

    KernelShape cauchyPitches = kLaplacian;
    cauchyPitches.pitch = [](ParameterValues, double u) { return std::abs(quantile::cauchy(u)); };
    VERIFY_BELOW(3 * kStandardErrors, standardErrorsFrom(estimates({&cauchyPitches, &kBinning}, 8),
                                                         kernelOfPair(kLaplacian)));
  }

  void earlierDrawsDoNotDependOnD_data() { everyCase(); }
  void earlierDrawsDoNotDependOnD() {
    const Matrix rows = randomMatrix(9, 3, 1);
    const auto features = [&](Index draws, std::uint32_t seed) -> Matrix {
      return featuresOf(*current().draw(rows, draws, seed).map, rows) *
             (current().family->adaptive ? 1 : std::sqrt(draws));
    };
    const Matrix few = features(5, 7);
    VERIFY_BELOW(largestDifference(few, features(101, 7).leftCols(few.cols())), 1e-12);
    VERIFY_BELOW(0.1, largestDifference(few, features(101, 8).leftCols(few.cols())));
  }

  void everyOperationIsOfTheSameZ_data() { everyCase(); }
  void everyOperationIsOfTheSameZ() {
    const Execution execution;
    // Landmarks are spread out, or random weights would magnify the rounding of their inverse.
    // Where distance does not part them, more inputs do.
    const bool adaptive = current().family->adaptive;
    const Index inputs = adaptive && current().kernel->recipe == nullptr ? 8 : 2;
    const Matrix rows = (adaptive && inputs == 2 ? 12 : 1) * randomMatrix(250, inputs, 2);
    const DrawnFeatures drawn = current().draw(rows, 70);
    const Design& design = *drawn.design;
    const Matrix z = featuresOf(*drawn.map, rows);
    const Matrix u = randomMatrix(z.rows(), 2, 3);
    const Matrix w = randomMatrix(z.cols(), 2, 4);
    VERIFY_BELOW(largestDifference(design.times(w, execution), z * w), 1e-12);
    VERIFY_BELOW(largestDifference(design.transposeTimes(u, execution), z.transpose() * u), 1e-12);
    VERIFY_BELOW(
        largestDifference(mirrored(design.innerProducts(execution)) * u, z * (z.transpose() * u)),
        1e-11);
    VERIFY_BELOW(largestDifference(design.innerProductsTimes(u.col(0), execution),
                                   z * (z.transpose() * u.col(0))),
                 1e-11);
    for (const auto& [precision, tolerance] :
         {std::pair{Precision::Double, 1e-11}, {Precision::Single, 1e-4}}) {
      const NormalEquations equations = design.normalEquations(u, precision, execution);
      // Rounding Z by E adds (EᵀZ + ZᵀE)w, and `rounding` states the size of E.
      const double stated =
          equations.rounding * ((z * w).norm() + z.norm() * w.norm() / std::sqrt(z.cols()));
      VERIFY_BELOW(equations.rounding, 2 * kGramRounding * z.norm() / std::sqrt(z.rows()));
      VERIFY_BELOW((mirrored(equations.gram) * w - z.transpose() * (z * w)).norm(),
                   1e-10 + 2 * stated);
      VERIFY_BELOW(largestDifference(equations.rightSide, z.transpose() * u), tolerance);
    }
    const DualSystem dual = design.dualSystem(u, 0.5, execution);
    const Matrix image = z * (z.transpose() * u) + 0.5 * u;
    VERIFY_BELOW(largestDifference(dual.times(dual.rightSide),
                                   dual.order.empty() ? image : image(dual.order, Eigen::all)),
                 1e-11);

    const Matrix unseen = 4 * randomMatrix(20, inputs, 5);
    const Matrix zUnseen = featuresOf(*drawn.map, unseen);
    VERIFY_BELOW(largestDifference(mirrored(drawn.map->innerProducts(unseen, execution)),
                                   zUnseen * zUnseen.transpose()),
                 1e-12);
  }

  void planeEqualsItsPoints_data() { everyCase(); }
  void planeEqualsItsPoints() {
    const Matrix rows = randomMatrix(50, 3, 6);
    const auto map = current().draw(rows, 150).map;
    const Matrix weights = randomMatrix(map->columns(), 2, 7);
    const Plane plane{randomMatrix(1, 3, 8), randomMatrix(1, 3, 9), randomMatrix(1, 3, 10),
                      Vector::LinSpaced(5, -1, 1), Vector::LinSpaced(13, -1, 2)};
    Matrix points(plane.size(), 3);
    for (Index p = 0; p < plane.size(); ++p) {
      points.row(p) = plane.origin + plane.u(p % 5) * plane.across + plane.v(p / 5) * plane.up;
    }
    VERIFY_BELOW(largestDifference(map->applyOnPlane(plane, weights, Execution()),
                                   map->apply(points, weights, Execution())),
                 1e-10);
  }

  void threadsAndTargetsChangeOnlyRounding_data() { everyCase(); }
  void threadsAndTargetsChangeOnlyRounding() {
    const Case drawn = current();
    const Matrix rows = randomMatrix(401, 3, 11);
    const auto scores = [&](Index draws, int threads) {
      const Execution execution = Execution().withThreads(threads);
      DrawnFeatures features = drawn.draw(rows, draws, 0, threads);
      RidgeProblem ridge(std::move(features.design), smoothTarget(rows));
      return features.map->apply(rows, ridge.solve(0.1, execution).weights, execution);
    };
    for (const Index draws : {11, 420}) {  // The primal system, and the dual.
      const Matrix expected = scores(draws, 1);
      for (const int threads : {2, 7})
        VERIFY_BELOW(largestDifference(scores(draws, threads), expected), 1e-10);
      for (const simd::Target& target : simd::targets()) {
        const simd::ScopedTarget use(target);
        VERIFY_BELOW(largestDifference(scores(draws, 2), expected), 1e-9);
      }
    }
  }

  void sixLandmarksMakeAQuadraticKernelOfTwoInputs() {
    const Matrix rows = randomMatrix(40, 2, 12);
    const Matrix z = featuresOf(*Case{&kPolynomial, &kNystroem}.draw(rows, 6).map, rows);
    VERIFY_BELOW(
        largestDifference(z * z.transpose(), Kernel(kPolynomial, kLengthScale)(rows, rows)), 1e-4);
  }

  void convergesToExactRidge_data() { everyCase(); }
  void convergesToExactRidge() {
    const Case drawn = current();
    const Matrix rows = randomMatrix(100, 2, 12);
    Document document{sourceOf(rows, smoothTarget(rows)), {}};
    document.settings.kernel = *drawn.kernel;
    document.settings.methods = {&methodOf(*drawn.family), &exactMethod()};
    document.settings.lambda = 1;
    Stages stages;
    const auto distanceAt = [&](Index draws) {
      document.settings.draws = draws;
      double squares = 0;
      for (document.settings.seed = 0; document.settings.seed < 4; ++document.settings.seed) {
        squares += std::pow(train(document, stages).trained[0].differenceFromExact.value(), 2);
      }
      return std::sqrt(squares / 4);
    };
    // A hundred times the draws should give a tenth of the distance.
    const double near = distanceAt(6400);
    VERIFY_BELOW(near, distanceAt(64) / 4);
    VERIFY_BELOW(near, 0.03);
  }
};

BOCHNER_SUITE(ContractTest)

}  // namespace bochner::test

#include "contract_test.moc"
