#include <numbers>

#include "core/features/binning.h"
#include "core/features/family_table.h"
#include "core/features/fourier.h"
#include "core/features/grid_map.h"
#include "core/features/wave_map.h"
#include "core/kernels/kernel_table.h"
#include "core/solvers/plain_ridge.h"
#include "core/solvers/ridge.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

/// The fast code gives what the plain statements of the method give.
class PlainStatementTest : public QObject {
  Q_OBJECT

  static void compareWith(const Matrix& z, DrawnFeatures drawn, const Matrix& x) {
    constexpr double kLambda = 0.3;
    QCOMPARE(drawn.map->columns(), z.cols());
    VERIFY_BELOW(largestDifference(featuresOf(*drawn.map, x), z), 1e-10);
    const Matrix y = randomMatrix(x.rows(), 2, 7);
    const Solution fast = RidgeProblem(std::move(drawn.design), y).solve(kLambda, Execution());
    VERIFY_BELOW(largestDifference(fast.weights, ridgeWeights(z, y, kLambda)), 1e-9);
  }

  /// With 4 draws there are fewer columns than rows, and with 50 there are more.
  static void addSizes() {
    QTest::addColumn<int>("inputs");
    QTest::addColumn<int>("draws");
    for (const int inputs : {1, 3}) {
      for (const int draws : {4, 50})
        QTest::addRow("%d inputs, D = %d", inputs, draws) << inputs << draws;
    }
  }

 private slots:
  void fourier_data() { addSizes(); }

  void fourier() {
    QFETCH(int, inputs);
    QFETCH(int, draws);
    const Matrix x = randomMatrix(60, inputs, 1);
    DrawnFeatures drawn = kFourier.draw({{kGaussian, 1.5}, draws}, x, Execution());
    const Matrix turns = dynamic_cast<const WaveMap&>(*drawn.map).waves().frequencies;
    compareWith(fourierFeatures(x, 2 * std::numbers::pi * turns), std::move(drawn), x);
  }

  void binning_data() { addSizes(); }

  void binning() {
    QFETCH(int, inputs);
    QFETCH(int, draws);
    const Matrix x = randomMatrix(60, inputs, 1);
    DrawnFeatures drawn = kBinning.draw({{kLaplacian, 1.5}, draws}, x, Execution());
    Matrix pitches(draws, inputs);
    Matrix shifts(draws, inputs);
    for (Index g = 0; const RandomGrid& grid : dynamic_cast<const GridMap&>(*drawn.map).grids()) {
      for (Index m = 0; m < inputs; ++m) {
        pitches(g, m) = 1 / grid.lattice().inversePitches[m];
        shifts(g, m) = pitches(g, m) * grid.lattice().offsets[m];
      }
      ++g;
    }
    compareWith(binningFeatures(x, pitches, shifts), std::move(drawn), x);
  }
};

BOCHNER_SUITE(PlainStatementTest)

}  // namespace bochner::test

#include "plain_statement_test.moc"
