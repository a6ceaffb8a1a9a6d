#include <numeric>

#include "core/analyses/fits.h"
#include "core/features/family_table.h"
#include "core/kernels/kernel_table.h"
#include "core/scaling/batch_loss.h"
#include "core/scaling/input_weights.h"
#include "core/scaling/scaling_learner.h"
#include "core/scaling/scaling_memory.h"
#include "core/search/contest.h"
#include "core/settings/kernel_text.h"
#include "core/validation/fold_scalings.h"
#include "tests/support/data.h"
#include "tests/support/lapack.h"
#include "tests/support/suite.h"

namespace bochner::test {

class LearnedScalingTest : public QObject {
  Q_OBJECT

  static Settings learning(const Kernel& kernel = kernelForLearnedScaling()) {
    Settings settings;
    settings.kernel = kernel;
    settings.methods = {&exactMethod()};
    settings.data.scaling = &kLearnedScaling;
    settings.lambda = 0.01;
    return settings;
  }

  /// The squared miss of one row, by ridge on the `training` rows.
  static double squaredMiss(const Matrix& kernel, const Matrix& targets,
                            const std::vector<Index>& training, Index row, double lambda) {
    const Index size = std::ssize(training);
    const Matrix weights =
        solved(kernel(training, training) + lambda * Matrix::Identity(size, size),
               targets(training, Eigen::all));
    return (targets.row(row) - kernel(std::array{row}, training) * weights).squaredNorm();
  }

 private slots:
  void theLossesAreThoseOfFittingWithoutTheRows() {
    const Matrix rows = randomMatrix(30, 2, 1);
    const Matrix targets = randomMatrix(30, 2, 2);
    const Matrix kernel = Kernel(kGaussian, 0.5)(rows, rows);
    double leftOut = 0;
    double heldOut = 0;
    for (Index row = 0; row < 30; ++row) {
      std::vector<Index> others(30);
      std::iota(others.begin(), others.end(), 0);
      std::erase(others, row);
      leftOut += squaredMiss(kernel, targets, others, row, 0.2) / 30;
      others.resize(20);
      if (row >= 20) heldOut += squaredMiss(kernel, targets, others, row, 0.2) / 10;
    }
    VERIFY_NEAR(leaveOneOutLoss(kernel, targets, 0.2, Execution()).value, leftOut, 1e-10);
    VERIFY_NEAR(holdOutLoss(kernel, targets, 10, 0.2, Execution()).value, heldOut, 1e-10);
  }

  void theEvidenceLossIsThatOfTheGaussianDensity() {
    const Matrix rows = randomMatrix(30, 2, 1);
    const Matrix targets = randomMatrix(30, 2, 2);
    const Matrix kernel = Kernel(kGaussian, 0.5)(rows, rows);
    const auto lossAt = [&](const Matrix& a) {
      return targets.cwiseProduct(solved(a, targets)).sum() / 30 *
             std::exp(logDeterminantOf(a) / 30);
    };
    const Matrix a = kernel + 0.2 * Matrix::Identity(30, 30);
    const BatchLoss found = evidenceLoss(kernel, targets, 0.2, Execution());
    VERIFY_NEAR(found.value, lossAt(a), 1e-10);
    const Matrix change = 1e-6 * mirrored(randomMatrix(30, 30, 3));
    VERIFY_NEAR(found.byKernel.cwiseProduct(change).sum(),
                (lossAt(a + change) - lossAt(a - change)) / 2, 1e-12);
  }

