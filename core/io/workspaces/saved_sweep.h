#pragma once

#include "core/figures/sweep_table.h"
#include "core/io/files/bundle.h"

namespace bochner {

/// A sweep as JSON, without its data source. The numbers of its small decision maps go into one
/// array of the bundle.
QJsonObject writeSweep(const KeptSweep& sweep, BundleWriter& writer);
KeptSweep readSweep(const JsonField& json, const DataSource& source, const Bundle& bundle);

}  // namespace bochner
