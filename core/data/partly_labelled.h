#pragma once

#include "core/data/prepared_data.h"

namespace bochner {

/// Prepared data in which some training rows, or all, have no label: their targets are NaN.
/// `everyRow` is `data` with the rows that have a blank target, or `data` itself.

/// Every row trains. Labels, if they can be read, are kept only to colour pictures and judge
/// clusters.
PreparedData prepareEveryRow(const Dataset& data, const Dataset& everyRow,
                             const DataSettings& settings, const Execution& execution);

/// The split of `prepare`, with the blank rows added to the training rows. Only `keptShare` of each
/// class's training labels is kept, and at least one; those rows come first.
PreparedData preparePartlyLabelled(const Dataset& data, const Dataset& everyRow,
                                   const Dataset* testData, const DataSettings& settings,
                                   double keptShare, const Execution& execution);

}  // namespace bochner