  void theGradientIsThatOfTheLossAndTheScalingIsTheOneThatWasJudged() {
    constexpr double kStep = 1e-6;
    Matrix rows = randomMatrix(50, 3, 1);
    rows.col(2) = rows.col(2).array().exp().pow(4);
    const auto data = setupOf({sourceOf(rows, smoothTarget(rows)), {}}).data;
    const Examples& train = data->train;
    Batch batch{std::vector<Index>(train.rows())};
    std::iota(batch.rows.begin(), batch.rows.end(), 0);
    for (const Kernel& kernel :
         {kernelForLearnedScaling(), Kernel(kGaussian), Kernel(kLaplacian), Kernel(kRational),
          parseKernel("matern32 + laplacian + linear(length-scale=2)"),
          parseKernel("gaussian + linear")}) {
      const ScalingModel model(kernel, Freedom::Warps, train, *data->schema, Execution());
      ScalingParameters at = model.start();
      for (std::uint32_t seed = 0; Matrix * part : at.parts())
        *part += 0.3 * randomMatrix(part->rows(), part->cols(), ++seed);
      for (const Index heldOut : {12, 0}) {
        batch.heldOut = heldOut;
        ScalingParameters gradient;
        ScalingParameters unused;
        const double loss = model.loss(at, batch, gradient, Execution());
        for (std::size_t p = 0; p < 4; ++p) {
          for (Index k = 0; k < at.parts()[p]->size(); ++k) {
            const auto lossAt = [&](double step) {
              ScalingParameters moved = at;
              (*moved.parts()[p])(k) += step;
              return model.loss(moved, batch, unused, Execution());
            };
            VERIFY_NEAR((*gradient.parts()[p])(k), (lossAt(kStep) - lossAt(-kStep)) / (2 * kStep),
                        1e-4 * loss);
          }
        }
        if (heldOut > 0) continue;
        const LearnedScaling scaling = model.scalingAt(at);
        const OwnedRows scaled = scaling.applyTo(train.inputs);
        const Vector centred = train.targets.array() - train.targets.mean();
        VERIFY_NEAR(
            leaveOneOutLoss(kernel.withDirections(scaling.directions)(scaled, scaled),
                            centred / centred.cwiseAbs().maxCoeff(), scaling.lambda, Execution())
                .value,
            loss, 1e-9);
      }
    }
  }

  void aTargetAlongOneDirectionIsFoundAmongNoise() {
    const Matrix rows = randomMatrix(500, 6, 1);
    const Vector targets = (3 * (rows.col(0) - rows.col(1)).array()).sin();
    Settings settings = learning();
    const Fits fits = train({sourceOf(rows, targets), settings});
    const Matrix& directions = fits.data->directions->matrix;
    VERIFY_BELOW(directions.row(0).normalized().dot(directions.row(1).normalized()), -0.5);
    const std::vector<InputWeight> weights = inputWeights(*fits.data);
    QCOMPARE(weights[0].inputs.begin + weights[1].inputs.begin, 1);
    VERIFY_BELOW(3 * weights[2].total(), weights[1].total());
    settings.data.scaling = &kStandardScaling;
    VERIFY_BELOW(*fits.trained[0].fit->testError,
                 0.2 * *train({sourceOf(rows, targets), settings}).trained[0].fit->testError);
  }

  void theEncoderMakesTheRowsThatWereTrainedOn() {
    Matrix sparse = randomMatrix(120, 300, 3);
    sparse = (sparse.array() > sparse.maxCoeff() - 0.05 * (sparse.maxCoeff() - sparse.minCoeff()))
                 .select(randomMatrix(120, 300, 4), 0);
    for (const Matrix& rows : {Matrix(1e6 + 50 * randomMatrix(120, 3, 1).array()), sparse}) {
      const DataSource source = sourceOf(rows, rows.col(0) + rows.col(1));
      const auto data = setupOf({source, learning()}).data;
      QCOMPARE(data->train.inputs.isSparse(), rows.cols() > 3);
      VERIFY_BELOW(
          largestDifference(
              data->schema->encoder.encode(*source.dataset(), data->test.sourceRows, Execution())
                  .dense(),
              data->test.inputs.dense()),
          1e-8);
    }
  }

