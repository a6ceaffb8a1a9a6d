#pragma once

#include "core/base/execution.h"
#include "core/data/dataset.h"
#include "core/io/cells/import_report.h"
#include "core/settings/settings.h"

namespace bochner {

/// Reads delimited text, LIBSVM, ARFF, a workbook or a picture, and the test file if there is one.
/// Throws DataError with the line and the cause, or SettingsError for options that do not suit the
/// file. `report` says how the training file was read, even after a throw. A file is not read again
/// if `earlier` already has its cells.
DataSource readData(const Import& import, ImportReport& report, const Execution& execution,
                    const DataSource& earlier = {});

/// How a data set's files were read, as a workspace or a lesson holds it.
struct SavedReading {
  ImportReport data;
  std::optional<ImportReport> test{};
};

/// Reads the files exactly as `saved` describes, and guesses nothing. Throws DataError if they do
/// not fit that description.
DataSource readDataAs(const Import& import, SavedReading saved, const Execution& execution);

/// Whether the source has the cells of the import's training file, read with the same layout.
bool hasCellsOf(const DataSource& source, const Import& import);

/// Sets `source.everyRow` to a second data set that keeps the rows with a blank target, if there
/// are any. If those rows cannot be read, as when they are remarks within the table, it stays null.
void addUnlabelledRows(DataSource& source, const Execution& execution);

/// Reads a file of rows to predict. The training file's inputs are found by name or, without a
/// header, by position. The target is read if it is there, and may have blanks. `report` receives
/// the file's layout, even if this throws.
Dataset readInputs(const DataOrigin& origin, ImportOptions options, const ImportReport& training,
                   const Execution& execution, ImportReport* report = nullptr);

inline DataSource readData(const Import& import, const Execution& execution = Execution()) {
  ImportReport report;
  return readData(import, report, execution);
}

}  // namespace bochner
