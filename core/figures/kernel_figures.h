#pragma once

#include "core/analyses/error_bounds.h"
#include "core/analyses/gram_matrices.h"
#include "core/analyses/kernel_probe.h"
#include "core/figures/figure.h"

namespace bochner {

/// The kernel along one input, exactly and as each map estimates it.
Figure profileFigure(const KernelProbe& probed);
/// The law of the frequencies, over those that were drawn.
Figure spectrumFigure(const KernelProbe& probed);
/// The law of the grids' pitches, over those that were drawn, or why the kernel has no such law.
Figure pitchFigure(const KernelProbe& probed);
/// k(x, ·) as each map estimates it, and then exactly.
std::vector<Figure> aroundProbeFigures(const KernelProbe& probed);
/// The latest draw of each map, alone.
std::vector<Figure> singleDrawFigures(const KernelProbe& probed);

/// Each map's Gram matrix, and then the exact one.
std::vector<Figure> gramFigures(const GramMatrices& matrices);
/// Each map's Gram matrix minus the exact one.
std::vector<Figure> gramErrorFigures(const GramMatrices& matrices);
Figure eigenvalueFigure(const GramMatrices& matrices);

/// The largest kernel error over the pairs of rows, against D.
Figure largestErrorFigure(const ErrorBounds& bounds);
/// The distribution of each map's errors, beside Hoeffding's bound.
std::vector<Figure> tailFigures(const ErrorBounds& bounds);

/// Gives the figure the title "Fourier, D = 64" in the method's ink, and a caveat if that is fewer
/// draws than were asked for.
void setTitle(Figure& figure, const InspectedMap& map, const Settings& settings);

}  // namespace bochner
