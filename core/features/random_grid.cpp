#include "core/features/random_grid.h"

#include <array>
#include <bit>

#include "core/base/random.h"
#include "core/linalg/simd.h"

namespace bochner {

RandomGrid::RandomGrid(const DrawSettings& settings, Index index, Index inputs) {
  RandomStream random(Purpose::Grid, settings.seed, index);
  for (Index m = 0; m < inputs; ++m) {
    const double pitch =
        settings.kernel.lengthScale * settings.kernel.shape->pitch(random.uniform());
    inversePitches_.push_back(1 / pitch);
    offsets_.push_back(random.uniform());
    multipliers_.push_back(random.bits() | 1U);
  }
}

bool RandomGrid::covers(const RowVector& reach) const {
  return (reach.array() * RowVector::Map(inversePitches_.data(), reach.size()).array() < 0x1p62)
      .all();
}

template <class CellOfKey>
void RandomGrid::forEachKey(const ConstMatrixRef& rows, std::int32_t* cells,
                            CellOfKey cellOfKey) const {
  std::array<std::uint64_t, 256> keys{};
  const Partition blocks{rows.rows(), keys.size()};
  for (Index b = 0; b < blocks.count(); ++b) {
    const Block block = blocks[b];
    simd::cellKeys(simd::viewOf(rowsOf(rows, block)), inversePitches_.data(), offsets_.data(),
                   multipliers_.data(), keys.data());
    for (Index i = 0; i < block.size; ++i) cells[block.begin + i] = cellOfKey(keys[i]);
  }
}

void RandomGrid::occupy(const ConstMatrixRef& rows, std::int32_t* cells) {
  forEachKey(rows, cells, [this](std::uint64_t key) {
    std::int32_t& slot = slots_[slotOf(key)];
    if (slot != kEmpty) return slot;
    const auto cell = static_cast<std::int32_t>(keys_.size());
    slot = cell;
    keys_.push_back(key);
    if (4 * keys_.size() > slots_.size()) grow();
    return cell;
  });
}

void RandomGrid::locate(const ConstMatrixRef& rows, std::int32_t* cells) const {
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

std::size_t RandomGrid::slotOf(std::uint64_t key) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = key >> std::countl_zero(mask);
  while (slots_[slot] != kEmpty && keys_[slots_[slot]] != key) slot = (slot + 1) & mask;
  return slot;
}

void RandomGrid::grow() {
  slots_.assign(2 * slots_.size(), kEmpty);
  for (std::int32_t cell = 0; cell < occupiedCells(); ++cell) slots_[slotOf(keys_[cell])] = cell;
}

}  // namespace bochner
