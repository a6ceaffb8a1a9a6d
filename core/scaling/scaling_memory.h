#pragma once

#include <cstdint>
#include <functional>

#include "core/scaling/scaling_model.h"

namespace bochner {

/// Everything that a learned scaling depends on.
struct ScalingKey {
  Kernel kernel;
  Freedom freedom = Freedom::Warps;
  std::uint64_t fingerprint = 0;

  bool operator==(const ScalingKey&) const = default;
};

/// A hash of the examples, and of all that the learning reads from their schema.
std::uint64_t fingerprintOf(const Examples& examples, const Schema& schema);

/// The scaling that was lately learned for this key, by any thread, or else the result of `learn`.
std::shared_ptr<const LearnedScaling> rememberedScaling(
    const ScalingKey& key, const std::function<LearnedScaling()>& learn);

/// Empties that memory, so that a test can see a scaling learned a second time.
void forgetScalings();

}  // namespace bochner
