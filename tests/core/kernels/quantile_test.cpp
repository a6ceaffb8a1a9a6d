#include <numbers>

#include "core/base/median.h"
#include "core/base/quantiles.h"
#include "core/base/random.h"
#include "tests/support/suite.h"

namespace bochner::test {

class QuantileTest : public QObject {
  Q_OBJECT

 private slots:
  void eachUndoesItsDistributionFunction() {
    RandomStream random(Purpose::Probe, 1);
    for (int k = 0; k < 20'000; ++k) {
      const double tail = k < 16 ? std::ldexp(0.5, -k) : 0.5 * std::exp2(-12 * random.uniform());
      const double u = k % 2 == 0 ? tail : 1 - tail;
      VERIFY_NEAR(std::erfc(-quantile::normal(u) / std::numbers::sqrt2) / 2, u, 2e-15);
      VERIFY_NEAR(0.5 + std::atan(quantile::cauchy(u)) / std::numbers::pi, u, 2e-15);
      VERIFY_NEAR(std::exp(-std::abs(quantile::laplace(u))) / 2, tail, 2e-15);
      const double pitch = quantile::gammaOfTwo(u);
      VERIFY_NEAR(1 - (1 + pitch) * std::exp(-pitch), u, 4e-15);
    }
  }

  void theMedianIsTheMiddleOfTheSortedValues() {
    RandomStream random(Purpose::Probe, 2);
    for (int k = 0; k < 600; ++k) {
      std::vector<double> values(1 + random.below(300));
      for (double& value : values) value = static_cast<double>(random.below(k % 2 == 0 ? 4 : 1000));
      std::vector<double> sorted = values;
      std::sort(sorted.begin(), sorted.end());
      if (k % 3 == 0) values = sorted;
      values.insert(values.begin() + random.below(std::ssize(values)), k % 5, NAN);
      QCOMPARE(medianOf(values), (sorted[sorted.size() / 2] + sorted[(sorted.size() - 1) / 2]) / 2);
    }
    std::vector<double> missing(3, NAN);
    QCOMPARE(medianOf(missing), 0);
  }
};

BOCHNER_SUITE(QuantileTest)

}  // namespace bochner::test

#include "quantile_test.moc"
