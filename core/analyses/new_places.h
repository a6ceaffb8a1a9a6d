#pragma once

#include "core/analyses/fits.h"

namespace bochner {

/// An input such as a shop or a hospital may be asked about either way: new rows may come from the
/// same ones, or from new ones. The test error is for the same ones. If the data has such an input,
/// this fills in `placeColumn`, and the `errorAtNewPlaces` of each fit that can be validated within
/// the time limit.
void measureAtNewPlaces(Fits& fits, TimeLimit limit, Stages& stages, const Execution& execution);

}  // namespace bochner
