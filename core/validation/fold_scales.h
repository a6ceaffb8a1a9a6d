#pragma once

#include "core/training/stages.h"
#include "core/validation/validator.h"

namespace bochner {

/// Multiplies each fold's factors by one number, so that the kernel's automatic ℓ is the same with
/// them as with `whole`, the factors of the model that the folds stand for. One ℓ then means the
/// same in every fold. `data` was prepared with equal scales.
FoldScales matchedTo(const std::vector<double>& whole, FoldScales folds, const Kernel& kernel,
                     const PreparedData& data, const Execution& execution);

/// A validator of the run's models, on those folds of its data. If the run learned its input
/// scales, each fold learns its own, and the stages keep them.
Validator validatorOf(const Setup& setup, FoldPlan plan, Stages& stages,
                      const Execution& execution);

}  // namespace bochner
