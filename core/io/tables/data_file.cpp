#include "core/io/tables/data_file.h"

#include "core/base/text.h"
#include "core/io/columns/dataset_maker.h"
#include "core/io/files/unpacking.h"
#include "core/io/formats/formats.h"
#include "core/io/formats/picture.h"
#include "core/io/tables/bundled_data.h"
#include "core/io/tables/import_fields.h"
#include "core/io/workbooks/workbook.h"

namespace bochner {
namespace {

/// The format is found from the content, never from the name.
void readAnyFormat(const DataOrigin& origin, TableBuilder& builder, const Execution& execution) {
  std::unique_ptr<ByteStream> bytes = openBytes(origin, execution);
  if (looksLikePicture(bytes->peek())) return readPicture(*bytes, builder);
  if (ZipFile::starts(bytes->peek())) {
    const ZipFile zip(rereadable(origin, *bytes));
    if (isWorkbook(zip)) return readWorkbook(zip, builder, execution);
    bytes = zip.openOnlyFile();
  }
  const ImportOptions& options = builder.options();
  if (options.sheet && builder.training() == nullptr)
    throw SettingsError(origin.name + " is not a workbook, so it has no sheet to choose" +
                        pointingAt("sheet") + ".");
  LineReader lines(unpacked(std::move(bytes), origin.name), origin.name, options.encoding,
                   execution);
  builder.followProgress([&lines] { return lines.fraction(); });
  const std::vector<std::string_view> head = lines.head();
  Format& format = builder.table().layout.format;
  format = looksLikeArff(head)                           ? Format::Arff
           : !options.separator && looksLikeLibsvm(head) ? Format::Libsvm
                                                         : Format::Delimited;
  (format == Format::Arff     ? readArff
   : format == Format::Libsvm ? readLibsvm
                              : readDelimited)(lines, builder);
}

/// If this throws, `soFar` says how far it got.
std::shared_ptr<const Table> readTable(const DataOrigin& origin, const ImportOptions& options,
                                       const ImportReport* training, const Execution& execution,
                                       ImportReport* soFar = nullptr) {
  TableBuilder builder(origin.name, options, training, execution);
  try {
    readAnyFormat(origin, builder, execution.during("Reading " + origin.name));
  } catch (const Error&) {
    if (soFar != nullptr) *soFar = builder.table().layout;
    throw;
  }
  return builder.finish();
}

/// Whether the options have left every pixel with its place and its brightness.
bool isWholePicture(const Dataset& data, const Table& table) {
  if (data.inputs.size() != 2 || !data.hasTarget() || data.target.place != 2 ||
      data.rows() != table.rows())
    return false;
  return std::ranges::none_of(data.allColumns(), [&](const Column* column) {
    bool gaps = column->categorical();
    for (Index row = 0; row < data.rows(); ++row) gaps |= std::isnan(column->values[row]);
    return gaps;
  });
}

bool isSameOrigin(const DataOrigin& a, const DataOrigin& b) {
  return a.path == b.path && a.bytes == b.bytes;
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
  throw DataError(table.name + " has " + counted(table.width(), "column") +
                  " and no names to match them by, but the model reads " +
                  formatCount(std::ssize(training.columns)) + " of a file of " + formatCount(all) +
                  ".");
}

}  // namespace

bool hasCellsOf(const DataSource& source, const Import& import) {
  if (!source.table || !isSameOrigin(source.import->data, import.data)) return false;
  return std::all_of(importFields().begin(), importFields().end(), [&](const ImportField& field) {
    return field.part != ImportField::Part::Layout ||
           field.get(source.import->options, {}) == field.get(import.options, {});
  });
}

DataSource readData(const Import& import, ImportReport& report, const Execution& execution,
                    const DataSource& earlier) {
  const bool known = hasCellsOf(earlier, import);
  DataSource source{.import = std::make_shared<Import>(import)};
  source.table =
      known ? earlier.table : readTable(import.data, import.options, nullptr, execution, &report);
  Dataset data = makeDataset(*source.table, import.options, report, execution);
  data.bundled = findBundled(import) != nullptr;
  data.picture = report.format == Format::Picture && isWholePicture(data, *source.table);
  source.dataset = std::make_shared<Dataset>(std::move(data));
  source.report = std::make_shared<ImportReport>(report);
  if (!import.test) return source;

  ImportOptions options = import.options;
  options.targetIsClass = source.dataset->target.categorical();
  source.testTable =
      known && earlier.import->test && isSameOrigin(*earlier.import->test, *import.test)
          ? earlier.testTable
          : readTable(*import.test, options, &report, execution);
  if ((source.testTable->layout.format == Format::Libsvm) != (report.format == Format::Libsvm)) {
    throw DataError("Only one of the training file and " + import.test->name +
                    " is in LIBSVM's format, so their columns cannot be lined up.");
  }
  source.testDataset =
      std::make_shared<Dataset>(makeDatasetLike(*source.testTable, options, report, execution));
  return source;
}

void addUnlabelledRows(DataSource& source, const Execution& execution) {
  if (!source.report || source.report->rowsWithoutTarget == 0) return;
  ImportOptions options = source.import->options;
  options.keepsBlankTargets = true;
  options.targetIsClass = source.dataset->target.categorical();
  options.target = source.dataset->target.name;
  for (const ColumnReport& column : source.report->columns) {
    if (column.role != ColumnRole::Target) options.roles[column.name] = column.role;
  }
  try {
    ImportReport report;
    source.everyRow =
        std::make_shared<Dataset>(makeDataset(*source.table, options, report, execution));
  } catch (const DataError&) {
    // The data set's notes already say that they were left out.
  }
}

Dataset readInputs(const DataOrigin& origin, ImportOptions options, const ImportReport& training,
                   const Execution& execution, ImportReport* report) {
  options.noTarget = true;
  const std::shared_ptr<const Table> table =
      readTable(origin, options, &training, execution, report);
  if (report != nullptr) *report = table->layout;
  const bool libsvm = table->layout.format == Format::Libsvm;
  if (libsvm && training.format != Format::Libsvm)
    throw DataError(origin.name +
                    " is in LIBSVM's format, but the model's columns have names, not indices.");
  ImportReport expected = training;
  if (!libsvm && training.format == Format::Libsvm) expected.namedColumns = false;
  if (table->rows() > 0 && !(table->layout.namedColumns && expected.namedColumns))
    narrowToWidth(expected, *table);
  const auto isTargetInFile = [&](const ColumnReport& column) {
    const auto named = [&](const ColumnReport& own) { return own.name == column.name; };
    return column.role == ColumnRole::Target &&
           (!table->layout.namedColumns || !expected.namedColumns ||
            std::any_of(table->layout.columns.begin(), table->layout.columns.end(), named));
  };
  if (std::none_of(expected.columns.begin(), expected.columns.end(), isTargetInFile))
    return makeDatasetLike(*table, options, expected, execution);
  try {
    ImportOptions withTarget = options;
    withTarget.noTarget = false;
    withTarget.keepsBlankTargets = true;
    return makeDatasetLike(*table, withTarget, expected, execution);
  } catch (const DataError& error) {
    Dataset data = makeDatasetLike(*table, options, expected, execution);
    data.notes.emplace_back("The error was not measured. " + error.message().text());
    return data;
  }
}

}  // namespace bochner
