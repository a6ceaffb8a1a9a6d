#pragma once

#include "core/base/execution.h"
#include "core/io/import_options.h"
#include "core/run/settings.h"

namespace bochner {

/// Reads delimited text, LIBSVM or ARFF, and the test file if there is one. `report` says how the
/// training file was read, even if this throws: DataError with the line and the cause, or
/// SettingsError for options that do not suit the file.
DataSource readData(const Import& import, ImportReport& report, const Execution& execution);

inline DataSource readData(const Import& import, const Execution& execution = Execution()) {
  ImportReport report;
  return readData(import, report, execution);
}

}  // namespace bochner
