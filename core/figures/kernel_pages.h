#pragma once

#include "core/figures/figure.h"
#include "core/analyses/anatomy.h"

namespace bochner {

/// The pages of the Kernel tab, for a run with the anatomy of that page.

/// The profile, spectrum and pitches, above k(x, ·) for each map and exactly.
Sheet shapePage(const RunResult& run);
/// One draw of each map and the profile so far, above their running sums.
Sheet drawsPage(const RunResult& run);
/// The Gram matrices, above their differences from exact and their eigenvalues.
Sheet matricesPage(const RunResult& run);
/// The largest error against D, and each map's errors beside Hoeffding's bound.
Sheet boundsPage(const RunResult& run);

/// Whichever of them the run has; empty if none.
Sheet kernelPage(const RunResult& run);

/// "Fourier, D = 64", in the method's ink, with a caveat if that is fewer draws than were asked
/// for.
void entitle(Figure& figure, const MapAnatomy& map, const RunResult& run);

}  // namespace bochner
