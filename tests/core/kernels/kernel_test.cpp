#include <cmath>
#include <map>
#include <numbers>

#include "core/base/random.h"
#include "core/features/kernel_map.h"
#include "core/kernels/kernel_table.h"
#include "core/kernels/length_scale.h"
#include "core/kernels/spectrum.h"
#include "core/linalg/simd.h"
#include "core/settings/kernel_text.h"
#include "tests/support/data.h"

namespace bochner::test {

class KernelTest : public QObject {
  Q_OBJECT

  using Profile = double (*)(const Eigen::ArrayXd& delta);

  /// Each kernel at ℓ = 1, written plainly. A new kernel needs its line here.
  static Profile formulaOf(const KernelShape& kernel) {
    using Delta = const Eigen::ArrayXd&;
    static const std::map<std::string_view, Profile> formulas{
        {"gaussian", [](Delta d) { return std::exp(-d.square().sum() / 2); }},
        {"laplacian", [](Delta d) { return std::exp(-d.abs().sum()); }},
        {"cauchy", [](Delta d) { return (1 + d.square()).inverse().prod(); }},
        {"hat", [](Delta d) { return (1 - d.abs()).max(0).prod(); }},
        {"rational", [](Delta d) { return 1 / (1 + d.square().sum() / 2); }},
        {"matern12", [](Delta d) { return std::exp(-d.matrix().norm()); }},
        {"matern32",
         [](Delta d) {
           const double s = std::sqrt(3) * d.matrix().norm();
           return (1 + s) * std::exp(-s);
         }},
        {"matern52", [](Delta d) {
           const double s = std::sqrt(5) * d.matrix().norm();
           return (1 + s + s * s / 3) * std::exp(-s);
         }}};
    return formulas.at(kernel.id);
  }

  static std::vector<const KernelShape*> recipes() {
    std::vector<const KernelShape*> shapes(kernelShapes().begin(), kernelShapes().end());
    std::erase_if(shapes, [](const KernelShape* shape) { return shape->recipe == nullptr; });
    return shapes;
  }

 private slots:
  void blocksMatchTheFormulaOnEveryTarget() {
    const Matrix x = randomMatrix(37, 3, 1);
    Matrix y = randomMatrix(7, 3, 2);
    y.row(0) = x.row(0);
    y.row(1) *= 1e90;
    for (const simd::Target& target : simd::targets()) {
      const simd::ScopedTarget use(target);
      for (const KernelShape* kernel : recipes()) {
        const Matrix expected = Matrix::NullaryExpr(x.rows(), y.rows(), [&](Index i, Index j) {
          return formulaOf(*kernel)((x.row(i) - y.row(j)).transpose() / 1.5);
        });
        const Matrix values = Kernel{*kernel, 1.5}(x, y);
        VERIFY_BELOW(largestDifference(values, expected), 1e-14);
        QCOMPARE(values(0, 0), 1.0);
      }
    }
  }

  void hatFrequenciesInvertTheirDistribution() {
    for (const double u : {0.5001, 0.6, 0.9, 0.95, 0.972, 0.98, 0.999}) {
      double t = 0;
      shapeOf("hat").frequency({}, {&u, 1}, 0.5, {&t, 1});
      constexpr int kSteps = 200'000;
      double integral = 0;
      for (int step = 0; step < kSteps; ++step) {
        const double s = t * (step + 0.5) / kSteps;
        integral += 2 * std::pow(std::sin(s / 2) / s, 2) / std::numbers::pi * t / kSteps;
      }
      VERIFY_NEAR(0.5 + integral, u, 1e-9);
    }
  }

  void frequenciesAreFiniteAtTheEndsOfTheUniformRange() {
    for (const KernelShape* kernel : kernelShapes()) {
      for (const double u : {0x1p-53, 0.5 - 0x1p-53, 0.5 + 0x1p-53, 1 - 0x1p-53}) {
        double omega = 0;
        const KernelTerm term = Kernel(*kernel).terms()[0];
        if (kernel->hasSpectrum()) term.drawFrequencyInTurns({&u, 1}, u, {&omega, 1});
        QVERIFY(std::isfinite(omega));
        QVERIFY(kernel->pitch == nullptr || term.pitch(u) > 0);
      }
    }
  }

  void automaticLengthScalePutsTheMedianAtOneOverE() {
    const Matrix rows = randomMatrix(200, 4, 3);
    for (const KernelShape* kernel : recipes()) {
      const double lengthScale = automaticLengthScale(*kernel, rows, Execution());
      const Matrix values = Kernel{*kernel, lengthScale}(rows, rows);
      const double above = (values.array() > std::exp(-1.0)).cast<double>().mean();
      VERIFY_NEAR(above, 0.5, 0.045);  // Four standard errors of a share of 2,001 pairs.
    }
    VERIFY_NEAR(automaticLengthScale(kLaplacian, Matrix{{0, 0}, {3, -4}}, Execution()), 7.0, 1e-9);
    QCOMPARE(automaticLengthScale(kGaussian, Matrix::Ones(50, 2), Execution()), 1.0);
  }

