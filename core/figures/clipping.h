#pragma once

#include "core/figures/figure.h"

namespace bochner {

/// The figure without whatever lies outside its axes: some file formats do not clip, and far-off
/// points upset a painter. Heat maps are left whole.
Figure clipped(Figure figure);

}  // namespace bochner
