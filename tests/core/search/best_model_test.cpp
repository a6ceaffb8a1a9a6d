#include "core/search/best_model.h"

#include <Eigen/QR>

#include "core/analyses/fits.h"
#include "core/experiments/tuner.h"
#include "core/features/family_table.h"
#include "core/kernels/kernel_table.h"
#include "core/settings/fields.h"
#include "core/solvers/linear_ridge.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class BestModelTest : public QObject {
  Q_OBJECT

  const Matrix rows_ = randomMatrix(100, 5, 1);
  /// One input matters, and four are noise.
  const Vector targets_ = (6 * rows_.col(0).array()).sin();

  static Leaderboard search(const DataSource& source, const Settings& settings = {},
                            const HeldFields& held = {}) {
    return findBestModel({source, settings, held, Effort::Quick}, Execution());
  }

  static bool agree(const Leaderboard& a, const Leaderboard& b) {
    return std::equal(a.candidates.begin(), a.candidates.end(), b.candidates.begin(),
                      b.candidates.end(), [](const Candidate& x, const Candidate& y) {
                        Settings settings = y.settings;
                        settings.threads = x.settings.threads;
                        return x.settings == settings && std::abs(x.loss() - y.loss()) < 1e-9;
                      });
  }

 private slots:
  void learnedScalesWinWhereFewInputsMatter() {
    const DataSource source = sourceOf(rows_, targets_);
    const Leaderboard board = search(source);
    QVERIFY(board.finished && !board.winner()->foldScales.empty());
    const auto testError = [&](const Candidate* candidate) {
      return train({source, candidate->settings}).trained[0].fit->testError.value();
    };
    VERIFY_BELOW(testError(board.winner()), 0.2 * testError(board.plain()));
    VERIFY_NEAR(board.constant.value().error(), std::sqrt(0.5), 0.1);
  }

  void neitherTestRowsNorThreadsSwayAnything() {
    const DataSource source = sourceOf(rows_, targets_);
    Matrix rows = rows_;
    Vector targets = targets_;
    const Setup setup = setupOf({source, {}});
    for (const Index row : setup.data->test.sourceRows) {
      rows.row(row) *= 1000;
      targets(row) = 50 * rows_(row, 3);
    }
    Settings oneThread;
    oneThread.threads = 1;
    QVERIFY(agree(search(source), search(sourceOf(rows, targets), oneThread)));

    Settings learning;
    learning.data.inputScales.toBeLearned = true;
    learning.data.scaling = &kRankScaling;
    QCOMPARE(setupOf({sourceOf(rows, targets), learning}).settings.data.inputScales.factors,
             setupOf({source, learning}).settings.data.inputScales.factors);
  }

  void scalesLearnedOnNoiseDoNotFlatterThemselves() {
    const Leaderboard board = search(sourceOf(randomMatrix(60, 30, 1), randomMatrix(60, 1, 2)));
    for (const Candidate& candidate : board.candidates)
      QCOMPARE_GT(candidate.trial.value().score.error(), 0.85 * board.constant.value().error());
  }

  void tuningWithLearnedScalesIsAsHonest() {
    TuneRequest request{sourceOf(randomMatrix(60, 30, 1), randomMatrix(60, 1, 2)), {}};
    request.settings.methods = {&exactMethod()};
    request.settings.data.inputScales.toBeLearned = true;
    QCOMPARE_GT(tune(request, Execution()).validationError, 0.85 / std::sqrt(3));
  }

  void oneMoreMissIsAlwaysATie() {
    const Outcome outcome{"y", Task::Classification, {"a", "b"}};
    for (Index rows = 10; rows < 100; ++rows) {
      const Vector right = Vector::Ones(rows);
      const HeldOutScore worse(right - 2 * Vector::Unit(rows, 0), right, outcome);
      QVERIFY(worse.isLevelWith({right, right, outcome}, 1));
    }
  }

  void thePlainCandidateWinsTies() {
    const Outcome outcome{"y", Task::Regression};
    const Vector noise = randomMatrix(200, 1, 1);
    const auto scoring = [&](const Vector& misses, bool plain) {
      return Candidate{.settings = {},
                       .plain = plain,
                       .trial = CandidateTrial{
                           {targets_.replicate(2, 1) + misses, targets_.replicate(2, 1), outcome}}};
    };
    for (const double share : {0.99, 0.7}) {
      Leaderboard board{{scoring(share * noise.reverse(), false), scoring(noise, true)}};
      board.rank();
      QCOMPARE(board.winner()->plain, share > 0.9);
    }
  }

  void whatIsHeldStays() {
    Settings settings;
    settings.methods = {&methodOf(kBinning)};
    settings.draws = 20;
    settings.lambda = 0.37;
    settings.data.scaling = &kMinMaxScaling;
    settings.data.inputScales.factors = {1, 0, 0, 0.5, 0};
    const Leaderboard board = search(sourceOf(rows_, targets_), settings,
                                     {&fields::kMethods, &fields::kDraws, &fields::kLambda,
                                      &fields::kScaling, &fields::kInputScales});
    settings.kernel = kLaplacian;
    settings.lengthScale = board.winner()->settings.lengthScale;
    QVERIFY(board.winner()->settings == settings);
  }

  void aCandidateThatFailsEndsNothing() {
    Settings settings;
    settings.lengthScale = 1e-25;  // Binning cannot number its cells.
    const Leaderboard board =
        search(sourceOf(rows_, targets_), settings, {&fields::kLengthScale, &fields::kScaling});
    QVERIFY(board.winner() != nullptr && !board.candidates.back().trial);
    VERIFY_CONTAINS(toQt(board.candidates.back().failure), "too small to number the cells");
  }

  void theLinearBaselineIsLeastSquares() {
    for (const Index inputs : {3, 150}) {
      const Matrix rows = randomMatrix(100, inputs, 3);
      const Setup setup = setupOf({sourceOf(rows, rows.col(0) + targets_), {}});
      const PreparedData& data = *setup.data;
      const double mean = data.train.targets.mean();
      const Vector weights = data.train.inputs.dense().completeOrthogonalDecomposition().solve(
          (data.train.targets.array() - mean).matrix());
      VERIFY_BELOW(
          largestDifference(
              LinearRidge(data, data.train.rows(), 1e-7, Execution()).scores(data.test.inputs),
              (data.test.inputs.dense() * weights).array() + mean),
          1e-5);
    }
  }
};

BOCHNER_SUITE(BestModelTest)

}  // namespace bochner::test

#include "best_model_test.moc"
