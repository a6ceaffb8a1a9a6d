#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/analyses/decision_maps.h"
#include "core/data/dataset.h"
#include "core/figures/figure.h"

namespace bochner {

/// One method's fit, kept to compare with others.
struct Pin {
  std::string name;  ///< The name that the user gave it, if any.
  DecisionMap map;
  /// Whether the fit has been timed with nothing else running. If not, its times may yet be
  /// replaced.
  bool timedAlone = false;
  /// Whether the pin belongs to a step of a lesson, and is removed with that step.
  bool lent = false;

  const MethodFit& result() const { return map.result; }
};

/// The pins of one run, which differ only in their method.
struct PinnedRun {
  /// The user's name for it or, if it has none, the settings in which it differs from other runs.
  std::string title;
  std::vector<std::size_t> pins;  ///< Their positions among all the pins.
};

std::vector<PinnedRun> pinnedRuns(std::span<const Pin> pins);

/// Whether two maps are of the same data and settings, whatever their methods.
bool areOfOneRun(const Setup& a, const Setup& b);

/// Pinned runs as a table. Each cell has its text, and a number to sort by if it is one.
struct PinTable {
  struct Cell {
    std::string text;
    std::optional<double> number{};
  };
  struct Column {
    std::string heading;
    std::vector<Cell> cells;
    bool differs = false;  ///< Whether the column is a setting on which the pins differ.
  };

  std::vector<Column> columns;
};

/// A row for each run. The less common settings get a column only if the runs differ in them.
PinTable pinTable(std::span<const Pin> pins);

/// The maps of the runs that have a `chosen` pin, or else of the latest, with a row for each run
/// and a column for each method. Two chosen runs also get their difference. The `present` maps, if
/// they are given and no run is chosen, are the last row.
Figure pinnedMaps(std::span<const Pin> pins, std::span<const std::size_t> chosen,
                  const DecisionMaps* present);

/// For each point, whether it is on the Pareto front: whether no other point is at least as low in
/// both coordinates and lower in one.
std::vector<bool> paretoFront(std::span<const Point> points);

/// Plots test error against training time, for the pins that have the same data as the last pin.
Figure pinnedTradeOffs(std::span<const Pin> pins);

}  // namespace bochner
