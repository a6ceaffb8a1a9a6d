#include "core/features/family_table.h"
#include "core/features/float_features.h"
#include "core/kernels/kernel_table.h"
#include "core/linalg/cholesky.h"
#include "core/settings/fields.h"
#include "tests/support/data.h"
#include "tests/support/lapack.h"
#include "tests/support/reference.h"
#include "tests/support/suite.h"

namespace bochner::test {

class RidgeTest : public QObject {
  Q_OBJECT

  /// Fitted values by the direct solver, in double precision.
  static Matrix directFit(const Design& design, const Matrix& y, double lambda) {
    const Execution execution;
    if (design.rows() < design.columns()) {
      const Cholesky factor([&] { return design.innerProducts(execution); }, lambda, execution);
      return y - lambda * factor.solve(y, execution);
    }
    const NormalEquations equations = design.normalEquations(y, Precision::Double, execution);
    const Cholesky factor([&] { return equations.gram; }, lambda, execution);
    return design.times(factor.solve(equations.rightSide, execution), execution);
  }

  static double distanceFromDirect(const Family& family, const DrawSettings& draw,
                                   const Matrix& rows, double lambda) {
    const Matrix y = smoothTarget(rows) + 0.1 * randomMatrix(rows.rows(), 1, 9);
    DrawnFeatures drawn = family.draw(draw, rows, Execution());
    const Matrix expected = directFit(*drawn.design, y, lambda);
    const Solution solution = RidgeProblem(std::move(drawn.design), y).solve(lambda, Execution());
    return largestDifference(drawn.map->apply(rows, solution.weights, Execution()), expected);
  }

 private slots:
  void exactRidgeEqualsScikitLearn() {
    const QJsonObject reference = readReference("kernel_ridge.json");
    const Matrix test = matrixOf(reference["test"]);
    const auto testData = sourceOf(test, Vector::Zero(test.rows())).dataset();
    const QJsonArray cases = reference["cases"].toArray();
    QVERIFY(cases.size() >= 3 * std::ranges::count_if(kernelShapes(), [](const KernelShape* shape) {
                              return shape->recipe != nullptr;
                            }));

    for (const QJsonValue entry : cases) {
      Settings settings;
      fields::kKernel.set(settings, entry["kernel"].toString().toStdString());
      fields::kScaling.set(settings, entry["scaling"].toString().toStdString());
      settings.lengthScale = reference["length-scale"].toDouble();
      settings.lambda = reference["lambda"].toDouble();
      settings.data.testFraction = 0;
      settings.methods = {&exactMethod()};
      const Vector targets = matrixOf(reference["targets"][entry["target"].toString()]);
      const Fits run = train({sourceOf(matrixOf(reference["train"]), targets), settings});

      const Model& model = run.trained[0].fit->model;
      const OwnedRows rows = model.schema->encoder.encode(
          *testData, std::vector<Index>{0, 1, 2, 3, 4, 5}, Execution());
      VERIFY_BELOW(largestDifference(model.scores(rows, Execution()), matrixOf(entry["scores"])),
                   1e-10);
    }
  }

  void ridgeOnZEqualsKernelRidgeOnItsInnerProducts() {
    const Matrix rows = randomMatrix(60, 2, 1);
    const Matrix unseen = randomMatrix(10, 2, 2);
    const Matrix y = randomMatrix(60, 3, 3);
    for (const Family* family : kFamilies) {
      for (const Index draws : {4, 101}) {
        DrawnFeatures drawn = family->draw(
            {{family->supports(kLaplacian) ? kLaplacian
                                           : shapeOf(family == &kNeurons  ? "relu"
                                                     : family == &kSketch ? "polynomial"
                                                                          : "matern12"),
              1},
             draws},
            rows, Execution());
        QCOMPARE(drawn.map->columns() >= rows.rows(), draws == 101);
        const Matrix z = featuresOf(*drawn.map, rows);
        const Matrix alpha = solved(z * z.transpose() + 0.3 * Matrix::Identity(60, 60), y);
        const Solution solution = RidgeProblem(std::move(drawn.design), y).solve(0.3, Execution());
        VERIFY_BELOW(largestDifference(drawn.map->apply(unseen, solution.weights, Execution()),
                                       featuresOf(*drawn.map, unseen) * (z.transpose() * alpha)),
                     1e-11);
      }
    }
  }

  void sparseIterationsGiveTheDirectAnswer() {
    const Matrix rows = randomMatrix(3000, 2, 4);
    VERIFY_BELOW(distanceFromDirect(kBinning, {{kLaplacian, 0.02}, 10}, rows, 0.5),
                 1e-5);  // Dual.
    VERIFY_BELOW(distanceFromDirect(kBinning, {{shapeOf("hat"), 0.15}, 10}, rows, 0.5),
                 1e-5);  // Primal.
    // Too ill-conditioned for the iterations allowed.
    VERIFY_BELOW(distanceFromDirect(kBinning, {{shapeOf("hat"), 0.15}, 10}, rows, 1e-6), 1e-5);
  }

