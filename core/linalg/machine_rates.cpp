#include "core/linalg/machine_rates.h"

#include <vector>

#include "core/base/random.h"
#include "core/base/stopwatch.h"
#include "core/linalg/blas.h"

namespace bochner {
namespace {

/// The best of several short runs, so that another thread's turn does not spoil it.
template <class Run>
double bestRate(double amount, const Run& run) {
  double best = 0;
  for (int repeat = 0; repeat < 8; ++repeat) {
    const Stopwatch stopwatch;
    run();
    best = std::max(best, amount / stopwatch.seconds());
  }
  return best;
}

double flopRate() {
  constexpr Index kSide = 320;
  const Matrix a = Matrix::Constant(kSide, kSide, 0.5);
  Matrix product(kSide, kSide);
  return bestRate(2.0 * kSide * kSide * kSide,
                  [&] { blas::multiply(blas::Product::ABt, a, a, product); });
}

double scatterRate() {
  constexpr Index kPlaces = 100'000;
  RandomStream random(Purpose::Probe, 0);
  std::vector<std::int32_t> places(4 * kPlaces);
  for (std::int32_t& place : places) place = static_cast<std::int32_t>(random.below(kPlaces));
  static std::vector<double> sums(kPlaces);  // Static, so that the loop is not optimised away.
  return bestRate(static_cast<double>(places.size()), [&] {
    for (const std::int32_t place : places) sums[place] += 1;
  });
}

}  // namespace

const MachineRates& machineRates() {
  static const MachineRates rates{flopRate(), scatterRate()};
  return rates;
}

}  // namespace bochner
