#include <numeric>

#include "core/analyses/decision_maps.h"
#include "core/analyses/map_settings.h"
#include "core/data/generators.h"
#include "core/kernels/kernel_table.h"
#include "core/model/pairwise.h"
#include "core/settings/fields.h"
#include "core/solvers/margin_problem.h"
#include "core/training/fit.h"
#include "tests/support/data.h"
#include "tests/support/reference.h"
#include "tests/support/suite.h"

namespace bochner::test {

class MarginTest : public QObject {
  Q_OBJECT

  static Settings rivals() {
    Settings settings;
    settings.methods = {&methodOf(kSvm), &methodOf(kCvm)};
    return settings;
  }

 private slots:
  void svmEqualsScikitLearnAndCvmItsOwnOptimum() {
    const QJsonObject reference = readReference("margin_machines.json");
    const Matrix test = matrixOf(reference["test"]);
    std::vector<Index> all(test.rows());
    std::iota(all.begin(), all.end(), 0);
    const QJsonArray cases = reference["cases"].toArray();
    QCOMPARE(cases.size(), 10);
    for (const QJsonValue entry : cases) {
      Settings settings;
      fields::kKernel.set(settings, entry["kernel"].toString().toStdString());
      fields::kMethods.set(settings, entry["method"].toString().toStdString());
      settings.lengthScale = reference["length-scale"].toDouble();
      settings.cost = reference["cost"].toDouble();
      settings.epsilon = reference["epsilon"].toDouble();
      settings.data.testFraction = 0;
      const Fits run = train({sourceOf(matrixOf(reference["train"]),
                                       matrixOf(reference["targets"][entry["target"].toString()])),
                              settings});
      const Fit& fit = *run.trained[0].fit;
      Matrix values = fit.model.scores(
          run.data->schema->encoder.encode(*sourceOf(test, Vector::Zero(test.rows())).dataset(),
                                           all, Execution()),
          Execution());
      if (values.cols() > 1) values = predictions(values, run.data->outcome());
      // Both stop within 1e-3 of their conditions of optimality.
      VERIFY_BELOW(largestDifference(values, matrixOf(entry["values"])), 5e-3);
      VERIFY_NEAR(std::ssize(fit.supportRows.value()), entry["support"].toInt(), 3);
      QVERIFY(fit.converged);
    }
  }

  void theCoreSetMeetsTheConditionsOfOptimalityOnEveryRow() {
    const Matrix rows = randomMatrix(1500, 2, 1);
    const Vector classes =
        ((smoothTarget(rows) + randomMatrix(1500, 1, 2)).array() > 0).cast<double>();
    const Vector signs = 2 * classes.array() - 1;
    const Kernel kernel{kGaussian, 0.5};
    for (const double cost : {0.05, 1000.0}) {  // Coordinate descent, and Newton's method.
      const Expansion found = solveCvm({kernel, rows, classes, 2, cost}, Execution());
      QVERIFY(found.converged);
      const Vector scores =
          (kernel(rows, rows(found.support, Eigen::all)) * found.weights.rowwise().sum()).array() +
          found.offsets(0);
      Vector slack = Vector::Zero(1500);
      slack(found.support) =
          signs(found.support).cwiseProduct(found.weights.rowwise().sum()) / cost;
      VERIFY_BELOW(largestDifference(slack, (1 - signs.array() * scores.array()).max(0)),
                   kCvmTolerance);
      VERIFY_NEAR(found.offsets(0), found.weights.sum(), 1e-9 * cost);
    }
  }

  void theClassWithMostVotesWinsAndTheFirstOnATie() {
    const Matrix decisions{{0.5, 2, -1}, {1, -0.2, 3}, {-1, -1, 5}};
    const Matrix scores = pairwise::classScores(decisions, 3);
    QCOMPARE(RowVector(scores.row(0)), (RowVector{{-2, 0.5, -1}}));
    QCOMPARE(predictions(scores, {"y", Task::Classification, {}, {"a", "b", "c"}}),
             (Vector{{1, 0, 0}}));
  }

  void aClassThatTheRowsLackIsNeverPredicted() {
    const Matrix rows = randomMatrix(40, 1, 3);
    const Vector targets = (rows.array() > 0).select(3, Vector::Ones(40));
    for (const auto solve : {solveSvm, solveCvm}) {
      const Kernel kernel{kGaussian, 0.3};
      const Expansion found = solve({kernel, rows, targets, 4, 100}, Execution());
      std::vector<Index> own(found.support.size());
      std::ranges::transform(found.support, own.begin(),
                             [&](Index row) { return nearestWhole(targets(row)); });
      const Matrix values = kernel(Matrix{{-0.5}, {0.5}}, rows(found.support, Eigen::all));
      const Matrix decisions =
          pairwise::decisions(values, found.weights, own).rowwise() + found.offsets;
      VERIFY_BELOW(largestDifference(
                       decisions, (values * pairwise::weightsByPair(found.weights, own)).rowwise() +
                                      found.offsets),
                   1e-9);
      QCOMPARE(predictions(pairwise::classScores(decisions, 4),
                           {"y", Task::Classification, {}, {"a", "b", "c", "d"}}),
               (Vector{{1, 3}}));
    }
  }

  void regressionFollowsTheTargetsUnits() {
    const Matrix rows = randomMatrix(150, 2, 4);
    const Fits plain = train({sourceOf(rows, smoothTarget(rows)), rivals()});
    const Fits moved = train({sourceOf(rows, 50 * smoothTarget(rows).array() + 1000), rivals()});
    for (const Method* method : rivals().methods) {
      VERIFY_BELOW(largestDifference(testScores(plain, *method),
                                     (testScores(moved, *method).array() - 1000) / 50),
                   5e-3);
    }
  }

  void aTubeThatHoldsEveryRowLeavesNoSupportVector() {
    Settings settings = rivals();
    settings.epsilon = 100;
    Stages stages;
    const DecisionMaps run =
        drawDecisionMaps({{{findGenerator("surface")}, settings}}, stages, Execution());
    QCOMPARE(run.trained.size(), settings.methods.size());
    for (const MethodFit& result : run.trained) {
      QVERIFY(result.fit->supportRows->empty());
      const Matrix& scores = run.surfaces.at(result.method)->scores;
      QCOMPARE(scores.minCoeff(), scores.maxCoeff());
    }
  }

  void onlyAPrecomputedKernelHasExactsRowLimit() {
    Settings settings = rivals();
    settings.generated.points = 250;
    settings.exactRows = 60;
    QCOMPARE(train({{findGenerator("blobs")}, settings}).trained[0].fit->trainRows, 200);
    settings.kernel = kLaplacian;
    const Fits run = train({{findGenerator("blobs")}, settings});
    VERIFY_CONTAINS(toQt(run.trained[0].fit->warnings.at(0)), "sample: 60 of 200");
    QCOMPARE(run.trained[1].fit->trainRows, 200);
  }
};

BOCHNER_SUITE(MarginTest)

}  // namespace bochner::test

#include "margin_test.moc"
