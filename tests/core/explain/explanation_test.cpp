#include <numeric>

#include "core/explain/error_explanation.h"
#include "core/explain/input_explanation.h"
#include "core/explain/row_explanation.h"
#include "core/explain/threshold_explanation.h"
#include "core/features/family_table.h"
#include "core/figures/threshold_figures.h"
#include "core/search/search.h"
#include "core/settings/fields.h"
#include "core/settings/kernel_text.h"
#include "core/settings/validation.h"
#include "tests/support/data.h"
#include "tests/support/reference.h"
#include "tests/support/suite.h"

namespace bochner::test {

class ExplanationTest : public QObject {
  Q_OBJECT

  const QJsonObject reference_ = readReference("explanations.json");
  const QJsonValue inputs_ = reference_["inputs"];

  /// Two numbers and a category.
  std::shared_ptr<const Dataset> referenceRows(Block rows) const {
    Dataset data =
        *sourceOf(rowsOf(matrixOf(inputs_["x"]), rows), rowsOf(matrixOf(inputs_["y"]), rows))
             .dataset();
    data.inputs[2].categories = {"a", "b", "c"};
    return std::make_shared<Dataset>(data);
  }

  Fits referenceFits() const {
    Settings settings;
    settings.methods = {&exactMethod()};
    settings.lengthScale = reference_["length-scale"].toDouble();
    settings.lambda = reference_["lambda"].toDouble();
    return train({{LoadedRows{referenceRows({0, 80})}, referenceRows({80, 30})}, settings});
  }

  static Matrix testRowsInOrder(const Fits& fits) {
    Matrix rows = fits.data->test.inputs.dense();
    rows(fits.data->test.sourceRows, Eigen::all) = fits.data->test.inputs.dense();
    return rows;
  }

  /// One row in twelve is of class 1, and only the third and fifth columns say which.
  static Document rareClass() {
    const Matrix x = randomMatrix(900, 5, 1);
    const Vector signal = x.col(2) + 0.6 * x.col(4) + 0.8 * randomMatrix(900, 1, 2);
    Document document{sourceOf(x, (signal.array() > 1.15).cast<double>()), {}};
    document.settings.methods.resize(1);
    document.settings.draws = 32;
    return document;
  }

 private slots:
  void importancesAreScikitLearns() {
    const Fits fits = referenceFits();
    const Vector actual = matrixOf(inputs_["y"]).bottomRows(30);
    std::vector<RowOrder> shuffles;
    for (const Matrix orders = matrixOf(inputs_["shuffles"]); const auto order : orders.rowwise())
      shuffles.emplace_back(order.begin(), order.end());
    const auto rmse = [&](const Matrix& scores) {
      return predictionError(scores, actual, Task::Regression).value();
    };
    const Importances found = permutationImportances(
        fits.trained[0].fit->model, testRowsInOrder(fits), rmse, shuffles, Execution());
    for (Index column = 0; column < 3; ++column)
      VERIFY_BELOW(largestDifference(RowVector{{found.mean(column), found.spread(column)}},
                                     matrixOf(inputs_["importances"]).row(column)),
                   1e-9);
  }

  // The second input follows the first, so their product would act like a square if one were set
  // across rows. Within the data, its local effect adds up to ∫E[x₂ | x₁]dx₁ = x₁²/4.
  void anEffectIsTheIntegralOfTheLocalSlope() {
    Matrix x = randomMatrix(1500, 2, 1);
    x.col(1) = x.col(0) / 2 + x.col(1) / 2;
    Settings settings;
    settings.methods = {&exactMethod()};
    settings.lambda = 1e-6;
    Stages stages;
    const InputExplanation found = explainInputs(
        {{{sourceOf(x, x.rowwise().prod()), settings}}, {.column = 0}}, stages, Execution());
    const EffectGrid& grid = found.along.value().grids[0];
    const RowVector expected = RowVector::Map(grid.steps.data(), grid.size()).cwiseAbs2() / 4;
    const RowVector apart = found.along.value().responses.begin()->second - expected;
    QVERIFY(grid.followers.empty());
    VERIFY_BELOW(apart.maxCoeff() - apart.minCoeff(), 0.04);
    VERIFY_NEAR(apart.mean(), 1.0 / 12, 0.02);
  }

  void nearCopiesAreShuffledAndMovedTogether() {
    Matrix x = randomMatrix(400, 3, 1);
    x.col(2) = 5 * x.col(0) + 1e-3 * x.col(2);
    const Document document{sourceOf(x, 2 * x.col(0) + x.col(1)), {}};
    Stages stages;
    const InputExplanation found = explainInputs({{document}, {.column = 2}}, stages, Execution());
    QCOMPARE(found.leadingImportances()->ranking(), (std::vector<Index>{0, 1}));
    QCOMPARE(found.leadingImportances()->groupOf(0), (std::vector<Index>{0, 2}));
    // Shuffling a uniform column of weight w gives an RMSE of w·√(2/3).
    VERIFY_NEAR(found.leadingImportances()->mean(2), 2 * std::sqrt(2.0 / 3), 0.25);
    const std::vector<double>& steps = found.along.value().grids[0].steps;
    const RowVector& effect = found.along.value().responses.at(&exactMethod());
    VERIFY_NEAR((effect(Eigen::last) - effect(0)) / (steps.back() - steps.front()), 0.4, 0.02);

    SearchRequest request{document.source, document.settings, {}, budgetOf(Effort::Quick)};
    QCOMPARE(search(request, Execution()).winner()->settings.data.inputScales.factors.at(2), 0);
  }

