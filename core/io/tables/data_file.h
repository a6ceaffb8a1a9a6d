#pragma once

#include "core/base/execution.h"
#include "core/data/dataset.h"
#include "core/io/cells/import_report.h"
#include "core/settings/settings.h"

namespace bochner {

/// Reads delimited text, LIBSVM, ARFF or a workbook, and the test file if there is one. `report`
/// says how the training file was read, even if this throws: DataError with the line and the cause,
/// or SettingsError for options that do not suit the file. No file is read if `earlier` has its
/// cells.
DataSource readData(const Import& import, ImportReport& report, const Execution& execution,
                    const DataSource& earlier = {});

/// How a data set's files were read, as a workspace or a lesson holds it.
struct SavedReading {
  ImportReport data;
  std::optional<ImportReport> test{};
};

/// Reads the files exactly so, and guesses nothing. Throws DataError if they do not fit.
DataSource readDataAs(const Import& import, SavedReading saved, const Execution& execution);

/// Whether the source has the cells of the import's training file, read with the same layout.
bool hasCellsOf(const DataSource& source, const Import& import);

/// Makes a second data set that keeps the rows with a blank target, if there are any. If those
/// cannot be read, as when they are remarks within the table, they stay out.
void addUnlabelledRows(DataSource& source, const Execution& execution);

/// Rows to predict: the training file's inputs, by name or, without a header, by position. The
/// target is read if it is there, and may have blanks. `report` is told the layout, even if this
/// throws.
Dataset readInputs(const DataOrigin& origin, ImportOptions options, const ImportReport& training,
                   const Execution& execution, ImportReport* report = nullptr);

inline DataSource readData(const Import& import, const Execution& execution = Execution()) {
  ImportReport report;
  return readData(import, report, execution);
}

}  // namespace bochner
