#pragma once

#include "core/analyses/decision_maps.h"
#include "core/figures/figure.h"

namespace bochner {

/// From where the lifted data is seen, and how far it has risen.
struct LiftView {
  double turn = 0.5;   ///< The angle about the upright axis, in radians.
  double tilt = 0.32;  ///< The angle above the horizon, in radians.
  double rise = 1;     ///< From 0, when the points lie flat, to 1.

  bool operator==(const LiftView&) const = default;
};

/// A fit to two classes of two inputs, as a plane in three dimensions. The fit is split as
/// f(x) = h(x) − p(x), where p is linear. Each point rises to the height h(x), and the plane has
/// the height p(x), so a point lies above the plane exactly if f(x) > 0. For a polynomial of degree
/// 2, h is its quadratic part.
Figure liftFigure(const DecisionMap& map, const LiftView& view);

}  // namespace bochner
