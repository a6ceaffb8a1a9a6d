#pragma once

#include "core/data/prepared_data.h"

namespace bochner {

/// These functions prepare data in which some or all training rows have no label, and so have NaN
/// as their target. In both, `everyRow` is `data` together with the file's rows whose target is
/// blank, or is `data` itself if there are none.

/// Prepares data for unsupervised learning, with every row as a training row. Any labels are kept
/// only to colour plots and to judge clusters.
PreparedData prepareEveryRow(const Dataset& data, const Dataset& everyRow,
                             const DataSettings& settings, const Execution& execution);

/// Prepares data for semi-supervised learning. It is split as by prepare(), and the rows with a
/// blank target join the training rows. Of each class's training rows, only the share `keptShare`,
/// and at least one, keep their labels. The labelled rows come first.
PreparedData preparePartlyLabelled(const Dataset& data, const Dataset& everyRow,
                                   const Dataset* testData, const DataSettings& settings,
                                   double keptShare, const Execution& execution);

}  // namespace bochner