  void separableShortcutEqualsPointByPoint() {
    const Matrix centres = randomMatrix(300, 3, 4);
    const Matrix weights = randomMatrix(300, 2, 5);
    const Plane plane{RowVector{{0.1, 0.2, 0.3}}, RowVector{{0, 0, 1}}, RowVector{{1, 0, 0}},
                      Vector::LinSpaced(7, -1, 1), Vector::LinSpaced(5, -2, 1)};
    for (const KernelShape* kernel : kernelShapes()) {
      const KernelMap map({*kernel, 1.2}, centres);
      VERIFY_BELOW(largestDifference(map.applyOnPlane(plane, weights, Execution()),
                                     map.FeatureMap::applyOnPlane(plane, weights, Execution())),
                   1e-12);
    }
  }

  void aSumIsTheSumOfItsTerms() {
    const Kernel narrow(kGaussian, 0.3);
    const Kernel wide(kLaplacian, 2);
    const Kernel sum({narrow.terms()[0], wide.terms()[0]});
    const Matrix x = randomMatrix(9, 2, 6);
    VERIFY_BELOW(largestDifference(sum(x, x), narrow(x, x) + wide(x, x)), 1e-15);
    QCOMPARE(sum.diagonal(x), Vector::Constant(9, 2));
    VERIFY_BELOW(largestDifference(sum.stretched(3)(3 * x, 3 * x), sum(x, x)), 1e-14);
    QVERIFY(sum != narrow && sum.isSum());
  }

  void aFormulaIsFollowedOnEveryTarget() {
    const KernelShape shape{.id = "", .name = "", .formula = "", .recipe = [](ParameterValues) {
                              const Formula v = Formula::variable();
                              return Recipe{.decay = Recipe::Decay::ByFormula,
                                            .formula = (2 - sqrt(v)) / (3 + v) * pow(1 + v, -0.7)};
                            }};
    const Matrix x = randomMatrix(37, 1, 7);
    const Eigen::ArrayXd squares = x.array().square();
    for (const simd::Target& target : simd::targets()) {
      const simd::ScopedTarget use(target);
      VERIFY_BELOW(
          largestDifference(Kernel(shape)(x, Matrix{{0}}),
                            (2 - squares.sqrt()) / (3 + squares) * (1 + squares).pow(-0.7)),
          1e-14);
    }
  }

  void rationalFrequenciesGiveItsValueAtEveryAlpha() {
    const Matrix delta{{0.4, -0.9}};
    VERIFY_NEAR(Kernel(shapeOf("rational"), 1.5)(delta, Matrix::Zero(1, 2))(0), 0.822669, 1e-6);
    for (const double alpha : {1e-2, 0.3, 2.0, 1e6}) {
      const KernelTerm term{&shapeOf("rational"), {alpha}};
      const double expected = std::pow(1 + delta.squaredNorm() / (2 * alpha), -alpha);
      VERIFY_NEAR(Kernel({term})(delta, Matrix::Zero(1, 2))(0), expected, 1e-9);
      // Given its stretch s, ω is normal, and E cos ω·Δ = exp(−s²‖Δ‖²/2). Φ(1) makes ω = s.
      const double oneDeviation = 0.5 * std::erfc(-1 / std::numbers::sqrt2);
      constexpr int kSteps = 4000;
      double mean = 0;
      for (int step = 0; step < kSteps; ++step) {
        double s = 0;
        term.shape->frequency(term.parameters, {&oneDeviation, 1}, (step + 0.5) / kSteps, {&s, 1});
        mean += std::exp(-s * s * delta.squaredNorm() / 2) / kSteps;
      }
      VERIFY_NEAR(mean, expected, 1e-4);
    }
  }

  void aKernelIsReadAsItIsWritten() {
    QCOMPARE(kernelText(parseKernel("rational")), "rational(alpha=1)");
    QCOMPARE(parseKernel(" rational ( alpha = 2.5 ) ").parameter("alpha"), 2.5);
    for (const KernelShape* shape : kernelShapes())
      QVERIFY(parseKernel(kernelText(*shape)) == Kernel(*shape));
    for (const char* text : {"rational(beta=2)", "rational(alpha=0)", "rational(alpha)",
                             "rational(alpha=1", "rational(alpha=1, alpha=2)", "hat(alpha=1)"})
      QVERIFY_THROWS_EXCEPTION(SettingsError, parseKernel(text));
  }

