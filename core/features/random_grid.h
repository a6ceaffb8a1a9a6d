#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "core/features/family.h"

namespace bochner {

/// Some rows, and a box that holds them. For sparse rows, it holds only their background.
struct BoxedRows {
  explicit BoxedRows(const Rows& given)
      : rows(given),
        low(given.isSparse() ? given.background() : given.dense().colwise().minCoeff()),
        high(given.isSparse() ? low : given.dense().colwise().maxCoeff()) {}

  /// The largest size of each input.
  RowVector reach() const;

  Rows rows;
  RowVector low;
  RowVector high;
};

/// One grid of random binning, with a number for each cell that a training row occupies.
/// A cell is known by a 64-bit random linear hash of its coordinates ⌊(x − u)/δ⌋.
class RandomGrid {
 public:
  static constexpr std::int32_t kEmpty = -1;

  /// Per input. A cell's key is Σ ⌊x·inversePitch − offset⌋·multiplier, modulo 2⁶⁴.
  struct Lattice {
    std::vector<double> inversePitches;
    std::vector<double> offsets;  ///< u/δ.
    std::vector<std::uint64_t> multipliers;
  };

  RandomGrid() = default;

  /// A grid as it was saved, with the keys of its occupied cells in order.
  RandomGrid(Lattice lattice, std::vector<std::uint64_t> keys);

  /// Grid `index` of the draw: a pitch δ from the kernel's law and a shift u ~ U[0, δ) per input.
  RandomGrid(const DrawSettings& settings, Index index, Index inputs);

  /// Whether every cell coordinate fits in 64 bits for inputs up to `reach` in size.
  bool covers(const RowVector& reach) const;

  /// Writes each row's cell number, giving new cells the next numbers.
  void occupy(const BoxedRows& rows, std::int32_t* cells);

  /// Writes each row's cell number, or kEmpty.
  void locate(const BoxedRows& rows, std::int32_t* cells) const;

  /// A cell's number, or kEmpty.
  std::int32_t cellOf(std::uint64_t key) const { return slots_[slotOf(key)]; }
  /// Each row's key.
  std::vector<std::uint64_t> keysOf(const BoxedRows& rows) const;

  Index occupiedCells() const { return std::ssize(keys_); }
  const Lattice& lattice() const { return lattice_; }
  const std::vector<std::uint64_t>& keys() const { return keys_; }

 private:
  template <class Result, class OfKey>
  void forEachKey(const BoxedRows& boxed, Result* results, OfKey ofKey) const;
  std::uint64_t partOfKey(Index input, double value) const;
  std::uint64_t keyOf(SparseRow row, const RowVector& background, std::uint64_t ofBackground) const;
  std::size_t homeOf(std::uint64_t key) const { return key >> std::countl_zero(slots_.size() - 1); }
  std::size_t slotOf(std::uint64_t key) const;
  void fillSlots(std::size_t count);

  Lattice lattice_;

  // An open-addressed table from key to cell number, at most a quarter full.
  std::vector<std::uint64_t> keys_;
  std::vector<std::int32_t> slots_ = std::vector<std::int32_t>(16, kEmpty);
};

}  // namespace bochner
