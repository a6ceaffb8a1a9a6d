#pragma once

#include <QString>
#include <optional>

#include "core/data/data_settings.h"
#include "core/io/cells/import_options.h"

namespace bochner {

/// How a data file was last read. Of the settings, the task and positive class are kept.
struct RecentImport {
  Import import;
  DataSettings settings;
};

/// Also puts the file first among the recent ones.
void rememberImport(const Import& import, const DataSettings& settings);
std::optional<RecentImport> recentImport(const QString& path);

}  // namespace bochner
