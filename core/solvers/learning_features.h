#pragma once

#include "core/solvers/gradient_descent.h"

namespace bochner {

/// Gradient descent that moves the frequencies of a WaveMap, or the units of a NeuronMap, along
/// with the weights. This trains a neural network with one hidden layer. `lengthScale` is the unit
/// in which the directions step. The rows must outlive the result. Throws SettingsError for any
/// other map.
std::unique_ptr<GradientDescent> learningDescentOn(std::shared_ptr<const FeatureMap> map,
                                                   const Rows& rows, double lengthScale,
                                                   LossProblem problem, double stepSize);

/// A column for each frequency or unit: its direction g in the argument g·(x, 1) of its cosine or
/// its ramp. The result is empty for any other map.
Matrix directionsOf(const FeatureMap& map);

}  // namespace bochner