  void everyMethodScoresMixedRowsAsItDoesWholeOnes_data() {
    QTest::addColumn<int>("columns");
    QTest::addColumn<QString>("kernel");
    QTest::addColumn<double>("outlier");
    QTest::newRow("narrow") << 4 << "" << 0.0;
    QTest::newRow("wide") << 40 << "" << 0.0;
    QTest::newRow("wide, with an outlier") << 40 << "gaussian" << 1e9;
    QTest::newRow("a sum of kernels")
        << 40 << "laplacian(length-scale=30) + laplacian(length-scale=90, amplitude=2)" << 0.0;
    QTest::newRow("a sum with a line") << 40 << "gaussian + linear" << 0.0;
    QTest::newRow("a line") << 40 << "linear" << 0.0;
  }
  void everyMethodScoresMixedRowsAsItDoesWholeOnes() {
    QFETCH(const int, columns);
    QFETCH(const QString, kernel);
    QFETCH(const double, outlier);
    const Matrix x = randomMatrix(60, columns, 1);
    Matrix rows = randomMatrix(300, columns, 2).cwiseMax(0);
    rows(7, 1) = outlier;
    const std::vector<RowOrder> orders = shufflesOf(300, 2);
    const std::array<Block, 3> inputs{{{1, 1}, {2, 2}, {}}};
    for (const Method& method : allMethods()) {
      for (const Vector& targets : {smoothTarget(x), Vector((2 * x.col(0)).array().floor())}) {
        Settings settings;
        settings.methods = {&method};
        settings.kernel = *firstKernelFor({&method});
        if (!kernel.isEmpty()) settings.kernel = parseKernel(kernel.toStdString());
        if (kernelProblem(method, settings.kernel)) continue;
        settings.draws = 21;
        const Model model = train({sourceOf(x, targets), settings}).trained[0].fit->model;
        for (const Rows& given : {Rows(rows), onBackground(rows, RowVector::Zero(columns))}) {
          const std::vector<Matrix> mixed =
              model.shuffledScores({given, orders, inputs}, Execution());
          for (std::size_t k = 0; k < 6; ++k) {
            Matrix whole = rows;
            columnsOf(whole, inputs[k % 3]) =
                columnsOf(rows, inputs[k % 3])(orders[k / 3], Eigen::all);
            VERIFY_BELOW(largestDifference(mixed[k], model.scores(whole, Execution())),
                         1e-9 + 1e-14 * outlier);
          }
        }
      }
    }
  }

  void contributionsAreShapleyValues() {
    const Fits fits = referenceFits();
    const Model& model = fits.trained[0].fit->model;
    const RowVector own = fits.data->test.inputs.row(4);
    // The mean prediction when the training rows take some columns from the row.
    const auto worth = [&](unsigned columns) {
      Matrix rows = fits.data->train.inputs.dense();
      for (unsigned j = 0; j < 3; ++j) {
        const Block inputs = model.schema->encoder.sources()[j].inputs;
        if ((columns >> j & 1U) != 0) columnsOf(rows, inputs).rowwise() = columnsOf(own, inputs);
      }
      return model.scores(rows, Execution()).mean();
    };
    const RowExplanation found = explainRow(fits, fits.trained[0], {true, 4}, Execution());
    for (unsigned j = 0; j < 3; ++j) {
      double expected = 0;
      for (unsigned others = 0; others < 8; ++others) {
        if ((others >> j & 1U) == 0)
          expected +=
              (worth(others | 1U << j) - worth(others)) / (std::popcount(others) == 1 ? 6 : 3);
      }
      VERIFY_NEAR(found.contributions(j), expected, 0.02);
    }
    VERIFY_NEAR(found.typical + found.contributions.sum(), fits.trained[0].fit->test.values(4),
                1e-9);
    Index nearest = 0;
    (fits.data->train.inputs.dense().rowwise() - own).rowwise().squaredNorm().minCoeff(&nearest);
    QVERIFY((found.neighbours.at(0).row == RowPlace{false, nearest}));
  }

  void theColumnsThatMatterLeadAndAreMapped() {
    Document document = rareClass();
    document.settings.judging.metric = Metric::Auc;
    Stages stages;
    const InputExplanation found = explainInputs({{document}}, stages, Execution());
    QCOMPARE(found.leadingImportances()->ranking()[0], 2);
    QCOMPARE(found.leadingImportances()->ranking()[1], 4);
    const RowVector effect = found.along.value().responses.begin()->second;
    QVERIFY(effect(0) < 0.05 && effect(Eigen::last) > 0.2);
    const Matrix x = randomMatrix(300, 5, 1);
    QVERIFY((drawDecisionMaps({{sourceOf(x, x.col(3) + 2 * x.col(1).cwiseAbs2() / 3), {}}}, stages,
                              Execution())
                 .scene->slice == InputPair{3, 1}));
  }

