#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "core/analyses/decision_maps.h"
#include "core/experiments/sweep_axis.h"

namespace bochner {

struct SweepRequest {
  DataSource source;
  Settings settings;
  std::vector<SweepAxis> axes;
  int draws = 1;           ///< Seeds per cell, from the settings' own upward.
  bool validates = false;  ///< Whether validation and training errors are measured too.
  std::optional<MapSettings> maps{};
  bool validatesLogLoss = false;  ///< Even if the settings do not ask for probabilities.

  /// A double, as an absurd grid's would overflow. The last axis runs fastest through the cells.
  double cells() const;
  /// Null if that setting is not varied.
  const SweepAxis* axisOf(const Field& field) const;
  Index positionOf(Index cell, std::size_t axis) const;
  /// Gives the varied settings their values in that cell.
  void applyCell(Settings& varied, Index cell) const;
  Settings settingsOf(Index cell) const;
};

/// Either is absent if there are too few rows, or too little memory, to measure it.
struct ValidationErrors {
  Measures validation{};
  std::optional<double> training{};
};

/// One cell at one seed. If its data could not be prepared, it has none, and every method is
/// refused.
struct SweepRun {
  Index cell = 0;
  int draw = 0;
  Fits fits;
  std::map<const Method*, DecisionMap>
      maps{};  ///< They are made for the first seed, if they are asked for.
  std::map<const Method*, ValidationErrors> errors{};
  bool complete = false;  ///< Otherwise the run comes again, with more validation errors.
};

/// The sweep of one or two settings that the Compare tab plots: with validation, small decision
/// maps and, for one setting, several draws.
SweepRequest plannedSweep(const DataSource& source, const Settings& settings,
                          const std::vector<AxisChoice>& plan, Slice slice, Stages& stages,
                          const Execution& execution);

/// Training error is measured on at most this many rows.
constexpr Index kTrainingErrorRows = 5000;

/// From a few of the cells.
double predictSweepSeconds(const SweepRequest& request, Stages& stages, const Execution& execution);

/// Throws SettingsError, with the grid's size and predicted time, if it has over 10,000 runs or
/// would take over a day. Returns that time.
double requireFeasible(const SweepRequest& request, Stages& stages, const Execution& execution);

/// Runs every cell, in the order that lets the stages reuse most. A cell that fails does not end
/// it. `alreadyDone`, if it is given, marks runs to pass over, by cell·draws + draw.
void sweep(const SweepRequest& request, Stages& stages, const Execution& execution,
           const std::function<void(const SweepRun&)>& onRun,
           const std::vector<bool>& alreadyDone = {});

}  // namespace bochner
