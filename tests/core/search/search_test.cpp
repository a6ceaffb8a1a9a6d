#include "core/search/search.h"

#include <mutex>

#include "core/analyses/fits.h"
#include "core/data/generators.h"
#include "core/features/family_table.h"
#include "core/kernels/kernel_table.h"
#include "core/settings/fields.h"
#include "core/solvers/linear_ridge.h"
#include "core/solvers/plain_ridge.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class SearchTest : public QObject {
  Q_OBJECT

  const Matrix rows_ = randomMatrix(100, 5, 1);
  /// One input matters, and four are noise.
  const Vector targets_ = (6 * rows_.col(0).array()).sin();

  static Leaderboard quickly(const DataSource& source, const Settings& settings = {},
                             const FieldSet& held = {}) {
    return search({source, settings, held, budgetOf(Effort::Quick)}, Execution());
  }

  static Candidate tuned(const Document& document, const FieldSet& held = {}) {
    return *search(tuningRequest(document, held), Execution()).winner();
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
    const Leaderboard board = quickly(source);
    QVERIFY(board.finished && board.winner()->learnsScaling());
    const auto testError = [&](const Candidate* candidate) {
      return train({source, candidate->settings}).trained[0].fit->testError.value();
    };
    VERIFY_BELOW(testError(board.winner()), 0.2 * testError(board.plain()));
    VERIFY_NEAR(board.constant.value().error(), std::sqrt(0.5), 0.1);
  }

  void theWinnerIsNoWorseThanALinearModel() {
    const Matrix rows = (5 * randomMatrix(200, 12, 1).array()).exp();
    const Leaderboard board =
        quickly(sourceOf(rows, rows.rowwise().sum() + randomMatrix(200, 1, 2)));
    VERIFY_BELOW(board.winner()->trial.value().loss.error(), 1.05 * board.linear.value().error());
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
    QVERIFY(agree(quickly(source), quickly(sourceOf(rows, targets), oneThread)));

    Settings learning;
    learning.data.inputScales.toBeLearned = true;
    learning.data.scaling = &kRankScaling;
    QCOMPARE(setupOf({sourceOf(rows, targets), learning}).settings.data.inputScales.factors,
             setupOf({source, learning}).settings.data.inputScales.factors);
  }

  void scalesLearnedOnNoiseDoNotFlatterThemselves() {
    const Leaderboard board = quickly(sourceOf(randomMatrix(60, 30, 1), randomMatrix(60, 1, 2)));
    for (const Candidate& candidate : board.candidates)
      QCOMPARE_GT(candidate.trial.value().loss.error(), 0.85 * board.constant.value().error());
  }

  void tuningFindsWhatTheDataWasMadeWith() {
    // Fine detail along a wide input, beside narrow inputs of noise that any scaling would blow up.
    Matrix rows = randomMatrix(200, 4, 4);
    const Vector targets = (25 * rows.col(0).array()).sin();
    rows.rightCols(3) *= 1e-4;
    Document document{sourceOf(rows, targets), {}};
    document.settings.methods = {&exactMethod()};
    const Settings found = tuned(document).settings;
    QVERIFY(found.data.scaling == &kNoScaling);
    VERIFY_BELOW(found.lambda, 1e-3);
    VERIFY_BELOW(*train({document.source, found}).trained[0].fit->testError, 0.02);

    document.settings.lambda = 7;
    const Settings held = tuned(document, {&fields::kLambda, &fields::kScaling}).settings;
    QVERIFY(held.lambda == 7 && held.data.scaling == &kStandardScaling);
  }

  // With no noise, the least λ is the best.
  void aTunedRidgeIsNotLostInSinglePrecision() {
    Document document{{findGenerator("curve")}, {}};
    document.settings.generated = {100'000, 0};
    document.settings.draws = 2000;
    SearchRequest request = tuningRequest(document, {&fields::kLengthScale, &fields::kScaling});
    request.budget = tuningBudget(document.settings, 0);
    const double lambda = search(request, Execution()).winner()->settings.lambda;
    QVERIFY(lambda >= 1e-3 && lambda < 2e-3);
  }

  // Few rows share a cell, so the scores are about Ky/(1 + λ): small, and best with no ridge.
  void anIterativeFitIsNotGivenAWeakRidgeForASmallGain() {
    const Matrix rows = randomMatrix(300, 2, 4);
    Document document{sourceOf(rows, rows.col(0)), everyRidge()};
    document.settings.methods = {&methodOf(kBinning)};
    document.settings.draws = 12;
    document.settings.lengthScale = 0.015;
    document.settings.solver = Solver::Direct;
    const Candidate direct = tuned(document, {&fields::kLengthScale, &fields::kScaling});
    document.settings.solver = Solver::Iterative;
    const Candidate iterative = tuned(document, {&fields::kLengthScale, &fields::kScaling});
    VERIFY_BELOW(direct.settings.lambda, 0.05);
    QCOMPARE(iterative.settings.lambda, 0.1);
    VERIFY_BELOW(iterative.loss(), 1.01 * direct.loss());
  }

  void itSaysHowFarItHasGot() {
    std::mutex mutex;
    std::vector<double> fractions;
    const Execution watched({}, [&](const Progress& progress) {
      const std::scoped_lock lock(mutex);
      fractions.push_back(progress.fraction);
    });
    Document document{sourceOf(rows_, targets_), {}};
    document.settings.draws = 12;
    search(tuningRequest(document), watched);
    QVERIFY(std::is_sorted(fractions.begin(), fractions.end()));
    QVERIFY(fractions.size() > 10 && fractions.back() == 1);
  }

  void everyMethodCanLearnItsScales() {
    for (const Method& method : allMethods()) {
      Settings settings;
      settings.methods = {&method};
      settings.draws = 16;
      settings.data.inputScales.toBeLearned = true;
      const Leaderboard board = quickly(sourceOf(rows_.topRows(30), targets_.head(30)), settings,
                                        {&fields::kMethods, &fields::kInputScales, &fields::kDraws,
                                         &fields::kScaling, &fields::kCost});
      QCOMPARE(board.winner()->settings.data.inputScales.factors.size(), 5);
    }
  }

  void aStandardErrorIsFiniteForFewRowsAndTinyTargets() {
    Settings settings;
    settings.data.split = SplitKind::Last;
    for (const double size : {1.0, 1e-200}) {
      const Leaderboard board =
          quickly(sourceOf(rows_.topRows(8), size * targets_.head(8)), settings);
      const double spread = board.winner()->trial.value().loss.standardError() / size;
      QVERIFY(spread > 0 && spread < 2);
    }
  }

  void anSvmThatDoesNotConvergeIsGivenUp() {
    Settings settings;
    settings.methods = {&methodOf(kSvm)};
    fields::kKernel.set(settings, "matern12+linear(length-scale=1e-6)");
    const DataSource source = sourceOf(rows_, (targets_.array() > 0).cast<double>());
    VERIFY_CONTAINS(messageOf<SettingsError>([&] {
                      quickly(source, settings, {searchedFields().begin(), searchedFields().end()});
                    }),
                    "does not converge");
  }

  void anAnswerHoldsUntilAFieldThatItReadIsEdited() {
    const Document asked{sourceOf(rows_, targets_), {}};
    const Question question(asked, tuningRequest(asked).fieldsSet());
    const auto holdsAfter = [&](const std::function<void(Settings&)>& edit) {
      Document present = asked;
      edit(present.settings);
      return question.holdsFor(present);
    };
    QVERIFY(!holdsAfter([](Settings& s) { ++s.data.splitSeed; }));
    QVERIFY(!holdsAfter([](Settings& s) { fields::kOrderBy.set(s, "x1"); }));
    QVERIFY(!holdsAfter([](Settings& s) { s.kernel = kLaplacian; }));
    QVERIFY(!holdsAfter([](Settings& s) { ++s.draws; }));
    QVERIFY(holdsAfter([](Settings& s) { s.lambda = 3; }));
    QVERIFY(holdsAfter([](Settings& s) { s.threads = 1; }));
  }

  void theAnswerForASumBringsItsKernel() {
    Document document{sourceOf(rows_, targets_), {}};
    document.settings.methods = {&exactMethod()};
    fields::kKernel.set(document.settings, "gaussian + periodic(period=2)");
    const Settings choice = tuned(document).settings;
    const Question question(document, tuningRequest(document).fieldsSet());
    QVERIFY(question.answered(document.settings, choice).scaledKernel() == choice.scaledKernel());
  }

  void oneMoreMissIsAlwaysATie() {
    const Outcome outcome{"y", Task::Classification, {"a", "b"}};
    for (Index rows = 10; rows < 100; ++rows) {
      const Vector right = Vector::Ones(rows);
      const HeldOutLoss worse(right - 2 * Vector::Unit(rows, 0), right, outcome);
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
    const Leaderboard board = quickly(sourceOf(rows_, targets_), settings,
                                      {&fields::kMethods, &fields::kDraws, &fields::kLambda,
                                       &fields::kScaling, &fields::kInputScales});
    settings.kernel = kLaplacian;
    settings.lengthScale = board.winner()->settings.lengthScale;
    QVERIFY(board.winner()->settings == settings);
  }

  void aCandidateThatFailsEndsNothing() {
    Settings settings;
    settings.lengthScale = 1e-25;  // Binning cannot number its cells.
    settings.methods = {&methodOf(kBinning), &exactMethod()};
    const Leaderboard board =
        quickly(sourceOf(rows_, targets_), settings,
                {&fields::kLengthScale, &fields::kScaling, &fields::kMethods});
    QVERIFY(board.winner() != nullptr && !board.candidates.back().trial);
    VERIFY_CONTAINS(toQt(board.candidates.back().failure), "too small to number the cells");
  }

  void theLinearBaselineIsRidge() {
    for (const Index inputs : {3, 150}) {
      const Matrix rows = randomMatrix(100, inputs, 3);
      const Setup setup = setupOf({sourceOf(rows, rows.col(0) + targets_), {}});
      const PreparedData& data = *setup.data;
      const double mean = data.train.targets.mean();
      const Vector weights = ridgeWeights(data.train.inputs.dense(),
                                          (data.train.targets.array() - mean).matrix(), 1e-3);
      VERIFY_BELOW(
          largestDifference(
              LinearRidge(data, data.train.rows(), 1e-3, Execution()).scores(data.test.inputs),
              (data.test.inputs.dense() * weights).array() + mean),
          1e-5);
    }
  }
};

BOCHNER_SUITE(SearchTest)

}  // namespace bochner::test

#include "search_test.moc"