  void classesThatManyColumnsPartAreProjected() {
    Matrix x = randomMatrix(400, 12, 1);
    const Vector classes = (x.leftCols(11).rowwise().sum().array() > 0).cast<double>();
    x.col(11) =
        x.col(0) - x.col(1) + 0.1 * x.col(11);  // The first principal component says nothing.
    Stages stages;
    const DecisionMaps maps = drawDecisionMaps({{sourceOf(x, classes), {}}}, stages, Execution());
    const Scene& scene = *maps.scene;
    QVERIFY(scene.slice.kind == Slice::Kind::Classes);
    const auto onItsSide = [](const ScenePoint& point) {
      return (point.position.x > 0) == (point.target > 0);
    };
    QCOMPARE_GT(std::count_if(scene.trainPoints.begin(), scene.trainPoints.end(), onItsSide), 295);
    VERIFY_BELOW(largestDifference((scene.inputsAt({1, -2}) - scene.plane.origin) * scene.projector,
                                   RowVector{{1, -2}}),
                 1e-9);
  }

  void aThresholdMovesTheBoundaryAndTrainsNothing() {
    Document document = rareClass();
    Stages stages;
    const ThresholdExplanation before = explainThresholds({{document}}, stages, Execution());
    QVERIFY(before.rareClass);
    document.settings.judging.threshold =
        thresholdAt(before, ThresholdPlot::PrecisionRecall, {0.8, 0});
    const ThresholdExplanation after = explainThresholds({{document}}, stages, Execution());
    const Fit& fit = *after.inspected().fit;
    QCOMPARE(fit.model.map, before.inspected().fit->model.map);
    const Matrix counts = confusionMatrix(fit.test.values, after.data->test.targets, 2);
    VERIFY_NEAR(counts(1, 1), std::ceil(0.8 * counts.row(1).sum()), 0.5);
    const Surface& surface = *after.maps.surfaces.begin()->second;
    for (const Point point : surface.curves.at(0))
      VERIFY_NEAR(
          fit.model.predict(after.maps.scene->inputsAt(point), Execution()).probabilities(0, 1),
          document.settings.judging.threshold.value(), 1e-3);
  }

  void theWorstRowsComeFirstAndBaselinesStandBeside() {
    const Matrix x = randomMatrix(200, 3, 1);
    const Vector y = x * Vector{{1, -2, 3}};
    Stages stages;
    const ErrorExplanation found = explainErrors({{{sourceOf(x, y), {}}}}, stages, Execution());
    const Vector misses =
        (found.inspected().fit->test.values - found.data->test.targets).cwiseAbs();
    QCOMPARE(misses(found.worst.at(0).position), misses.maxCoeff());
    // At λ = 1, ridge shrinks the weights of 160 standard rows by about 1/161.
    VERIFY_NEAR(found.baselines.linear[Metric::Error].value.value() /
                    found.baselines.constant[Metric::Error].value.value(),
                1.0 / 161, 0.002);
  }

  void tuningByBalancedErrorFindsTheRareClass() {
    Document document = rareClass();
    const auto balancedErrorOf = [&](const Settings& settings) {
      return train({document.source, settings})
          .trained[0]
          .fit->measures[Metric::BalancedError]
          .value.value();
    };
    const double plain = balancedErrorOf(
        search(tuningRequest(document, {&fields::kScaling}), Execution()).winner()->settings);
    document.settings.judging.metric = Metric::BalancedError;
    const Settings tuned =
        search(tuningRequest(document, {&fields::kScaling}), Execution()).winner()->settings;
    VERIFY_NEAR(tuned.judging.threshold.value(), classShares(*setupOf(document).data)(1), 0.005);
    VERIFY_BELOW(balancedErrorOf(tuned), 0.75 * plain);
  }

  void theSearchTakesEveryMetric() {
    const Matrix x = randomMatrix(100, 2, 1);
    for (const Metric metric : kMetrics) {
      const bool numbers = metric == Metric::Mae || metric == Metric::R2;
      SearchRequest request{
          sourceOf(x, numbers ? smoothTarget(x)
                              : (smoothTarget(x).array() > 0.5).cast<double>().matrix().eval()),
          {},
          {&fields::kInputScales, &fields::kScaling, &fields::kKernel, &fields::kMethods},
          budgetOf(Effort::Quick)};
      request.settings.methods = {&exactMethod()};
      request.settings.judging.metric = metric;
      const Leaderboard board = search(request, Execution());
      VERIFY_BELOW(board.winner()->trial.value().loss.error(),
                   0.6 * board.constant.value().error());
      if (higherIsBetter(metric)) {
        // The mean of the other folds is a little worse than the mean of the rows themselves.
        const double constant = board.constant.value().error();
        QVERIFY(metric == Metric::Auc ? constant == 0.5 : constant > 1 && constant < 1.1);
      }
    }
  }
};

BOCHNER_SUITE(ExplanationTest)

}  // namespace bochner::test

#include "explanation_test.moc"
