#pragma once

#include <string>
#include <vector>

#include "core/analyses/scene.h"
#include "core/data/outcome.h"
#include "core/figures/figure.h"

namespace bochner {

/// Building blocks for the figures that are drawn on a Scene's axes.

Axis axisOf(const SceneAxis& axis, Interval range);

/// The colour of a row's point: by its class or its target's value, or muted if it has no label.
Ink inkOfTarget(double target, const Scene& scene, const Outcome& outcome);

/// Adds the points, each in its own ink, as one scatter layer for each distinct ink.
void addPoints(Figure& figure, const std::vector<Point>& points, const std::vector<Ink>& inks,
               double size, Marker marker = Marker::Filled);

void addClassLegend(Figure& figure, const Outcome& outcome);

/// An empty layer whose cells are centred on the nodes of a lattice over `window`.
HeatLayer latticeLayer(const Box& window, Index width);

/// A curve through `values`, whose x coordinates are evenly spaced across `range`.
Polyline curveAcross(Interval range, const Vector& values);

/// The scene's axes, with `values` on its lattice as a heat map or, for one input, a curve in
/// `ink`. The training points are small and grey.
Figure fieldFigure(const Scene& scene, const Vector& values, const std::string& quantity,
                   Interval scale, Ink ink);

}  // namespace bochner
