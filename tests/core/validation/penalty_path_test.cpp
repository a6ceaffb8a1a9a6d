#include "core/validation/penalty_path.h"

#include "core/features/family_table.h"
#include "core/kernels/kernel_table.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class PenaltyPathTest : public QObject {
  Q_OBJECT

  static constexpr std::array kPenalties{1e-4, 1e-3, 0.01, 0.1, 1.0, 100.0};

  static Matrix scoresByRefitting(const Setup& run, const FitKey& whole, Folds folds) {
    const Examples& all = run.data->train;
    Matrix scores(folds.heldOutRows(), run.data->outcome().outputs());
    for (int f = 0; f < folds.count; ++f) {
      std::vector<Index> kept = folds.order(*run.data);
      const std::vector<Index> held(kept.begin() + folds[f].begin, kept.begin() + folds[f].end());
      kept.erase(kept.begin() + folds[f].begin, kept.begin() + folds[f].end());
      const auto data = std::make_shared<PreparedData>(*run.data);
      data->train = {picked(all.inputs, kept), all.targets(kept)};
      FitKey key = fitKey(data, *whole.features.method, run.settings);
      key.penalty = whole.penalty;
      key.solver = Solver::Direct;
      Model model = fitFromScratch(key, Execution()).model;
      if (run.settings.data.task == Task::Classification)
        model.offsets = centredTargets(all.targets, data->outcome()).means;
      scores.middleRows(folds[f].begin - folds[0].begin, folds[f].size) =
          model.scores(picked(all.inputs, held), Execution());
    }
    return scores;
  }

  static void verifyPath(const Setup& run, const Method& method, Folds folds, std::size_t step,
                         double tolerance) {
    FitKey key = run.keyOf(method);
    QVERIFY(PenaltyPath::suits(key, kPenalties));
    PenaltyPath path(key, kPenalties, folds, RidgePath::Scope::FoldsAndWhole, Execution());
    const HeldOutScores heldOut = path.solve(Execution());
    const std::vector<Fit> fits = path.fits(Execution());
    key.solver = Solver::Direct;
    for (std::size_t p = 0; p < kPenalties.size(); p += step) {
      key.penalty = kPenalties[p];
      VERIFY_BELOW(largestDifference(heldOut.byPenalty[p], scoresByRefitting(run, key, folds)),
                   tolerance);
      const Fit alone = fitFromScratch(key, Execution());
      VERIFY_BELOW(largestDifference(fits[p].test.scores, alone.test.scores), tolerance);
      if (alone.evidence && tolerance < 1e-6)
        VERIFY_NEAR(fits[p].evidence.value().logarithm(), alone.evidence->logarithm(), 1e-5);
    }
  }

 private slots:
  void itGivesWhatAFitForEachFoldAndPenaltyGives() {
    const Matrix rows = randomMatrix(100, 2, 1);
    const Vector values = smoothTarget(rows) + 0.2 * randomMatrix(100, 1, 2);
    const Vector classes = (1.5 * values.array()).round().min(1).max(-1);
    Settings settings = everyRidge();
    for (const Vector& targets : {Vector(values.array() + 50), classes}) {
      for (const Index draws : {12, 60}) {  // Fourier features in the primal, and in the dual.
        settings.draws = draws;
        const Setup run = setupOf({sourceOf(rows, targets), settings});
        for (const Method* method : {&methodOf(kFourier), &methodOf(kBinning), &exactMethod()}) {
          for (const Folds folds : {Folds::of(80), Folds::of(80, 10)})
            verifyPath(run, *method, folds, 2, 1e-7);
        }
      }
    }
  }

  void floatsAreUsedOnlyWhereTheyKeepTheTolerance() {
    const Matrix rows = randomMatrix(10'000, 12, 3);
    Settings settings;
    settings.kernel = kGaussian;
    settings.draws = 256;
    for (const double length : {1.0, 30.0}) {
      settings.lengthScale = length;
      const Setup run = setupOf({sourceOf(rows, smoothTarget(rows)), settings});
      verifyPath(run, methodOf(kFourier), Folds::of(8000), kPenalties.size(), kRidgeTolerance);
    }
  }
};

BOCHNER_SUITE(PenaltyPathTest)

}  // namespace bochner::test

#include "penalty_path_test.moc"
