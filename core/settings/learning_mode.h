#pragma once

#include <array>
#include <string_view>

namespace bochner {

/// What is learned from the rows.
enum class LearningMode { Supervised, Components, Clusters, SemiSupervised };

constexpr std::array<std::string_view, 4> kLearningModeIds{"supervised", "components", "clusters",
                                                           "semi-supervised"};

inline std::string_view idOf(LearningMode mode) {
  return kLearningModeIds.at(static_cast<std::size_t>(mode));
}

}  // namespace bochner
