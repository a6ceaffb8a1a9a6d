#pragma once

namespace bochner {

/// An amount of computation, counted as arithmetic and as scattered memory accesses, because the
/// speeds of those two vary separately from one machine to the next.
struct Work {
  /// Double-precision operations at the speed of BLAS. Other work is counted as the number of these
  /// that would take as long.
  double flops = 0;
  double scatters = 0;  ///< Reads or updates at scattered places in memory.

  /// About the ratio of the two rates that machineRates() measures on current processors.
  static constexpr double kFlopsPerScatter = 40;

  /// The whole work in "nominal flops": the flops that would take as long on a typical machine.
  /// Algorithms are chosen by this count, not by timing, so every machine makes the same choices.
  double nominal() const { return flops + kFlopsPerScatter * scatters; }

  Work operator+(Work other) const { return {flops + other.flops, scatters + other.scatters}; }
  friend Work operator*(double times, Work work) {
    return {times * work.flops, times * work.scatters};
  }
};

}  // namespace bochner
