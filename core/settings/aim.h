#pragma once

#include <array>
#include <string_view>

#include "core/base/index.h"

namespace bochner {

/// What a method is asked to learn.
struct Aim {
  enum class Kind { Supervised, Components, Clusters, SemiSupervised };
  static constexpr std::array<std::string_view, 4> kIds{"supervised", "components", "clusters",
                                                        "semi-supervised"};

  Kind kind = Kind::Supervised;
  Index count = 0;  ///< Of components or clusters.
  double smoothness = 0;

  bool operator==(const Aim&) const = default;
};

}  // namespace bochner
