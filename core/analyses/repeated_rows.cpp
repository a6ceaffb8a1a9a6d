#include "core/analyses/repeated_rows.h"

#include <bit>
#include <unordered_set>

#include "core/base/execution.h"

namespace bochner {
namespace {

constexpr Index kProbedRows = 1000;

/// A hash of each of the first `count` rows. With `scrambled`, each of the file's columns is taken
/// from another row, which gives rows that could equal a training row only by chance.
std::vector<std::uint64_t> hashRows(const Examples& examples, Index count, const Encoder& encoder,
                                    bool scrambled, const Execution& execution) {
  std::vector<std::uint64_t> hashes(count);
  const auto mixIn = [&](const double* values, Index shift) {
    const auto mix = [&](Index i, double value) {
      constexpr std::uint64_t kOddMultiplier = 0x9E3779B97F4A7C15;
      hashes[i] =
          std::rotl((hashes[i] ^ std::bit_cast<std::uint64_t>(value)) * kOddMultiplier, 29) + 1;
    };
    for (Index i = 0; i < count - shift; ++i) mix(i, values[i + shift]);
    for (Index i = count - shift; i < count; ++i) mix(i, values[i + shift - count]);
  };
  mixIn(examples.targets.data(), 0);
  for (Index k = 0; const Encoder::Source& source : encoder.sources()) {
    execution.checkStop();
    ++k;
    for (Index m = source.inputs.begin; m < source.inputs.end(); ++m)
      mixIn(examples.inputs.col(m).data(), scrambled ? k % count : 0);
  }
  return hashes;
}

bool hasFineInput(const PreparedData& data) {
  constexpr std::size_t kManyValues = 20;
  const ConstMatrixRef rows = data.train.sample(200);
  for (Index m = 0; m < rows.cols(); ++m) {
    if (std::unordered_set<double>(rows.col(m).begin(), rows.col(m).end()).size() >= kManyValues)
      return true;
  }
  return false;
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
