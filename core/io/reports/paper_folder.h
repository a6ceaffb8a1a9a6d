#pragma once

#include <QJsonObject>
#include <filesystem>

#include "core/experiments/reproduction.h"

namespace bochner {

/// A request to reproduce the paper on every one of its data sets, whose files are looked for in
/// `folder` and two levels below it. Throws DataError if that is not a folder.
ReproductionRequest reproductionIn(const std::filesystem::path& folder);

/// What `bochner reproduce --json` prints.
QJsonObject toJson(const Reproduction& reproduction);

}  // namespace bochner
