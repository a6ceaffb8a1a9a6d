#include "core/features/random_grid.h"

#include <array>
#include <bit>
#include <cmath>

#include "core/base/random.h"
#include "core/linalg/simd.h"

namespace bochner {

RandomGrid::RandomGrid(const DrawSettings& settings, Index index, Index inputs) {
  RandomStream random(Purpose::Grid, settings.seed, index);
  for (Index m = 0; m < inputs; ++m) {
    const double pitch = settings.kernel.terms()[settings.termOf(index)].pitch(random.uniform());
    lattice_.inversePitches.push_back(1 / pitch);
    lattice_.offsets.push_back(random.uniform());
    lattice_.multipliers.push_back(random.bits() | 1U);
  }
}

RandomGrid::RandomGrid(Lattice lattice, std::vector<std::uint64_t> keys)
    : lattice_(std::move(lattice)), keys_(std::move(keys)) {
  fillSlots(std::bit_ceil(4 * keys_.size() + 16));
}

bool RandomGrid::covers(const RowVector& reach) const {
  return (reach.array() * RowVector::Map(lattice_.inversePitches.data(), reach.size()).array() <
          0x1p62)
      .all();
}

template <class Result, class OfKey>
void RandomGrid::forEachKey(const BoxedRows& boxed, Result* results, OfKey ofKey) const {
  // An input along which the grid does not cut the box adds the same to every key.
  std::vector<simd::CutInput> cut;
  std::uint64_t common = 0;
  for (Index m = 0; m < boxed.rows.cols(); ++m) {
    constexpr double kRoundingMargin = 1e-6;
    const double first = std::floor(boxed.low(m) * lattice_.inversePitches[m] -
                                    lattice_.offsets[m] - kRoundingMargin);
    const double last = std::floor(boxed.high(m) * lattice_.inversePitches[m] -
                                   lattice_.offsets[m] + kRoundingMargin);
    if (first == last && std::abs(first) < 1e6) {
      common +=
          static_cast<std::uint64_t>(static_cast<std::int64_t>(first)) * lattice_.multipliers[m];
    } else {
      cut.push_back({m, lattice_.inversePitches[m], lattice_.offsets[m], lattice_.multipliers[m]});
    }
  }
  const ConstMatrixRef& rows = boxed.rows;
  std::array<std::uint64_t, 256> keys{};
  const Partition blocks{rows.rows(), keys.size()};
  for (Index b = 0; b < blocks.count(); ++b) {
    const Block block = blocks[b];
    simd::cellKeys(simd::viewOf(rowsOf(rows, block)), cut, keys.data());
    for (Index i = 0; i < block.size; ++i) results[block.begin + i] = ofKey(common + keys[i]);
  }
}

void RandomGrid::occupy(const BoxedRows& rows, std::int32_t* cells) {
  forEachKey(rows, cells, [this](std::uint64_t key) {
    std::int32_t& slot = slots_[slotOf(key)];
    if (slot != kEmpty) return slot;
    const auto cell = static_cast<std::int32_t>(keys_.size());
    slot = cell;
    keys_.push_back(key);
    if (4 * keys_.size() > slots_.size()) fillSlots(2 * slots_.size());
    return cell;
  });
}

void RandomGrid::locate(const BoxedRows& rows, std::int32_t* cells) const {
  // Neighbours on a map's lattice mostly share a cell.
  std::uint64_t lastKey = 0;
  std::int32_t lastCell = slots_[slotOf(lastKey)];
  forEachKey(rows, cells, [&](std::uint64_t key) {
    if (key != lastKey) {
      lastKey = key;
      lastCell = slots_[slotOf(key)];
    }
    return lastCell;
  });
}

std::vector<std::uint64_t> RandomGrid::keysOf(const BoxedRows& rows) const {
  std::vector<std::uint64_t> found(rows.rows.rows());
  forEachKey(rows, found.data(), [](std::uint64_t key) { return key; });
  return found;
}

std::size_t RandomGrid::slotOf(std::uint64_t key) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = key >> std::countl_zero(mask);
  while (slots_[slot] != kEmpty && keys_[slots_[slot]] != key) slot = (slot + 1) & mask;
  return slot;
}

void RandomGrid::fillSlots(std::size_t count) {
  slots_.assign(count, kEmpty);
  for (std::int32_t cell = 0; cell < occupiedCells(); ++cell) slots_[slotOf(keys_[cell])] = cell;
}

}  // namespace bochner
