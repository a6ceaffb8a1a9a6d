#pragma once

#include "core/io/files/bundle.h"
#include "core/linalg/rows.h"

namespace bochner {

/// Dense rows are the array of that name. Sparse rows are four, whose names begin with it.
void writeRows(BundleWriter& writer, const std::string& name, const Rows& rows);
OwnedRows readSavedRows(const Bundle& bundle, const std::string& name, Index inputs);

}  // namespace bochner
