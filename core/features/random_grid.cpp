#include "core/features/random_grid.h"

#include <array>
#include <bit>
#include <cmath>

#include "core/base/random.h"
#include "core/linalg/simd.h"

namespace bochner {
namespace {

/// Without SSE4, std::floor is several times slower.
std::int64_t floorOf(double value) {
  const auto whole = static_cast<std::int64_t>(value);
  return whole - (value < static_cast<double>(whole) ? 1 : 0);
}

}  // namespace

RowVector BoxedRows::reach() const {
  RowVector sizes = high.cwiseMax(-low);
  if (rows.isSparse())
    rows.forEachValue(
        [&](Index, Index m, double value) { sizes(m) = std::max(sizes(m), std::abs(value)); });
  return sizes;
}

RandomGrid::RandomGrid(const DrawSettings& settings, Index index, Index inputs) {
  const KernelTerm& term = settings.kernel.terms()[settings.termOf(index)];
  lattice_ = {std::vector<double>(inputs), std::vector<double>(inputs),
              std::vector<std::uint64_t>(inputs)};
  RandomStream random(Purpose::Grid, settings.seed, index);
  for (Index m = 0; m < inputs; ++m) {
    lattice_.inversePitches[m] = 1 / term.pitch(random.uniform());
    lattice_.offsets[m] = random.uniform();
    lattice_.multipliers[m] = random.bits() | 1U;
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

std::uint64_t RandomGrid::partOfKey(Index input, double value) const {
  const double position =
      std::clamp(value * lattice_.inversePitches[input] - lattice_.offsets[input], -0x1p62, 0x1p62);
  return static_cast<std::uint64_t>(floorOf(position)) * lattice_.multipliers[input];
}

std::uint64_t RandomGrid::keyOf(SparseRow row, const RowVector& background,
                                std::uint64_t ofBackground) const {
  std::uint64_t key = ofBackground;
  for (std::size_t k = 0; k < row.inputs.size(); ++k) {
    const Index m = row.inputs[k];
    key += partOfKey(m, background(m) + row.differences[k]) - partOfKey(m, background(m));
  }
  return key;
}

template <class Result, class OfKey>
void RandomGrid::forEachKey(const BoxedRows& boxed, Result* results, OfKey ofKey) const {
  std::uint64_t common = 0;
  if (boxed.rows.isSparse()) {
    for (Index m = 0; m < boxed.low.size(); ++m) common += partOfKey(m, boxed.low(m));
    for (Index i = 0; i < boxed.rows.rows(); ++i)
      results[i] = ofKey(keyOf(boxed.rows.entries(i), boxed.low, common));
    return;
  }
  // If all the rows lie in one cell along an input, that input adds the same amount to every key.
  std::vector<simd::CutInput> cut;
  for (Index m = 0; m < boxed.rows.cols(); ++m) {
    constexpr double kRoundingMargin = 1e-6;
    const double low =
        boxed.low(m) * lattice_.inversePitches[m] - lattice_.offsets[m] - kRoundingMargin;
    const double high =
        boxed.high(m) * lattice_.inversePitches[m] - lattice_.offsets[m] + kRoundingMargin;
    if (std::abs(low) < 1e6 && high < static_cast<double>(floorOf(low) + 1)) {
      common += static_cast<std::uint64_t>(floorOf(low)) * lattice_.multipliers[m];
    } else {
      cut.push_back({m, lattice_.inversePitches[m], lattice_.offsets[m], lattice_.multipliers[m]});
    }
  }
  const DenseRows rows = boxed.rows.dense();
  std::array<std::uint64_t, 256> keys{};
  const Partition blocks{rows.rows(), keys.size()};
  for (Index b = 0; b < blocks.count(); ++b) {
    const Block block = blocks[b];
    simd::cellKeys(simd::viewOf(rowsOf(rows, block)), cut, keys.data());
    // In a large table, each look-up misses the cache twice. Prefetching for a whole block lets
    // those misses overlap.
    if (constexpr std::size_t kMostCachedSlots = 32'768; slots_.size() > kMostCachedSlots) {
      for (Index i = 0; i < block.size; ++i) __builtin_prefetch(&slots_[homeOf(common + keys[i])]);
      for (Index i = 0; i < block.size; ++i)
        __builtin_prefetch(&keys_[std::max(slots_[homeOf(common + keys[i])], 0)]);
    }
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
  // Consecutive points of a decision map mostly share a cell, so the last look-up is remembered.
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
  std::size_t slot = homeOf(key);
  while (slots_[slot] != kEmpty && keys_[slots_[slot]] != key) slot = (slot + 1) & mask;
  return slot;
}

void RandomGrid::fillSlots(std::size_t count) {
  slots_.assign(count, kEmpty);
  for (std::int32_t cell = 0; cell < occupiedCells(); ++cell) slots_[slotOf(keys_[cell])] = cell;
}

}  // namespace bochner
