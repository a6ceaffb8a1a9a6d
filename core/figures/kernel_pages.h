#pragma once

#include "core/analyses/error_bounds.h"
#include "core/analyses/gram_matrices.h"
#include "core/analyses/kernel_probe.h"
#include "core/figures/figure.h"

namespace bochner {

// The pages of the Kernel tab.

/// The Shape page. Above: the kernel along one input (its "profile"), its spectrum and its grid
/// pitches. Below: k(x, ·) as estimated by each map, and exactly.
Sheet shapePage(const KernelProbe& probed);
/// The Draws page. Above: the latest draw of each map, and the estimate of the profile so far.
/// Below: each map's estimate of k(x, ·) from its draws so far.
Sheet drawsPage(const KernelProbe& probed);
/// The Matrices page. Above: the Gram matrices. Below: their differences from the exact one, and
/// their eigenvalues.
Sheet matricesPage(const GramMatrices& matrices);
/// The Bounds page. Above: the largest kernel error against D. Below: the distribution of each
/// map's errors, beside Hoeffding's bound.
Sheet boundsPage(const ErrorBounds& bounds);

/// Gives the figure the title "Fourier, D = 64" in the method's ink, and a caveat if that is fewer
/// draws than were asked for.
void setTitle(Figure& figure, const InspectedMap& map, const Settings& settings);

}  // namespace bochner
