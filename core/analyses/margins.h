#pragma once

#include <map>

#include "core/analyses/decision_maps.h"

namespace bochner {

/// The fits of two classes, with the margin yf(x) of each of the first training rows.
struct TrainingMargins : Fits {
  using Fits::Fits;

  static constexpr Index kMostRows = 1000;

  std::map<const Method*, Vector> margins;
};

TrainingMargins measureMargins(const Document& document, TimeLimit limit, Stages& stages,
                               const Execution& execution);

}  // namespace bochner
