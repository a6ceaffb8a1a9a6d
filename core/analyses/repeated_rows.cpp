#include "core/analyses/repeated_rows.h"

#include <bit>
#include <unordered_map>
#include <unordered_set>

#include "core/base/random.h"

namespace bochner {
namespace {

constexpr Index kProbedRows = 1000;

/// A hash of each of the first `count` rows. With `scrambled`, each of the file's columns is taken
/// from another row, which gives rows that could equal a training row only by chance. A hash is a
/// sum over the inputs, to which a value that equals the background adds nothing.
std::vector<std::uint64_t> hashRows(const Examples& examples, Index count, const Encoder& encoder,
                                    bool scrambled, const Execution& execution) {
  std::vector<std::uint64_t> hashes(count);
  const RowVector background = encoder.background();
  std::vector<Index> shifts;
  for (Index k = 0; const Encoder::Source& source : encoder.sources())
    shifts.resize(source.inputs.end(), scrambled ? ++k % count : 0);
  const auto add = [&](Index row, Index input, double difference) {
    const Index shifted = row - (input < 0 ? 0 : shifts[input]);
    if (difference != 0)
      hashes[shifted < 0 ? shifted + count : shifted] +=
          RandomStream(Purpose::Probe, std::bit_cast<std::uint64_t>(difference), input).bits();
  };
  for (Index i = 0; i < count; ++i) add(i, -1, examples.targets(i));
  const Partition blocks{count, nearestWhole(8 + 1e6 / (250 + examples.inputs.valuesPerRow()))};
  for (Index b = 0; b < blocks.count(); ++b) {
    execution.checkStop();
    examples.inputs.block(blocks[b]).forEachValue([&](Index i, Index m, double value) {
      add(blocks[b].begin + i, m, static_cast<float>(value - background(m)));
    });
  }
  return hashes;
}

bool hasFineInput(const PreparedData& data) {
  constexpr std::size_t kManyValues = 20;
  std::unordered_map<Index, std::unordered_set<double>> values;
  bool fine = false;
  data.train.sample(200).forEachValue([&](Index, Index m, double value) {
    if (fine) return;
    values[m].insert(value);
    fine = values[m].size() >= kManyValues;
  });
  return fine;
}

}  // namespace

std::optional<double> suspectShareOfRepeats(const PreparedData& data, const Execution& execution) {
  constexpr Index kFewestRepeats = 3;
  const Encoder& encoder = data.schema->encoder;
  const Index probes = std::min(data.test.rows(), kProbedRows);
  const std::vector<std::uint64_t> training =
      hashRows(data.train, data.train.rows(), encoder, false, execution);
  const auto shareInTraining = [&](bool scrambled) {
    const std::vector<std::uint64_t> probed =
        hashRows(data.test, probes, encoder, scrambled, execution);
    std::unordered_multiset<std::uint64_t> unseen(probed.begin(), probed.end());
    for (const std::uint64_t hash : training) unseen.erase(hash);
    return static_cast<double>(probes - std::ssize(unseen)) / static_cast<double>(probes);
  };
  const double share = shareInTraining(false);
  if (share * static_cast<double>(probes) < kFewestRepeats) return std::nullopt;
  // Rows of a few coarse, related values repeat more than scrambling shows.
  const double chance = shareInTraining(true);
  return share - 3 * chance >= (hasFineInput(data) ? 0.1 : 0.5) ? std::optional(share)
                                                                : std::nullopt;
}

}  // namespace bochner
