#pragma once

#include "core/base/geometry.h"

namespace bochner {

/// The left button's doings on a plot, in the plot's coordinates.
struct Stroke {
  enum class Phase { Press, Move, Release };

  Phase phase = Phase::Press;
  Point position;
  Point pixel;  ///< A pixel's size, in the plot's coordinates.
};

}  // namespace bochner