  void neitherTestRowsNorThreadsSwayIt() {
    Matrix rows = randomMatrix(150, 3, 1);
    Vector targets = smoothTarget(rows);
    Settings settings = learning();
    const auto first = setupOf({sourceOf(rows, targets), settings}).data;
    for (const Index row : first->test.sourceRows) {
      rows.row(row) *= 9;
      targets(row) = 50;
    }
    forgetScalings();
    settings.threads = 1;
    const auto second = setupOf({sourceOf(rows, targets), settings}).data;
    QVERIFY(first->directions != second->directions);
    QVERIFY(first->directions->matrix == second->directions->matrix &&
            first->train.inputs == second->train.inputs);
  }

  void validationIsNotFlatteredByWhatWasLearnedFromNoise() {
    const Setup setup =
        setupOf({sourceOf(randomMatrix(100, 20, 1), randomMatrix(100, 1, 2)), learning()});
    const auto errorOf = [&](Validator validator) {
      return (validator.scores(setup.keyOf(exactMethod()), Execution()) - validator.targets())
          .norm();
    };
    Stages stages;
    const FoldPlan plan = planFolds(*setup.data);
    const double spread =
        (setup.data->train.targets.array() - setup.data->train.targets.mean()).matrix().norm();
    QCOMPARE_GT(errorOf(validatorOf(setup, plan, stages, Execution())), 0.95 * spread);
    VERIFY_BELOW(errorOf({setup.data, plan}), 0.9 * spread);
  }

  void workOnEveryRowReadsNoLabel() {
    const Matrix rows = randomMatrix(60, 3, 1);
    const auto inputsWith = [&](const Vector& targets) {
      return Stages()
          .prepare({sourceOf(rows, targets), learning()}, Execution(), RowUse::EveryRow)
          .data->train.inputs;
    };
    QVERIFY(inputsWith(rows.col(0)) == inputsWith(rows.col(1)));
  }

  void randomWavesFollowTheDirections() {
    const Matrix rows = randomMatrix(20, 3, 1);
    for (const Matrix& matrix : {randomMatrix(3, 3, 2), randomMatrix(1, 3, 3)}) {
      const Kernel kernel =
          Kernel(kGaussian).withDirections(std::make_shared<Directions>(Directions{matrix}));
      const Matrix projected =
          matrix.rows() > 1 ? Matrix(rows * matrix) : Matrix(rows * matrix.row(0).asDiagonal());
      const Matrix exact = Kernel(kGaussian)(projected, projected);
      VERIFY_BELOW(largestDifference(kernel(rows, rows), exact), 1e-12);
      for (const Family* family : {&kFourier, &kOrthogonal}) {
        const Matrix estimate =
            family->draw({kernel, 20'000}, rows, Execution()).map->innerProducts(rows, Execution());
        VERIFY_BELOW(largestDifference(Matrix(estimate.selfadjointView<Eigen::Lower>()), exact),
                     0.03);
      }
    }
  }

  void batchesHoldOutLaterRowsAndWholeGroups() {
    Examples examples{randomMatrix(300, 2, 1), Vector::Zero(300)};
    for (Index i = 0; i < 300; ++i) examples.times.push_back(i * 7 % 30);
    for (const bool series : {true, false}) {
      if (!series) std::swap(examples.times, examples.groups);
      BatchDrawer drawer(examples, 60);
      for (int draw = 0; draw < 20; ++draw) {
        const Batch batch =
            draw % 2 == 0 ? drawer.anywhere() : drawer.amongNeighbours(examples.inputs);
        QVERIFY(batch.heldOut > 0);
        const std::span all(batch.rows);
        for (const Index held : all.last(batch.heldOut)) {
          for (const Index row : all.first(all.size() - batch.heldOut))
            QVERIFY(series ? examples.times[row] < examples.times[held]
                           : examples.groups[row] != examples.groups[held]);
        }
      }
    }
  }
};

BOCHNER_SUITE(LearnedScalingTest)

}  // namespace bochner::test

#include "learned_scaling_test.moc"
