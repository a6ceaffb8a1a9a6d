#pragma once

#include "core/io/files/bundle.h"
#include "core/linalg/rows.h"

namespace bochner {

/// Adds rows to a bundle. Dense rows become the array `name`. Sparse rows become four arrays, whose
/// names begin with `name`.
void writeRows(BundleWriter& writer, const std::string& name, const Rows& rows);
OwnedRows readSavedRows(const Bundle& bundle, const std::string& name, Index inputs);

}  // namespace bochner
