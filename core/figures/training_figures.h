#pragma once

#include "core/analyses/training_curves.h"
#include "core/figures/figure.h"

namespace bochner {

/// For each method, the training and test errors up to that many steps.
std::vector<Figure> trainingCurveFigures(const TrainingCurves& found, Index steps);

/// For each map of waves, the frequencies of its first two inputs, each with the path that it took.
std::vector<Figure> frequencyPathFigures(const FeaturePaths& found);

/// The lines on which the neurons switch on, over the data. It is absent if there are no neurons.
std::optional<Figure> neuronLineFigure(const FeaturePaths& found);

/// A diagram of the inputs, the first neurons and the output. It is absent if there are no neurons.
std::optional<Figure> networkFigure(const FeaturePaths& found);

}  // namespace bochner
