#include "core/io/tables/data_file.h"

#include "core/base/text.h"
#include "core/io/tables/column_roles.h"

namespace bochner {
namespace {

std::shared_ptr<const Dataset> readFile(const DataOrigin& origin, const ImportOptions& options,
                                        const ImportReport* training, ImportReport& report,
                                        const Execution& execution) {
  const Execution reading = execution.during("Reading " + origin.name);
  LineReader lines(origin, options.encoding, reading);
  Table table(lines, options, training, report);
  report.format = findFormat(lines.head(), options);
  if (training != nullptr &&
      (report.format == Format::Libsvm) != (training->format == Format::Libsvm)) {
    throw DataError("Only one of the training file and " + origin.name +
                    " is in LIBSVM's format, so their columns cannot be lined up.");
  }
  readTable(lines, table);
  return std::make_shared<Dataset>(training != nullptr ? takeDatasetLike(table, *training)
                                                       : takeDataset(table));
}

/// A file that lines up by position has all the training file's columns, or all but the target, or
/// only the inputs.
void narrowToWidth(ImportReport& training, const Table& table) {
  const auto drop = [&](ColumnRole role) {
    std::erase_if(training.columns,
                  [role](const ColumnReport& column) { return column.role == role; });
  };
  const Index all = std::ssize(training.columns);
  for (const ColumnRole role : {ColumnRole::Target, ColumnRole::Ignored}) {
    if (table.width() < std::ssize(training.columns)) drop(role);
  }
  if (table.width() == std::ssize(training.columns)) return;
  drop(ColumnRole::Target);
  drop(ColumnRole::Ignored);
  throw DataError(table.lines().name() + " has " + counted(table.width(), "column") +
                  " and no names to match them by, but the model reads " +
                  formatCount(std::ssize(training.columns)) + " of a file of " + formatCount(all) +
                  ".");
}

}  // namespace

Format findFormat(const std::vector<std::string_view>& head, const ImportOptions& options) {
  if (looksLikeArff(head)) return Format::Arff;
  return !options.separator && looksLikeLibsvm(head) ? Format::Libsvm : Format::Delimited;
}

void readTable(LineReader& lines, Table& table) {
  switch (table.report().format) {
    case Format::Delimited:
      return readDelimited(lines, table);
    case Format::Libsvm:
      return readLibsvm(lines, table);
    case Format::Arff:
      return readArff(lines, table);
  }
}

DataSource readData(const Import& import, ImportReport& report, const Execution& execution) {
  report = {};
  DataSource source{.dataset = readFile(import.data, import.options, nullptr, report, execution),
                    .import = std::make_shared<Import>(import),
                    .report = std::make_shared<ImportReport>(report)};
  if (import.test) {
    ImportOptions options = import.options;
    options.targetIsClass = source.dataset->target.categorical();
    ImportReport testReport;
    source.testDataset = readFile(*import.test, options, &report, testReport, execution);
  }
  return source;
}

void addUnlabelledRows(DataSource& source, const Execution& execution) {
  if (!source.report || source.report->rowsWithoutTarget == 0) return;
  ImportOptions options = source.import->options;
  options.keepsBlankTargets = true;
  options.targetIsClass = source.dataset->target.categorical();
  for (const ColumnReport& column : source.report->columns) {
    if (column.role != ColumnRole::Target) options.roles[column.name] = column.role;
  }
  try {
    ImportReport report;
    auto everyRow = readFile(source.import->data, options, nullptr, report, execution);
    if (everyRow->rows() == source.dataset->rows() + source.report->rowsWithoutTarget)
      source.everyRow = std::move(everyRow);
  } catch (const DataError&) {
    // The data set's notes already say that they were left out.
  }
}

Dataset readInputs(const DataOrigin& origin, ImportOptions options, const ImportReport& training,
                   const Execution& execution) {
  options.noTarget = true;
  const Execution reading = execution.during("Reading " + origin.name);
  LineReader lines(origin, options.encoding, reading);
  ImportReport expected = training;
  ImportReport report{findFormat(lines.head(), options)};
  if (report.format == Format::Libsvm && training.format != Format::Libsvm)
    throw DataError(origin.name +
                    " is in LIBSVM's format, but the model's columns have names, not indices.");
  if (report.format != Format::Libsvm && training.format == Format::Libsvm)
    expected.namedColumns = false;
  Table table(lines, options, &expected, report);
  readTable(lines, table);
  if (table.rows() > 0 && !(report.namedColumns && expected.namedColumns))
    narrowToWidth(expected, table);
  return takeDatasetLike(table, expected);
}

}  // namespace bochner
