#pragma once

#include "core/training/stages.h"
#include "core/validation/validator.h"

namespace bochner {

/// The settings of the rows from which these settings' scaling or input scales are learned. Their
/// scales are equal, except that a column which the model leaves out stays out.
Settings beforeLearning(Settings settings);

/// A validator of a model with these settings, on data that was prepared by beforeLearning(). Each
/// fold learns what the settings learn, from its own training rows among the first `modelRows`.
/// Input scales that are to be learned must have been filled in.
Validator validatorThatLearns(const std::shared_ptr<const PreparedData>& data, FoldPlan plan,
                              Index modelRows, const Settings& settings,
                              const Execution& execution);

/// A validator of the run's models, on those folds of its data.
Validator validatorOf(const Setup& setup, FoldPlan plan, Stages& stages,
                      const Execution& execution);

}  // namespace bochner
