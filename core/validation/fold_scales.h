#pragma once

#include "core/processes/input_scales.h"
#include "core/training/stages.h"
#include "core/validation/validator.h"

namespace bochner {

/// Learns a fold's factors from its training rows.
using ScaleLearner = std::function<LearnedScales(int fold, const PreparedData& rows)>;

/// The scales that each fold learns from its own training rows, among the first `modelRows`. The
/// data was prepared with equal scales.
std::vector<LearnedScales> learnInFolds(const std::shared_ptr<const PreparedData>& data,
                                        const FoldPlan& plan, Index modelRows,
                                        const ScaleLearner& learn);

/// A validator of a model with the factors `whole`, for which each fold learned its own. A fold's
/// factors are multiplied by one number, so that the kernel's automatic ℓ is the same with them as
/// with `whole`. One ℓ then means the same in every fold.
Validator validatorWithScales(const std::shared_ptr<const PreparedData>& data, FoldPlan plan,
                              const std::vector<LearnedScales>& ofFolds,
                              const std::vector<double>& whole, const Kernel& kernel,
                              const Execution& execution);

/// A validator of the run's models, on those folds of its data. If the run's input scales were
/// learned, each fold learns its own, and the stages keep them.
Validator validatorOf(const Setup& setup, FoldPlan plan, Stages& stages,
                      const Execution& execution);

}  // namespace bochner
