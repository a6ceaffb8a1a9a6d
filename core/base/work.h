#pragma once

namespace bochner {

/// An amount of computing, in the two kinds whose speeds differ from one machine to the next.
struct Work {
  double flops = 0;     ///< Operations in double precision at BLAS's rate, or their equal in time.
  double scatters = 0;  ///< Reads or updates at scattered places in memory.

  /// About the ratio of the two rates that machineRates() measures on current processors.
  static constexpr double kFlopsPerScatter = 40;

  /// In flops, on a typical machine. Choices go by this, so they are the same on every machine.
  double nominal() const { return flops + kFlopsPerScatter * scatters; }

  Work operator+(Work other) const { return {flops + other.flops, scatters + other.scatters}; }
  friend Work operator*(double times, Work work) {
    return {times * work.flops, times * work.scatters};
  }
};

}  // namespace bochner
