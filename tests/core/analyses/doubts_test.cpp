#include "core/analyses/fits.h"
#include "core/base/text.h"
#include "core/data/generators.h"
#include "core/io/tables/bundled_data.h"
#include "core/io/tables/data_file.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class DoubtsTest : public QObject {
  Q_OBJECT

  using Kind = Doubt::Kind;

  static std::vector<Doubt> doubtsOf(const Document& document) {
    return train(document).trained[0].doubts;
  }

  /// The first doubt is of that kind, and its remedy leaves none and lowers the error to under
  /// `share` of what it was.
  static void verifyMended(Document document, Kind kind, double share) {
    const MethodFit before = train(document).trained[0];
    QVERIFY(!before.doubts.empty());
    QCOMPARE(before.doubts[0].kind, kind);
    applyRemedy(before.doubts[0].remedy.value(), document.settings);
    const MethodFit after = train(document).trained[0];
    QCOMPARE(after.doubts.empty() ? "" : after.doubts[0].text, std::string());
    VERIFY_BELOW(after.fit->testError.value(), share * before.fit->testError.value());
  }

  /// Of a table of 200 rows, in which y depends on x alone, with one more column.
  static std::vector<Doubt> doubtsWith(
      const std::string& name, const std::function<std::string(Index row, double y)>& cell) {
    const Matrix random = randomMatrix(200, 2, 7);
    std::string text = "x," + name + ",y\n";
    for (Index i = 0; i < random.rows(); ++i) {
      const double y = random(i, 0) + 0.3 * random(i, 1);
      text += formatExact(random(i, 0)) + ',' + cell(i, y) + ',' + formatExact(y) + '\n';
    }
    return doubtsOf({readData({DataOrigin::memory("data", text)}), {}});
  }

  static Document generated(const char* id) {
    Document document;
    document.source.rows = findGenerator(id);
    document.settings.draws = 64;
    document.settings.generated.points = 400;
    return document;
  }

 private slots:
  void ordinaryRunsRaiseNone() {
    std::vector<DataSource> sources;
    for (const Generator& generator : generators()) sources.push_back({&generator});
    for (const BundledData& bundled : bundledData()) {
      // The haystack is made to defeat the defaults.
      if (bundled.id != "haystack") sources.push_back(readData(bundled.import()));
    }
    for (const DataSource& source : sources) {
      for (const Settings& settings : {Settings(), Document::opening().settings}) {
        for (const MethodFit& result : train({source, settings}).trained)
          QVERIFY2(result.doubts.empty() && result.fit->warnings.empty(),
                   (nameOf(source) + ", " + std::string(result.method->id)).c_str());
      }
    }
  }

  void noiseIsNoBetterThanAConstant() {
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
      const std::vector<Doubt> doubts =
          doubtsOf({sourceOf(randomMatrix(100, 3, seed), randomMatrix(100, 1, 50 + seed)), {}});
      QCOMPARE(doubts.size(), 1U);
      QCOMPARE(doubts[0].kind, Kind::NoBetterThanConstant);
    }
  }

  void aKernelThatIsTheIdentityOrAllOnes() {
    Document document = generated("moons");
    document.settings.lengthScale = 1e-3;
    verifyMended(document, Kind::PointsAlone, 0.5);
    document.settings.lengthScale = 1e3;
    verifyMended(document, Kind::PointsAlike, 0.8);
  }

  void tooMuchRidgeOrTooFewFeatures() {
    Document document = generated("curve");
    document.settings.lambda = 1e6;
    verifyMended(document, Kind::NoBetterThanConstant, 0.6);
    document = generated("xor");
    document.settings.draws = 1;
    document.settings.lengthScale = 0.3;
    verifyMended(document, Kind::NoBetterThanConstant, 0.6);
  }

  void anOutlierThatRulesAnInputOrTheTarget() {
    Matrix rows = randomMatrix(300, 2, 1);
    Vector targets = 3 * rows.col(0) + rows.col(1);
    Document document{sourceOf(rows, targets), {}};

    rows(0, 0) = 1e6;
    document.source = sourceOf(rows, targets);
    const Matrix testRows = randomMatrix(100, 2, 2);
    document.source.testDataset =
        sourceOf(testRows, 3 * testRows.col(0) + testRows.col(1)).dataset();
    verifyMended(document, Kind::Outlier, 0.3);

    rows(0, 0) = 0;
    targets(0) = 1e6;
    document.source.rows = sourceOf(rows, targets).rows;
    VERIFY_CONTAINS(toQt(doubtsOf(document).at(0).text), "The target");
  }

  void outliersOfEveryShapeAreFound() {
    const Matrix clean = randomMatrix(300, 2, 1);
    const auto found = [&](const Vector& column) {
      Matrix rows = clean;
      rows.col(0) = column;
      Settings settings;
      settings.methods = {&exactMethod()};
      settings.data.testFraction = 0;
      const std::vector<Doubt> doubts = doubtsOf({sourceOf(rows, clean.col(1)), settings});
      return std::any_of(doubts.begin(), doubts.end(),
                         [](const Doubt& doubt) { return doubt.kind == Kind::Outlier; });
    };
    Vector flags = (clean.col(0).array() > 0.9).cast<double>();
    Vector values = clean.col(0);
    QVERIFY(!found(flags) && !found((2 * values.array()).exp()));
    flags(7) = 1e6;
    values(7) = 60;
    QVERIFY(found(flags) && found(values));
    values.head(24).setConstant(1e6);
    QVERIFY(found(values));
  }

  void rareWordsUnderStandardScaling() {
    // Word j is in a share 1/(j + 2) of the texts, and the common ones carry the meaning.
    const Matrix chance = (randomMatrix(300, 400, 2).array() + 1) / 2;
    const Matrix weights = 0.75 + randomMatrix(300, 400, 3).array() / 4;
    const Matrix rows = Matrix::NullaryExpr(300, 400, [&](Index i, Index j) {
      return chance(i, j) * static_cast<double>(j + 2) < 1 ? weights(i, j) : 0;
    });
    Settings settings;
    settings.methods = {&exactMethod()};
    verifyMended({sourceOf(rows, rows.col(0) - rows.col(1) + rows.col(2)), settings},
                 Kind::SparseInputs, 0.5);
  }

  void anUnconvergedSolveOffersMoreRidge() {
    const Setup setup = setupOf(generated("moons"));
    Fit fit = fitFromScratch(setup.keyOf(exactMethod()), Execution());
    fit.converged = false;
    Settings mended = setup.settings;
    applyRemedy(doubtsAboutFit(setup, exactMethod(), fit, nullptr, {}).at(0).remedy.value(),
                mended);
    QCOMPARE_GT(mended.lambda, setup.settings.lambda);
  }

  void roundingIsNotScaledUpIntoAnInput() {
    Matrix rows = randomMatrix(80, 2, 4);
    const Vector targets = (3 * rows.col(0).array()).sin() + 0.3 * randomMatrix(80, 1, 5).array();
    for (const Scaling* scaling : kScalings) {
      for (const double level : {0.3, -7e20}) {
        Settings settings;
        settings.methods = {&exactMethod()};
        settings.data.scaling = scaling;
        Matrix both = rows;
        both.col(1) = rows.col(1).unaryExpr(
            [&](double v) { return v > 0 ? level : std::nextafter(level, 0); });
        const Fits fits = train({sourceOf(both, targets), settings});
        VERIFY_NEAR(*fits.trained[0].fit->testError,
                    *train({sourceOf(rows.col(0), targets), settings}).trained[0].fit->testError,
                    1e-9);
        QVERIFY(fits.trained[0].doubts.empty());
      }
    }
  }

  void leaksAndMarksNameTheirColumn() {
    const auto verify = [](const std::vector<Doubt>& doubts, Kind kind, const char* column) {
      QVERIFY2(!doubts.empty(), column);
      QCOMPARE(doubts[0].kind, kind);
      QCOMPARE(doubts[0].columns, std::vector<std::string>{column});
    };
    const auto scattered = [](Index row, double) {
      return formatExact(static_cast<double>(row * 37 % 101) / 8);
    };
    QVERIFY(doubtsWith("z", scattered).empty());
    verify(doubtsWith("later", [](Index, double y) { return formatExact(std::exp(y)); }),
           Kind::GivesTargetAway, "later");
    verify(doubtsWith("ticket number",
                      [](Index row, double) { return std::to_string(50'000 + row * 37 % 211); }),
           Kind::Identifier, "ticket number");
    const std::vector<Doubt> marked = doubtsWith(
        "z", [&](Index row, double y) { return row % 20 == 3 ? "-200" : scattered(row, y); });
    verify(marked, Kind::MissingMark, "z");
    QCOMPARE(marked.at(0).remedy.value().value, "-200");
  }

  void aNearlyPerfectScoreNamesItsColumns() {
    const Matrix x = randomMatrix(300, 5, 1);
    const DataSource source = sourceOf(x, 2 * x.col(3) + x.col(1));
    const std::vector<Doubt> doubts = doubtsOf({source, {}});
    QCOMPARE(doubts.size(), 1U);
    QCOMPARE(doubts[0].kind, Kind::GivesTargetAway);
    const std::vector<Column>& inputs = source.dataset()->inputs;
    QCOMPARE(doubts[0].columns, (std::vector{inputs[3].name, inputs[1].name}));
  }
};

BOCHNER_SUITE(DoubtsTest)

}  // namespace bochner::test

#include "doubts_test.moc"
