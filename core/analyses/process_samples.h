#pragma once

#include "core/analyses/fits.h"
#include "core/analyses/scene.h"

namespace bochner {

/// Functions from a ridge fit's Gaussian process, on a coarse lattice over a window of the scene,
/// in the target's units. There are several along one input, and one over two.
enum class Belief { Prior, Posterior };
Matrix sampleFunctions(Belief belief, const Setup& setup, const MethodFit& result,
                       const Scene& scene, const Box& window, const Execution& execution);

}  // namespace bochner
