#include "core/io/tables/data_file.h"

#include "core/base/median.h"
#include "core/base/text.h"
#include "core/io/columns/dataset_maker.h"
#include "core/io/columns/like_training.h"
#include "core/io/columns/table_meaning.h"
#include "core/io/columns/table_traits.h"
#include "core/io/tables/bundled_data.h"
#include "core/io/tables/import_fields.h"
#include "core/io/tables/table_file.h"

namespace bochner {
namespace {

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

/// Of some rows that are spread evenly.
double roughMedian(const Numbers& values) {
  std::vector<double> sample(std::min<Index>(values.size(), 101));
  for (Index k = 0; k < std::ssize(sample); ++k)
    sample[k] = values[startOfPart(values.size(), k, std::ssize(sample))];
  return medianOf(sample);
}

/// Makes the data set, finds its traits, and records them in the report. A column that turns out to
/// name groups is left out, as new groups will have other values of it.
Dataset makeWithTraits(const Reading& reading, ImportReport& report) {
  Dataset data = makeDataset(reading, report);
  std::set<std::string> keptInputs;
  for (const auto& [column, role] : reading.options.roles) {
    if (role != ColumnRole::Ignored)
      keptInputs.insert(reading.table.nameOf(reading.table.requireColumn(column)));
  }
  std::vector<Message> notes;
  Traits traits = findTraits(data, keptInputs, notes);
  const auto groups = std::ranges::find(data.inputs, traits.groupColumn, &Column::name);
  if (groups != data.inputs.end()) {
    const Column& column = *groups;
    ImportOptions options = reading.options;
    options.roles[column.name] = ColumnRole::Ignored;
    options.target = data.target.name;
    const std::string reasonForTarget = data.target.remark;
    const std::optional<std::string> otherTarget = report.otherTarget;
    Reading without(reading.table, options, reading.marks, reading.execution);
    guessMeaning(without, report);
    report.otherTarget = otherTarget;
    report.columns[data.target.place].remark = reasonForTarget;
    report.columns[column.place].remark = "the names of groups";
    report.notes.emplace_back(data.name + ": left out " + inQuotes(column.name) +
                              ", which names groups of rows.");
    traits.columnsWithGaps.erase(column.name);
    data = makeDataset(without, report);
  }
  report.notes.insert(report.notes.end(), notes.begin(), notes.end());
  data.notes.insert(data.notes.end(), notes.begin(), notes.end());
  data.traits = report.traits = traits;
  return data;
}

/// Completes the data set, and gives `files` its report.
std::shared_ptr<const Dataset> takeTrainingData(Dataset data, FilesRead& files,
                                                const Reading& reading, ImportReport& report) {
  data.bundled = findBundled(*files.import) != nullptr;
  data.picture = report.format == Format::Picture && isWholePicture(data, reading.table);
  report.rowsWithoutTarget = reading.table.rows() - reading.size();
  if (files.import->test && report.format != Format::Libsvm) {
    for (const Column* column : data.allColumns())
      report.columns[column->place].median = roughMedian(column->values);
  }
  files.report = std::make_shared<ImportReport>(report);
  return std::make_shared<Dataset>(std::move(data));
}

/// The rows and marks that a saved report gives, once the report is seen to fit the table.
Reading readingAs(const Table& table, ImportReport& saved, const ImportOptions& options,
                  const Execution& execution) {
  const bool namesItself = saved.format != Format::Delimited && saved.format != Format::Workbook;
  if (table.layout.format != saved.format || table.width() != std::ssize(saved.columns))
    throw DataError(table.name + " does not have the columns that were saved with it.");
  for (Index j = 0; namesItself && j < table.width(); ++j) saved.columns[j].name = table.nameOf(j);
  saved.firstRows = table.layout.firstRows;
  saved.sheets = table.layout.sheets;
  saved.wasSaved = true;
  Reading reading(table, options, {saved.marks, false}, execution);
  if (const std::optional<Index> target = saved.target())
    reading.keepRowsWithValues(*target, saved.columns[*target].meaning);
  return reading;
}

void requireSameTypes(const Table& table, const ImportReport& test, const ImportReport& training) {
  const std::vector<std::optional<Index>> places = lineUp(table, training);
  bool same = test.target().has_value() == training.target().has_value();
  for (std::size_t k = 0; k < places.size(); ++k) {
    const ColumnReport& trained = training.columns[k];
    same &= !trained.isInput() || (places[k] ? test.columns[*places[k]].role == trained.role
                                             : trained.role == ColumnRole::Number);
  }
  if (!same) throw DataError(table.name + " was saved with other inputs than the training file.");
}

Dataset rowsToPredict(const Table& table, const ImportOptions& options,
                      const ImportReport& training, const Execution& execution) {
  Reading reading(table, options, {options.missing.value_or(training.marks), !options.missing},
                  execution);
  reading.isForModel = true;
  const ImportReport report = meaningFromTraining(reading, training);
  requireWrittenAlike(reading, report, training);
  return makeDataset(reading, report, &training);
}

}  // namespace

bool hasCellsOf(const DataSource& source, const Import& import) {
  // A table that was read as a saved file says lacks what the rules need, such as its declarations.
  if (!source.table() || source.report()->wasSaved ||
      !isSameOrigin(source.import()->data, import.data))
    return false;
  return std::all_of(importFields().begin(), importFields().end(), [&](const ImportField& field) {
    return field.part != ImportField::Part::Layout ||
           field.get(source.import()->options, {}) == field.get(import.options, {});
  });
}

DataSource readData(const Import& import, ImportReport& report, const Execution& execution,
                    const DataSource& earlier) {
  const bool known = hasCellsOf(earlier, import);
  FilesRead files{.import = std::make_shared<Import>(import)};
  files.table =
      known ? earlier.table() : readTable(import.data, import.options, nullptr, execution, &report);
  Reading reading(*files.table, import.options, MissingMarks(import.options), execution);
  guessMeaning(reading, report);
  // Bundled data is there to be interpolated, and the lessons quote its numbers.
  const auto dataset =
      takeTrainingData(findBundled(import) != nullptr ? makeDataset(reading, report)
                                                      : makeWithTraits(reading, report),
                       files, reading, report);
  if (!import.test) return {LoadedRows{dataset, files}};

  ImportOptions options = import.options;
  options.targetIsClass = dataset->target.categorical();
  files.testTable =
      known && earlier.import()->test && isSameOrigin(*earlier.import()->test, *import.test)
          ? earlier.files()->testTable
          : readTable(*import.test, options, &report, execution);
  if ((files.testTable->layout.format == Format::Libsvm) != (report.format == Format::Libsvm)) {
    throw DataError("Only one of the training file and " + import.test->name +
                    " is in LIBSVM's format, so their columns cannot be lined up.");
  }
  Reading test(*files.testTable, options, reading.marks, execution);
  const auto testReport = std::make_shared<ImportReport>(meaningFromTraining(test, report));
  files.testReport = testReport;
  requireWrittenAlike(test, *files.testReport, report);
  const auto testDataset = std::make_shared<Dataset>(makeDataset(test, *files.testReport, &report));
  if (const std::optional<Message> note = noteOnSharedRows(*dataset, *testDataset)) {
    testDataset->notes.push_back(*note);
    testReport->notes.push_back(*note);
  }
  return {LoadedRows{dataset, files}, testDataset};
}

DataSource readDataAs(const Import& import, SavedReading saved, const Execution& execution) {
  FilesRead files{.import = std::make_shared<Import>(import),
                  .table = readTableAs(import.data, import.options, saved.data, execution)};
  const Reading reading = readingAs(*files.table, saved.data, import.options, execution);
  const auto dataset =
      takeTrainingData(makeDataset(reading, saved.data), files, reading, saved.data);
  if (dataset->inputs.empty())
    throw DataError(import.data.name + " was saved with no column that is an input.");
  if (!import.test || !saved.test) return {LoadedRows{dataset, files}};

  files.testTable = readTableAs(*import.test, import.options, *saved.test, execution);
  const Reading test = readingAs(*files.testTable, *saved.test, import.options, execution);
  requireSameTypes(*files.testTable, *saved.test, saved.data);
  const auto testDataset = std::make_shared<Dataset>(makeDataset(test, *saved.test, &saved.data));
  files.testReport = std::make_shared<ImportReport>(std::move(*saved.test));
  return {LoadedRows{dataset, files}, testDataset};
}

void addUnlabelledRows(DataSource& source, const Execution& execution) {
  if (!source.report() || source.report()->rowsWithoutTarget == 0) return;
  try {
    const Reading everyRow(*source.table(), source.import()->options,
                           {source.report()->marks, false}, execution);
    std::get<LoadedRows>(source.rows).files.value().everyRow =
        std::make_shared<Dataset>(makeDataset(everyRow, *source.report()));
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
  if (!(table->layout.namedColumns && expected.namedColumns)) narrowToWidth(expected, *table);
  const auto isTargetInFile = [&](const ColumnReport& column) {
    const auto named = [&](const ColumnReport& own) { return own.name == column.name; };
    return column.role == ColumnRole::Target &&
           (!table->layout.namedColumns || !expected.namedColumns ||
            std::any_of(table->layout.columns.begin(), table->layout.columns.end(), named));
  };
  if (std::none_of(expected.columns.begin(), expected.columns.end(), isTargetInFile))
    return rowsToPredict(*table, options, expected, execution);
  try {
    ImportOptions withTarget = options;
    withTarget.noTarget = false;
    withTarget.keepsBlankTargets = true;
    return rowsToPredict(*table, withTarget, expected, execution);
  } catch (const DataError& error) {
    Dataset data = rowsToPredict(*table, options, expected, execution);
    data.notes.emplace_back("The error was not measured. " + error.message().text());
    return data;
  }
}

}  // namespace bochner
