#include "tests/support/data.h"

#include <set>

#include "core/base/errors.h"
#include "core/base/parse_number.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/data/generators.h"
#include "core/data/split.h"
#include "core/measures/metrics.h"
#include "core/model/pairwise.h"
#include "tests/support/suite.h"

namespace bochner::test {

class DataTest : public QObject {
  Q_OBJECT

  using Texts = std::vector<std::string>;

  static Dataset labelled(const Texts& labels) {
    Dataset data{"labels"};
    data.target.categories = labels;
    for (std::size_t i = 0; i < labels.size(); ++i)
      data.target.values.append(static_cast<double>(i));
    return data;
  }

  static Task taskOf(const Vector& targets) {
    return findOutcome(*sourceOf(targets, targets).dataset(), {}).task;
  }

 private slots:
  void randomStreamIsUniformAndUncorrelatedAcrossDraws() {
    constexpr Index kCount = 100'000;
    const Eigen::ArrayXd first = Eigen::ArrayXd::NullaryExpr(
        kCount, [](Index j) { return RandomStream(Purpose::Frequency, 0, j).uniform() - 0.5; });
    const double standardError = 1 / std::sqrt(12.0 * kCount);
    VERIFY_NEAR(first.mean(), 0.0, 4 * standardError);
    VERIFY_NEAR(first.square().mean(), 1.0 / 12, 4 / std::sqrt(180.0 * kCount));
    VERIFY_NEAR((first.head(kCount - 1) * first.tail(kCount - 1)).mean(), 0.0,
                4 * standardError / std::sqrt(12.0));
  }

