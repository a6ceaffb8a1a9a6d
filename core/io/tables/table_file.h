#pragma once

#include "core/io/formats/table_layout.h"

namespace bochner {

/// Reads a file's cells, in whichever format its content shows. For a test file or one to predict,
/// `training` says how the training file was read. If this throws, `soFar` says how far it got. The
/// table is located by `layoutOf` or, by default, by findLayout(). Throws DataError if it has no
/// rows.
std::shared_ptr<const Table> readTable(const DataOrigin& origin, const ImportOptions& options,
                                       const ImportReport* training, const Execution& execution,
                                       ImportReport* soFar = nullptr, LayoutChoice layoutOf = {},
                                       Index savedWidth = 0);

/// Reads a file's cells with the separator, sheet, names and lines that a `saved` report gives,
/// instead of guessing them.
std::shared_ptr<const Table> readTableAs(const DataOrigin& origin, ImportOptions options,
                                         const ImportReport& saved, const Execution& execution);

}  // namespace bochner
