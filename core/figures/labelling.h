#pragma once

#include "core/figures/figure.h"

namespace bochner {

/// The user's own words on an exported figure. An empty text changes nothing.
struct Labelling {
  /// The plot's title or, if there are several plots, a heading over them all.
  std::string title{};
  std::string xLabel{};
  std::string yLabel{};
  /// Whether to remove the program's own titles, subtitles and cursor lines. Legends and caveats
  /// stay.
  bool plain = false;
};

NamedSheet relabelled(NamedSheet named, const Labelling& labelling);

}  // namespace bochner
