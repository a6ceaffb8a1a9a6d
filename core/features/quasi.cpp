#include <cmath>

#include <boost/random/sobol.hpp>

#include "core/base/random.h"
#include "core/features/family_table.h"
#include "core/features/wave_map.h"

namespace bochner {
namespace {

constexpr Index kMostDimensions = boost::random::default_sobol_table::max_dimension;

/// Owen's scrambling: each binary digit is flipped or not by a random bit that depends on the
/// digits before it. Every point becomes uniform, and the points stay as evenly spread as they
/// were.
double scrambled(std::uint32_t point, std::uint64_t key) {
  constexpr int kDigits = 20;  // Enough for a million points; the rest are simply random.
  std::uint64_t prefix = 1;
  std::uint64_t result = 0;
  for (int digit = 0; digit < kDigits; ++digit) {
    const std::uint64_t bit = (point >> (31 - digit)) & 1U;
    result =
        2 * result +
        (bit ^
         (RandomStream(Purpose::Scramble, key, static_cast<std::int64_t>(prefix)).bits() & 1U));
    prefix = 2 * prefix + bit;
  }
  const double rest = RandomStream(Purpose::Scramble, key, -1 - std::int64_t{point}).uniform();
  return std::min(std::ldexp(static_cast<double>(result) + rest, -kDigits), 1 - 0x1p-53);
}

/// Fourier features whose uniform numbers come from a scrambled Sobol sequence. Inputs past the
/// sequence's last dimension keep their independent random numbers.
DrawnFeatures drawSobol(const DrawSettings& settings, const Rows& rows,
                        const Execution& execution) {
  const auto sobolPoints = [&](Block draws, MatrixRef uniforms) {
    const Index dimensions = std::min(uniforms.rows() - 1, kMostDimensions);
    boost::random::sobol_engine<std::uint32_t, 32> sequence(dimensions);
    // Each term of the kernel gets the whole sequence, scrambled in its own way.
    const Index terms = std::ssize(settings.kernel.terms());
    std::vector<std::uint32_t> point(dimensions);
    // Boost skips the sequence's first point, the origin, but the first 2ᵏ points are evenly spread
    // only with it. So each term's first draw uses `point` while it is still all zeros.
    if (draws.begin >= terms) sequence.seed(draws.begin / terms - 1);
    for (Index j = 0; j < draws.size; ++j) {
      const Index term = (draws.begin + j) % terms;
      if (draws.begin + j >= terms && (j == 0 || term == 0))
        sequence.generate(point.begin(), point.end());
      for (Index m = 0; m < dimensions; ++m) {
        const std::uint64_t key =
            RandomStream(Purpose::Scramble, settings.seed, m + term * kMostDimensions).bits();
        // The inputs take the first dimensions, which are the most evenly spread. The number that
        // the inputs share takes the last.
        const Index place = m + 2 < uniforms.rows() ? m + 2 : 1;
        uniforms(place, j) = scrambled(point[m], key);
      }
    }
  };
  return WaveMap::drawn(WaveMap::Form::Pairs,
                        drawWaves(settings, rows.cols(), execution, sobolPoints), settings, rows);
}

}  // namespace

constinit const Family kQuasi{
    .id = "quasi",
    .name = "Quasi-random",
    .help =
        "Fourier features from a scrambled Sobol sequence, which covers the spectrum evenly (Yang "
        "et al. 2014). Better with few inputs.",
    .drawName = "Sobol frequency",
    .drawsName = "Sobol frequencies",
    .requirement = "spectrum to draw from",
    .takes = hasSpectrum,
    .drawMap = drawSobol,
    .forecastMap = WaveMap::forecast<WaveMap::Form::Pairs>,
    .learns = true,
};

}  // namespace bochner
