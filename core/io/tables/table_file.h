#pragma once

#include "core/io/formats/table_layout.h"

namespace bochner {

/// Reads a file's cells, in whichever format its content shows. For a test file or one to predict,
/// `training` says how the training file was read. If this throws, `soFar` says how far it got. The
/// table is found by findLayout(), unless there is a `layoutOf`. A table has at least one row.
std::shared_ptr<const Table> readTable(const DataOrigin& origin, const ImportOptions& options,
                                       const ImportReport* training, const Execution& execution,
                                       ImportReport* soFar = nullptr, LayoutChoice layoutOf = {});

/// With the format, separator, sheet, names and lines that a saved report has.
std::shared_ptr<const Table> readTableAs(const DataOrigin& origin, ImportOptions options,
                                         const ImportReport& saved, const Execution& execution);

}  // namespace bochner
