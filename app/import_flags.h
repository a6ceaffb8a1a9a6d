#pragma once

#include <QCommandLineParser>

#include "app/flags.h"
#include "core/io/tables/import_options.h"

/// The flags that say how a file is read.
namespace bochner {

void addImportFlags(Flags& to);
/// Only those that say how a table is written, and not what its columns are for.
void addLayoutFlags(Flags& to);
ImportOptions layoutOptions(const QCommandLineParser& parser);

bool hasImportFlags(const QCommandLineParser& parser);

/// Throws SettingsError for a bad value.
ImportOptions importOptions(const QCommandLineParser& parser);

}  // namespace bochner
