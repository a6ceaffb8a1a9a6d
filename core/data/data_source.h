#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "core/base/execution.h"

namespace bochner {

struct Dataset;
struct Generator;
struct Import;
struct ImportReport;
class Sketch;
struct Table;

/// What is kept from reading a data file, and perhaps a test file, beside their rows.
struct FilesRead {
  std::shared_ptr<const Import> import{};  ///< The files, and the options that they were given.
  std::shared_ptr<const ImportReport> report{};  ///< What was found in reading the data file.
  /// The data file's cells, from which another target or other inputs can be taken without reading
  /// it again.
  std::shared_ptr<const Table> table{};
  std::shared_ptr<const ImportReport> testReport{};  ///< Null if there is no test file.
  std::shared_ptr<const Table> testTable{};          ///< Null if there is no test file.
  /// The data set with its rows whose target is blank, if there are any and they were asked for.
  std::shared_ptr<const Dataset> everyRow{};

  bool operator==(const FilesRead&) const = default;
};

/// A data set in memory.
struct LoadedRows {
  std::shared_ptr<const Dataset> dataset;
  std::optional<FilesRead> files{};  ///< Absent if a program gave the rows.

  bool operator==(const LoadedRows&) const = default;
};

/// Where the rows come from: a generator, a drawing, or a data set.
struct DataSource {
  std::variant<std::monostate, const Generator*, std::shared_ptr<const Sketch>, LoadedRows> rows{};
  /// Rows to test on, in place of some that are held out. Their columns line up with the rest.
  std::shared_ptr<const Dataset> testDataset{};

  /// Each of these is null if the source is of another kind.
  const Generator* generator() const;
  std::shared_ptr<const Sketch> sketch() const;
  std::shared_ptr<const Dataset> dataset() const;
  const FilesRead* files() const;

  /// Each of these is that member of files(), and is null if there are none.
  std::shared_ptr<const Import> import() const { return files() ? files()->import : nullptr; }
  std::shared_ptr<const ImportReport> report() const { return files() ? files()->report : nullptr; }
  std::shared_ptr<const Table> table() const { return files() ? files()->table : nullptr; }
  std::shared_ptr<const Dataset> everyRow() const { return files() ? files()->everyRow : nullptr; }

  bool operator==(const DataSource&) const = default;
};

struct GeneratorSettings {
  Index points = 1000;
  std::optional<double> noise{};  ///< If it is absent, the generator's own is used.

  bool operator==(const GeneratorSettings&) const = default;
};

std::string nameOf(const DataSource& source);
/// The memory that the source's data sets take.
double bytesOf(const DataSource& source);

/// The source's rows, which are generated if need be.
std::shared_ptr<const Dataset> datasetOf(const DataSource& source,
                                         const GeneratorSettings& generated,
                                         const Execution& execution);

}  // namespace bochner
