#pragma once

#include "core/analyses/fits.h"

namespace bochner {

/// If a fit to a user's file, or the linear baseline, is nearly perfect on the test rows and owes
/// that to a few of the columns, a doubt that names them.
std::optional<Doubt> nearPerfectDoubt(const Fits& fits, Stages& stages, const Execution& execution);

}  // namespace bochner