  void singlePrecisionIsUsedOnlyWhereItIsEnough() {
    const Matrix rows = randomMatrix(60000, 2, 5);
    const DrawSettings smooth{{kGaussian, 1}, 300};
    const double withLargeRidge = distanceFromDirect(kFourier, smooth, rows, 10);
    VERIFY_BELOW(1e-10, withLargeRidge);  // So floats were used.
    VERIFY_BELOW(withLargeRidge, 1e-4);
    // This λ is under a float Gram matrix's rounding.
    VERIFY_BELOW(distanceFromDirect(kFourier, smooth, rows, 1e-5), 1e-6);
  }

  // A float Gram matrix alone would put these weights out by over 1%.
  void weightsFromSinglePrecisionAreRefined() {
    constexpr double kLambda = 2e-3;
    const Matrix rows = randomMatrix(60000, 2, 5);
    const Matrix y = smoothTarget(rows) + 0.1 * randomMatrix(rows.rows(), 1, 9);
    DrawnFeatures drawn = kFourier.draw({{kGaussian, 1}, 300}, rows, Execution());
    const auto weightsIn = [&](Precision precision) {
      const NormalEquations equations = drawn.design->normalEquations(y, precision, Execution());
      return Cholesky([&] { return equations.gram; }, kLambda, Execution())
          .solve(equations.rightSide, Execution());
    };
    const Matrix expected = weightsIn(Precision::Double);
    const auto drift = [&](const Matrix& found) {
      return (found - expected).norm() / expected.norm();
    };
    VERIFY_BELOW(0.01, drift(weightsIn(Precision::Single)));
    const double left =
        drift(RidgeProblem(std::move(drawn.design), y).solve(kLambda, Execution()).weights);
    VERIFY_BELOW(1e-7, left);  // So floats were used.
    VERIFY_BELOW(left, kRidgeTolerance);
  }

  void lonelyRowsNeedNoSquareMatrixAndKeepTheirRidge() {
    const Matrix rows = randomMatrix(3000, 2, 7);
    const Matrix y = randomMatrix(3000, 26, 8);
    DrawnFeatures drawn = kBinning.draw({{kLaplacian, 1e-9}, 64}, rows, Execution());
    const Solution solution = RidgeProblem(std::move(drawn.design), y).solve(1e-7, Execution());
    QCOMPARE_GT(solution.summary.steps, 0);
    QCOMPARE(solution.summary.jitter, 0.0);
    // ZZᵀ is the identity.
    VERIFY_BELOW(
        largestDifference(drawn.map->apply(rows, solution.weights, Execution()), y / (1 + 1e-7)),
        1e-12);
  }

  void singlePrecisionSurvivesHugeTargets() {
    const Matrix rows = randomMatrix(300, 2, 6);
    const DrawnFeatures drawn = kFourier.draw({{kGaussian, 1}, 10}, rows, Execution());
    const Matrix rightSide =
        drawn.design->normalEquations(1e60 * rows, Precision::Single, Execution()).rightSide;
    VERIFY_BELOW(
        largestDifference(rightSide / 1e60, drawn.design->transposeTimes(rows, Execution())), 1e-4);
  }

  void singlePrecisionSurvivesOneOutlyingRow() {
    Matrix rows = randomMatrix(6000, 3, 1);
    rows(5000, 1) = 1e7;
    const Matrix y = randomMatrix(6000, 1, 9);
    const DrawnFeatures drawn = kFourier.draw({Kernel(kGaussian, 0.2), 150, 1}, rows, Execution());
    const auto rightSideIn = [&](Precision precision) {
      return drawn.design->normalEquations(y, precision, Execution()).rightSide;
    };
    VERIFY_BELOW(largestDifference(rightSideIn(Precision::Single), rightSideIn(Precision::Double)),
                 1e-3);
  }

  void singlePrecisionSurvivesHugePhases() {
    const Matrix rows = 1e5 * randomMatrix(300, 2, 6);
    const DrawnFeatures drawn = kFourier.draw({{kLaplacian, 1}, 100}, rows, Execution());
    MatrixOf<float> written(200, rows.rows());
    FloatFeatures(dynamic_cast<const DenseMap&>(*drawn.map), rows, Execution())
        .write({0, rows.rows()}, written, Execution());
    VERIFY_BELOW(
        largestDifference(written.transpose().cast<double>(), featuresOf(*drawn.map, rows)), 1e-7);
  }
};

BOCHNER_SUITE(RidgeTest)

}  // namespace bochner::test

#include "ridge_test.moc"
