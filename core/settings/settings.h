#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/base/index.h"
#include "core/data/data_settings.h"
#include "core/learn/solver.h"
#include "core/settings/method.h"

namespace bochner {

struct Dataset;
struct Generator;
struct Import;
struct ImportReport;
struct Kernel;
class Sketch;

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

  bool operator==(const DataSource&) const = default;
};

struct GeneratorSettings {
  Index points = 1000;
  std::optional<double> noise{};  ///< Absent: the generator's own.

  bool operator==(const GeneratorSettings&) const = default;
};

/// For learning with few labels, or none.
struct UnlabelledSettings {
  Index components = 2;
  Index clusters = 2;
  double labelledFraction = 1;
  double smoothness = 1;

  bool operator==(const UnlabelledSettings&) const = default;
};

/// Everything that a user chooses about a run. fields.h has each one's name, range and meaning.
struct Settings {
  /// The Gaussian kernel, with Fourier features beside exact ridge.
  Settings();

  GeneratorSettings generated;
  DataSettings data;
  const Kernel* kernel;
  std::optional<double> lengthScale;  ///< Absent: auto.
  std::vector<const Method*> methods;
  Index draws = 256;
  std::uint32_t seed = 0;
  double lambda = 0.1;
  Solver solver = Solver::Auto;
  double cost = 1;
  double epsilon = 0.1;
  Index exactRows = 10'000;
  std::optional<int> threads;  ///< Absent: all cores.

  UnlabelledSettings unlabelled;

  bool uses(const Method& method) const;

  /// Adds or removes a method, and puts the methods in their standard order.
  void setUses(const Method& method, bool used);

  int threadCount() const;

  bool operator==(const Settings&) const = default;
};

/// What is learned, and how: the state that undo restores.
struct Document {
  DataSource source;
  Settings settings;

  /// Two moons with the Laplacian kernel, which both of the paper's maps can approximate.
  static Document opening();

  bool operator==(const Document&) const = default;
};

/// OpenBLAS serves only so many callers at once.
constexpr int kMostThreads = 64;

}  // namespace bochner
