#include "core/io/columns/table_traits.h"

#include <unordered_map>

#include "core/base/text.h"
#include "core/data/row_groups.h"
#include "core/io/columns/group_clues.h"
#include "core/io/columns/series_clues.h"

namespace bochner {
namespace {

/// How much the values of some evenly spread rows differ.
struct Variety {
  double bits = 0;  ///< Their entropy.
  Index distinct = 0;
};

template <class ValueAt>
Variety varietyOf(Index rows, const ValueAt& valueAt) {
  const Index sampled = std::min<Index>(rows, 2000);
  std::unordered_map<decltype(valueAt(0)), double> shares;
  for (Index k = 0; k < sampled; ++k)
    shares[valueAt(startOfPart(rows, k, sampled))] += 1.0 / static_cast<double>(sampled);
  Variety variety{0, std::ssize(shares)};
  for (const auto& [value, share] : shares) variety.bits -= share * std::log2(share);
  return variety;
}

/// The share of the rows that repeat an earlier one. Large data is sampled by its hashes, which
/// keeps a row's copies with it.
double shareOfRepeats(std::vector<std::uint64_t> hashes) {
  const std::uint64_t oneIn = hashes.size() / 50'000 + 1;
  std::erase_if(hashes, [oneIn](std::uint64_t hash) { return hash % oneIn != 0; });
  std::sort(hashes.begin(), hashes.end());
  return static_cast<double>(hashes.end() - std::unique(hashes.begin(), hashes.end())) /
         static_cast<double>(std::max<std::size_t>(hashes.size(), 1));
}

/// Rows of a few coarse columns repeat by chance, and will repeat in new data too. So rows count as
/// copies only if they hold far more information than it takes to tell them all apart, or if two
/// columns each differ wherever the rows do.
bool hasCopies(const Dataset& data) {
  constexpr double kSpareBits = 12;
  constexpr Index kManyValues = 20;
  const std::vector<std::uint64_t> hashes = hashOfEachRow(data);
  const double repeats = shareOfRepeats(hashes);
  if (repeats < 0.1) return false;
  const Variety ofRows = varietyOf(data.rows(), [&](Index row) { return hashes[row]; });
  double bits = 0;
  Index finest = 0;
  int tellingColumns = 0;
  for (const Column& column : data.inputs) {
    const Variety variety = varietyOf(data.rows(), [&](Index row) {
      return std::isnan(column.values[row]) ? HUGE_VAL : column.values[row];
    });
    bits += variety.bits;
    finest = std::max(finest, column.categorical() ? 0 : variety.distinct);
    tellingColumns += 4 * variety.distinct >= 3 * ofRows.distinct ? 1 : 0;
  }
  // Flags that depend on each other, as one-hot columns do, hold less than the sum of their bits.
  return ofRows.distinct >= kManyValues && (finest >= kManyValues || repeats >= 0.5) &&
         (bits >= std::log2(data.rows()) + kSpareBits || tellingColumns >= 2);
}

bool holdsCounts(const Column& column) {
  bool counts = !column.categorical() && !column.dates;
  column.values.list().forEachHeld(
      [&](Index, double value) { counts &= !(value < 0 || value > std::floor(value)); });
  return counts;
}

bool hasGaps(const Column& column) {
  constexpr Index kFewestGaps = 3;
  Index gaps = 0;
  column.values.list().forEachHeld([&](Index, double value) { gaps += std::isnan(value) ? 1 : 0; });
  return !column.categorical() && gaps >= kFewestGaps;
}

}  // namespace

Traits findTraits(const Dataset& data, const std::set<std::string>& keptInputs,
                  std::vector<Message>& notes) {
  Traits traits;
  for (const Column& column : data.inputs) {
    // A lone input stays one, so that its fit is still a curve.
    if (data.inputs.size() > 1 && hasGaps(column)) traits.columnsWithGaps.insert(column.name);
  }
  if (!data.hasTarget()) return traits;
  traits.targetIsCount = holdsCounts(data.target);
  traits.groupColumn = findGroupColumn(data, keptInputs, notes);
  traits.timeColumn = findTimeColumn(data, notes);
  traits.hasCopies = hasCopies(data);
  return traits;
}

std::optional<Message> noteOnSharedRows(const Dataset& data, const Dataset& test) {
  std::vector<std::uint64_t> training = hashOfEachRow(data);
  std::sort(training.begin(), training.end());
  const Index shared = std::ranges::count_if(hashOfEachRow(test), [&](std::uint64_t hash) {
    return std::ranges::binary_search(training, hash);
  });
  const double share = static_cast<double>(shared) / static_cast<double>(test.rows());
  // Rows that repeat by chance do so within the training file as well.
  if (shared < 3 || !(share >= 0.1 + 3 * shareOfRepeats(training))) return std::nullopt;
  return test.name + ": " + formatCount(shared) + " of its " + counted(test.rows(), "row") +
         " are also training rows, so the test error rewards memory.";
}

}  // namespace bochner
