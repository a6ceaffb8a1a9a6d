#pragma once

#include "core/figures/figure.h"

namespace bochner {

/// The user's own words on an exported figure. An empty text changes nothing.
struct Labelling {
  std::string title{};  ///< Of the one plot, or over several.
  std::string xLabel{};
  std::string yLabel{};
  bool plain =
      false;  ///< Without the program's titles, hints and cursors. Legends and caveats stay.
};

NamedSheet relabelled(NamedSheet named, const Labelling& labelling);

}  // namespace bochner
