#include "core/scaling/scaling_memory.h"

#include <bit>
#include <deque>
#include <mutex>

namespace bochner {
namespace {

struct Memory {
  std::mutex mutex;
  std::deque<std::pair<ScalingKey, std::shared_ptr<const LearnedScaling>>> entries;
};

Memory& memory() {
  static Memory shared;
  return shared;
}

}  // namespace

std::uint64_t fingerprintOf(const Examples& examples, const Schema& schema) {
  std::uint64_t hash = 0;
  const auto add = [&](auto... values) {
    ((hash = RandomStream(Purpose::Probe, hash,
                          std::bit_cast<std::int64_t>(static_cast<double>(values)))
                 .bits()),
     ...);
  };
  examples.inputs.forEachValue([&](Index i, Index m, double value) { add(i * 0x1p30 + m, value); });
  if (examples.inputs.isSparse()) std::ranges::for_each(examples.inputs.background(), add);
  std::ranges::for_each(Vector(schema.outcome.fittedFrom(examples.targets)), add);
  std::ranges::for_each(examples.times, add);
  add(examples.times.size(), schema.outcome.classCount());
  std::ranges::for_each(examples.groups, add);
  for (const Encoder::Source& source : schema.encoder.sources())
    add(source.inputs.size, source.categorical, source.muted, source.calendar.size(),
        schema.encoder.inputs()[source.inputs.begin].dates);
  return hash;
}

std::shared_ptr<const LearnedScaling> rememberedScaling(
    const ScalingKey& key, const std::function<LearnedScaling()>& learn) {
  // A search keeps a few candidates, each with a scaling for every fold.
  constexpr std::size_t kCapacity = 40;
  auto& [mutex, entries] = memory();
  {
    const std::scoped_lock lock(mutex);
    for (const auto& [known, scaling] : entries) {
      if (known == key) return scaling;
    }
  }
  auto scaling = std::make_shared<const LearnedScaling>(learn());
  const std::scoped_lock lock(mutex);
  if (entries.size() == kCapacity) entries.pop_front();
  entries.emplace_back(key, scaling);
  return scaling;
}

void forgetScalings() {
  const std::scoped_lock lock(memory().mutex);
  memory().entries.clear();
}

}  // namespace bochner