  void numbersReadAndWrite() {
    QCOMPARE(parseNumber("+9.8e-2"), 0.098);
    for (const char* text : {"", "1,5", "1 ", "+-1", "0x10", "e3"}) QVERIFY(!parseNumber(text));
    QCOMPARE(formatNumber(1234.5), "1230");
    QCOMPARE(formatNumber(0.012345), "0.0123");
    QCOMPARE(formatCount(-1234567), "-1,234,567");
    QCOMPARE(formatBytes(999'999), "1 MB");
    for (const double value : Vector(randomMatrix(100, 1, 1))) {
      QCOMPARE(parseNumber(formatExact(std::sinh(40 * value))), std::sinh(40 * value));
    }
  }

  void columnsKeepEveryDigit() {
    Numbers numbers;
    const std::vector<double> values{1, 0.5, 16'777'217, 0.1, 1e300};
    for (const double value : values) numbers.append(value);
    for (Index i = 0; i < numbers.size(); ++i) QVERIFY(numbers[i] == values[i]);
  }

  void taskIsGuessedFromTheTarget() {
    QCOMPARE(taskOf(Vector::LinSpaced(20, 1, 20).replicate(2, 1)), Task::Classification);
    QCOMPARE(taskOf(Vector::LinSpaced(20, 1, 20)), Task::Regression);
    QCOMPARE(taskOf(Vector::LinSpaced(21, 1, 21).replicate(2, 1)), Task::Regression);
    QCOMPARE(taskOf(Vector{{0.5, 1, 1}}), Task::Regression);
    QCOMPARE(findOutcome(labelled({"a", "b"}), {}).task, Task::Classification);
  }

  void classesAreSorted() {
    QCOMPARE(findOutcome(labelled({"b", "B", "a"}), {}).classes, (Texts{"B", "a", "b"}));
    QCOMPARE(findOutcome(labelled({"10", "9", "-1"}), {}).classes, (Texts{"-1", "9", "10"}));
  }

  void positiveClassIsSecond() {
    const Dataset data = labelled({"1", "2", "3"});
    const Outcome outcome = findOutcome(data, {.positive = "+2.0"});
    std::vector<Message> notes;
    QCOMPARE(outcome.classes, (Texts{"not 2", "2"}));
    QCOMPARE(targetValues(data, outcome, notes), (Vector{{0, 1, 0}}));
    VERIFY_CONTAINS(messageOf<SettingsError>([&] { findOutcome(data, {.positive = "7"}); }),
                    "“1”, “2”, “3”");
  }

  void testLabelsAreMatchedToTrainingLabels() {
    const Outcome outcome = findOutcome(labelled({"no", "yes"}), {});
    std::vector<Message> notes;
    QCOMPARE(targetValues(labelled({"yes.", "maybe", "no."}), outcome, notes), (Vector{{1, 2, 0}}));
    VERIFY_CONTAINS(toQt(notes.at(0).text()), "final dot");
    VERIFY_CONTAINS(toQt(notes.at(1).text()), "“maybe”");
    VERIFY_CONTAINS(messageOf<DataError>([&] {
                      targetValues(labelled({"Y", "N"}), outcome, notes);
                    }),
                    "No label");
  }

  void splitsAreShuffledStratifiedPartitions() {
    const Outcome outcome{.name = "y", .task = Task::Classification, .classes = {"a", "b", "c"}};
    Vector sorted(1000);
    sorted << Vector::Zero(700), Vector::Ones(250), Vector::Constant(50, 2);
    for (std::uint32_t seed = 0; seed < 20; ++seed) {
      const Split split = splitRows(sorted, outcome, 0.2, seed);
      std::set<Index> all(split.train.begin(), split.train.end());
      all.insert(split.test.begin(), split.test.end());
      QCOMPARE(all.size(), 1000U);
      QCOMPARE(split.train.size(), 800U);
      const Vector held = sorted(split.test);
      QCOMPARE((held.array() == 1).count(), 50);
      QCOMPARE((held.array() == 2).count(), 10);
      const Vector first = sorted(split.train).head(200);
      VERIFY_NEAR((first.array() == 0).cast<double>().mean(), 0.7, 0.12);
      QVERIFY(split.test != splitRows(sorted, outcome, 0.2, seed + 1).test);
    }
  }

  void scalingIsFittedOnTrainingRowsOnly() {
    const Matrix inputs{{1, 0}, {3, 1}, {5, 1}, {7, 1}, {1000, 0}};
    const auto data = sourceOf(inputs, Vector::Zero(5)).dataset();
    const std::vector<Index> rows{0, 1, 2, 3, 4};
    const auto encoded = [&](const Scaling* scaling) {
      return Encoder(*data, std::span(rows).first(4), {.scaling = scaling}, Execution())
          .encode(*data, rows, Execution())
          .dense();
    };
    VERIFY_BELOW(largestDifference(encoded(&kStandardScaling).col(0),
                                   (inputs.col(0).array() - 4) / std::sqrt(5)),
                 1e-12);
    VERIFY_BELOW(
        largestDifference(encoded(&kMinMaxScaling).col(0), (inputs.col(0).array() - 1) / 6), 1e-12);
    QCOMPARE(Vector(encoded(&kLogScaling).col(1)), Vector(inputs.col(1)));
  }

  void everyGeneratedSetCanBeLearned() {
    for (const Generator& generator : generators()) {
      Settings settings;
      settings.methods = {&exactMethod()};
      settings.lengthScale = 0.3;
      const Fits run = train({{&generator}, settings});
      QCOMPARE(run.data->inputs(), generator.inputs);
      QCOMPARE(run.data->outcome().classCount(), generator.classes);
      VERIFY_BELOW(run.trained[0].fit->testError.value(),
                   constantPredictorError(*run.data).value() / 2);
    }
  }

  void noiseHasTheSizeAskedFor() {
    const auto column = [](double noise) {
      const Dataset data = generate(*findGenerator("moons"), 10'000, noise, Execution());
      return Vector(
          Vector::NullaryExpr(data.rows(), [&](Index i) { return data.inputs[0].values[i]; }));
    };
    VERIFY_NEAR((column(0.3) - column(0)).norm() / 100, 0.3, 0.01);
  }

  void metricsHaveTheirTextbookValues() {
    QCOMPARE(predictionError(Vector{{0, 1, 2, 2}}, Vector{{0, 1, 1, 2}}, Task::Classification),
             0.25);
    VERIFY_NEAR(predictionError(Vector{{4, 1}}, Vector{{3, 8}}, Task::Regression).value(), 5.0,
                1e-14);
    VERIFY_NEAR(relativeError(Vector{{3, 5}}, Vector{{3, 4}}).value(), 0.2, 1e-15);
    QCOMPARE(confusionMatrix(Vector{{1, 1, 0}}, Vector{{0, 1, 2}}, 2), (Matrix{{0, 1}, {0, 1}}));
  }
};

BOCHNER_SUITE(DataTest)

}  // namespace bochner::test

#include "data_test.moc"
