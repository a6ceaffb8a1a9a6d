#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "core/analyses/decision_maps.h"
#include "core/experiments/sweep_axis.h"
#include "core/validation/fold_plan.h"

namespace bochner {

struct SweepRequest {
  DataSource source;
  Settings settings;
  std::vector<SweepAxis> axes;
  int draws = 1;           ///< The number of seeds for each cell, from the settings' own upward.
  bool validates = false;  ///< Whether validation and training errors are measured too.
  std::optional<MapSettings> maps{};
  /// Whether the log loss is validated even if the settings do not ask for probabilities.
  bool validatesLogLoss = false;

  /// The number of cells, as a double because an absurd grid's would overflow. The last axis runs
  /// fastest through them.
  double cells() const;
  /// The axis that varies that setting, or null.
  const SweepAxis* axisOf(const Field& field) const;
  Index positionOf(Index cell, std::size_t axis) const;
  /// Gives the varied settings their values in that cell.
  void applyCell(Settings& varied, Index cell) const;
  Settings settingsOf(Index cell) const;
  /// The cell's value on each axis.
  std::vector<SweepAxis> valuesOf(Index cell) const;
  /// The same in words: "ℓ = 0.5, λ = 0.01".
  std::string describe(Index cell) const;
};

/// One method's errors in one cell. Either is absent if there are too few rows, or too little
/// memory, to measure it.
struct CellErrors {
  Measures validation{};
  std::optional<double> training{};
};

/// One cell at one seed. If its data could not be prepared, it has none, and every method is
/// refused.
struct SweepRun {
  Index cell = 0;
  int draw = 0;
  Fits fits;
  /// The decision maps, which are made for the first seed if they are asked for.
  std::map<const Method*, DecisionMap> maps{};
  std::map<const Method*, CellErrors> errors{};
  std::optional<FoldPlan> folds{};  ///< The folds that the validation errors were measured on.
  bool complete = false;            ///< If it is not, the run comes again with more errors.
};

/// The sweep of one or two settings that the Compare tab plots: with validation, small decision
/// maps and, for one setting, several draws.
SweepRequest plannedSweep(const DataSource& source, const Settings& settings,
                          const std::vector<AxisChoice>& plan, Slice slice, Stages& stages,
                          const Execution& execution);

/// Training error is measured on at most this many rows.
constexpr Index kTrainingErrorRows = 5000;

/// The time that the whole sweep will take, predicted from a few of its cells.
double predictSweepSeconds(const SweepRequest& request, Stages& stages, const Execution& execution);

/// Throws SettingsError if a setting is varied twice, or is a parameter that no cell's kernel has.
void requireSensibleAxes(const SweepRequest& request);

/// Throws SettingsError, with the grid's size and predicted time, if it has over 10,000 runs or
/// would take over a day. Returns that time.
double requireFeasible(const SweepRequest& request, Stages& stages, const Execution& execution);

/// Runs every cell, in the order that lets the stages reuse most. A cell that fails does not end
/// it. `alreadyDone`, if it is given, marks runs to pass over, by cell·draws + draw.
void sweep(const SweepRequest& request, Stages& stages, const Execution& execution,
           const std::function<void(const SweepRun&)>& onRun,
           const std::vector<bool>& alreadyDone = {});

}  // namespace bochner
