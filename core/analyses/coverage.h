#pragma once

#include "core/analyses/fits.h"
#include "core/model/input_ranges.h"
#include "core/model/prediction_intervals.h"

/// How far a regression's predictions can be trusted, as judged by rows that it did not train on.
namespace bochner {

/// The intervals of a method's fit, from its out-of-fold misses. They are absent for classes, and
/// if there are too few rows or too little memory to validate.
std::optional<PredictionIntervals> intervalsOf(const Setup& setup, const Method& method,
                                               Stages& stages, const Execution& execution);

InputRanges rangesOf(const Setup& setup, const Execution& execution);

/// Fills in the `coverage` of each regression that can be validated within the time limit.
void measureCoverage(Fits& fits, TimeLimit limit, Stages& stages, const Execution& execution);

/// The posterior of a ridge regression, as posteriorOf() gives it. Its standard deviations assume
/// that the kernel is right, so it gets a correction if the misses of held-out rows contradict
/// them. Generated, drawn and bundled data never do, as they are there to show the textbook's band.
std::shared_ptr<const Posterior> checkedPosteriorOf(const Setup& setup, const Method& method,
                                                    Stages& stages, const Execution& execution);

}  // namespace bochner
