#pragma once

#include "core/analyses/error_bounds.h"
#include "core/analyses/gram_matrices.h"
#include "core/analyses/kernel_probe.h"
#include "core/figures/figure.h"

namespace bochner {

// The pages of the Kernel tab.

/// The profile, spectrum and pitches, above k(x, ·) for each map and exactly.
Sheet shapePage(const KernelProbe& probed);
/// One draw of each map and the profile so far, above their running sums.
Sheet drawsPage(const KernelProbe& probed);
/// The Gram matrices, above their differences from exact and their eigenvalues.
Sheet matricesPage(const GramMatrices& matrices);
/// The largest error against D, and each map's errors beside Hoeffding's bound.
Sheet boundsPage(const ErrorBounds& bounds);

/// Gives the figure the title "Fourier, D = 64" in the method's ink, and a caveat if that is fewer
/// draws than were asked for.
void setTitle(Figure& figure, const InspectedMap& map, const Settings& settings);

}  // namespace bochner
