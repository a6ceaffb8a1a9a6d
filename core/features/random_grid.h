#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "core/features/family.h"

namespace bochner {

/// Some rows with their bounding box, from `low` to `high`. For sparse rows, the box is only the
/// single point of their background.
struct BoxedRows {
  explicit BoxedRows(const Rows& given)
      : rows(given),
        low(given.isSparse() ? given.background() : given.dense().colwise().minCoeff()),
        high(given.isSparse() ? low : given.dense().colwise().maxCoeff()) {}

  /// The largest absolute value of each input.
  RowVector reach() const;

  Rows rows;
  RowVector low;
  RowVector high;
};

/// One grid of random binning, which numbers the cells that training rows occupy. A cell is
/// identified by its key, a 64-bit random linear hash of its coordinates ⌊(x − u)/δ⌋.
class RandomGrid {
 public:
  /// The cell number that stands for a cell that no training row occupies.
  static constexpr std::int32_t kEmpty = -1;

  /// The grid's constants, with one of each for every input. A cell's key is the sum over the
  /// inputs of ⌊x·inversePitch − offset⌋·multiplier, modulo 2⁶⁴.
  struct Lattice {
    std::vector<double> inversePitches;
    std::vector<double> offsets;  ///< The shift over the pitch, u/δ.
    std::vector<std::uint64_t> multipliers;
  };

  RandomGrid() = default;

  /// Restores a grid that was saved. `keys` are those of its occupied cells, by cell number.
  RandomGrid(Lattice lattice, std::vector<std::uint64_t> keys);

  /// Draws grid number `index`. Each input gets a pitch δ from the kernel's pitch distribution, and
  /// a shift u ~ U[0, δ).
  RandomGrid(const DrawSettings& settings, Index index, Index inputs);

  /// Whether every cell coordinate fits in 64 bits for inputs up to `reach` in size.
  bool covers(const RowVector& reach) const;

  /// Writes each row's cell number to `cells`. A cell that was not yet occupied gets the next
  /// number.
  void occupy(const BoxedRows& rows, std::int32_t* cells);

  /// Writes each row's cell number to `cells`, or kEmpty if its cell is unoccupied.
  void locate(const BoxedRows& rows, std::int32_t* cells) const;

  /// The number of the cell with this key, or kEmpty if it is unoccupied.
  std::int32_t cellOf(std::uint64_t key) const { return slots_[slotOf(key)]; }
  /// The key of each row's cell.
  std::vector<std::uint64_t> keysOf(const BoxedRows& rows) const;
  /// What one input's value adds to a row's key.
  std::uint64_t partOfKey(Index input, double value) const;

  Index occupiedCells() const { return std::ssize(keys_); }
  const Lattice& lattice() const { return lattice_; }
  const std::vector<std::uint64_t>& keys() const { return keys_; }

 private:
  template <class Result, class OfKey>
  void forEachKey(const BoxedRows& boxed, Result* results, OfKey ofKey) const;
  std::uint64_t keyOf(SparseRow row, const RowVector& background, std::uint64_t ofBackground) const;
  std::size_t homeOf(std::uint64_t key) const {
    return static_cast<std::size_t>(key >> std::countl_zero(std::uint64_t{slots_.size() - 1}));
  }
  std::size_t slotOf(std::uint64_t key) const;
  void fillSlots(std::size_t count);

  Lattice lattice_;

  // An open-addressed table from key to cell number, at most a quarter full.
  std::vector<std::uint64_t> keys_;
  std::vector<std::int32_t> slots_ = std::vector<std::int32_t>(16, kEmpty);
};

}  // namespace bochner
