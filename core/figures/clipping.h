#pragma once

#include "core/figures/figure.h"

namespace bochner {

/// The figure without whatever lies outside its axes, for a file format that does not clip.
/// Heat maps are left whole.
Figure clipped(Figure figure);

}  // namespace bochner
