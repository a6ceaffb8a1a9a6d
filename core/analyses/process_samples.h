#pragma once

#include "core/analyses/fits.h"
#include "core/analyses/scene.h"

namespace bochner {

/// Which distribution of a Gaussian process to draw from.
enum class PriorOrPosterior { Prior, Posterior };
/// Draws functions from a ridge fit's Gaussian process, in the target's units. Each is a column of
/// values on a coarse lattice over `window`. There are several functions if the data has one input,
/// and otherwise one.
Matrix sampleFunctions(PriorOrPosterior belief, const Setup& setup, const MethodFit& result,
                       const Scene& scene, const Box& window, const Execution& execution);

}  // namespace bochner