  void directFormsHaveTheirKnownValues() {
    const Matrix delta{{0.4, -0.9}};
    const auto valueOf = [&](const char* text, const Matrix& other) {
      return parseKernel(text).stretched(1.5)(delta, other)(0);
    };
    VERIFY_NEAR(valueOf("periodic(period=2)", Matrix::Zero(1, 2)), 0.309054, 1e-6);
    VERIFY_NEAR(valueOf("periodic(period=2, decay=3)", Matrix::Zero(1, 2)),
                0.309054 * std::exp(-0.97 / 18), 1e-6);
    VERIFY_NEAR(valueOf("wave(period=2)", Matrix::Zero(1, 2)), -0.236905, 1e-6);
    VERIFY_NEAR(valueOf("linear", Matrix{{1.1, 0.3}}), 1.075556, 1e-6);
    VERIFY_NEAR(valueOf("polynomial(degree=3)", Matrix{{1.1, 0.3}}), std::pow(1.075556, 3), 4e-6);
    VERIFY_NEAR(valueOf("relu(amplitude=2)", Matrix{{1.1, 0.3}}), 4 * 1.144909, 4e-6);
  }

  void periodicFrequenciesGiveItsValueAtEveryLength() {
    constexpr int kSteps = 40'000;
    for (const double length : {1e-3, 0.02, 0.5, 1.0, 30.0}) {
      for (const double decay : {0.8, std::numeric_limits<double>::infinity()}) {
        const KernelTerm term{&kPeriodic, {0.7, decay}, length};
        const double delta = 0.7 + 0.1 * std::min(length, 1.0);
        double mean = 0;
        for (int step = 0; step < kSteps; ++step) {
          const double u = (step + 0.5) / kSteps;
          double turns = 0;
          term.drawFrequencyInTurns({&u, 1}, 0.5, {&turns, 1});
          mean += std::cos(2 * std::numbers::pi * turns * delta) / kSteps;
        }
        VERIFY_NEAR(mean, Kernel({term})(Matrix{{delta}}, Matrix{{0}})(0), 1e-2);
      }
    }
  }

  void aShownSpectrumIsTheTransformOfItsTerm() {
    const Vector frequencies = Vector::LinSpaced(40'000, 0.0005, 39.9995);
    const Vector cosines = (2 * std::numbers::pi * 0.3 * frequencies).array().cos();
    for (const KernelShape* shape : kernelShapes()) {
      KernelTerm term = Kernel(*shape, 1.5).terms()[0];
      term.amplitude = 2;
      const double expected =
          shape->hasSpectrum() ? Kernel({term})(Matrix{{0.3}}, Matrix{{0}})(0) : 0;
      VERIFY_NEAR(0.001 * spectrumOf(term, frequencies, 0.01).dot(cosines), expected, 0.1);
    }
  }

  void theRunsLengthLeavesOwnLengthsAndPeriods() {
    const Kernel kernel = parseKernel("gaussian + wave(period=2, length-scale=5)").stretched(3);
    QCOMPARE(kernelText(kernel.withOwnLengths()),
             "gaussian(length-scale=3) + wave(period=2, length-scale=5)");
    QCOMPARE(kernel.parameter("2.period"), 2.0);
    QVERIFY(!kernel.parameter("1.period"));
  }

  void aMistakeInASumIsRefusedWithItsPlace() {
    const auto refusalOf = [](const std::string& text) {
      return messageOf<SettingsError>([&] { parseKernel(text); });
    };
    QCOMPARE(parseKernel("hat(amplitude=1e+2)+hat").terms().size(), 2U);
    VERIFY_CONTAINS(refusalOf("gaussian + periodc"), "character 12: “periodc”");
    VERIFY_CONTAINS(refusalOf("gaussian + periodc"), "periodic, wave");
    VERIFY_CONTAINS(refusalOf("hat + wave(decay=2)"), "it takes period, length-scale, amplitude");
    VERIFY_CONTAINS(refusalOf("hat + wave(period=-1)"), "character 19");
    VERIFY_CONTAINS(refusalOf("hat +"), "must be one of");
    VERIFY_CONTAINS(refusalOf("hat+hat+hat+hat+hat+hat+hat+hat+hat"), "at most 8 terms");
  }

  void anyTextIsRefusedOrReadBackAsItIsWritten() {
    constexpr std::array kPieces{
        "wave", "periodic",  "hat", "(", "(period=2", "(amplitude=1e+3", ")", ")", ",decay=7",
        "+",    " + linear", " ",   "=", ","};
    RandomStream random(Purpose::Probe, 0);
    int read = 0;
    for (int trial = 0; trial < 5000; ++trial) {
      std::string text = kPieces.at(random.below(3));
      for (Index piece = random.below(6); piece > 0; --piece)
        text += kPieces.at(random.below(kPieces.size()));
      if (!messageOf<SettingsError>([&] { parseKernel(text); }).isEmpty()) continue;
      QVERIFY(parseKernel(kernelText(parseKernel(text))) == parseKernel(text));
      ++read;
    }
    QVERIFY(read > 500);
  }
};

BOCHNER_SUITE(KernelTest)

}  // namespace bochner::test

#include "kernel_test.moc"
