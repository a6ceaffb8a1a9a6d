#include "core/io/data_file.h"

#include "core/io/column_roles.h"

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
                    .import = std::make_shared<Import>(import)};
  if (import.test) {
    ImportOptions options = import.options;
    options.targetIsClass = source.dataset->target.categorical();
    ImportReport testReport;
    source.testDataset = readFile(*import.test, options, &report, testReport, execution);
  }
  return source;
}

}  // namespace bochner
