#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/base/execution.h"

namespace bochner {

struct Dataset;
struct Generator;
struct Import;
struct ImportReport;
class Sketch;
struct Table;

/// Where the rows come from: one of a generator, a data set that was read, and a sketch.
struct DataSource {
  const Generator* generator = nullptr;
  std::shared_ptr<const Dataset> dataset{};
  std::shared_ptr<const Dataset> testDataset{};  ///< Optional; its columns line up with the rest.

  std::shared_ptr<const Import> import{};  ///< How the data set was read.
  std::shared_ptr<const Sketch> sketch{};
  std::shared_ptr<const ImportReport> report{};  ///< What was found in reading the data set.

  /// The data set with its rows whose target is blank, if there are any and they were asked for.
  std::shared_ptr<const Dataset> everyRow{};

  /// The files' cells, from which another target or other inputs can be taken without reading
  /// again.
  std::shared_ptr<const Table> table{};
  std::shared_ptr<const Table> testTable{};
  std::shared_ptr<const ImportReport> testReport{};

  bool operator==(const DataSource&) const = default;
};

struct GeneratorSettings {
  Index points = 1000;
  std::optional<double> noise{};  ///< Absent: the generator's own.

  bool operator==(const GeneratorSettings&) const = default;
};

std::string nameOf(const DataSource& source);
/// The memory that its data sets take.
double bytesOf(const DataSource& source);

/// The source's rows, which are generated if need be.
std::shared_ptr<const Dataset> datasetOf(const DataSource& source,
                                         const GeneratorSettings& generated,
                                         const Execution& execution);

}  // namespace bochner
