#pragma once

#include <QCommandLineParser>

#include "app/flags.h"
#include "core/io/import_options.h"

/// The flags that say how a file is read.
namespace bochner {

void addImportFlags(Flags& to);
bool hasImportFlags(const QCommandLineParser& parser);

/// Throws SettingsError for a bad value.
ImportOptions importOptions(const QCommandLineParser& parser);

}  // namespace bochner
