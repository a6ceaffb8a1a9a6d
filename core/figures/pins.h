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
  std::string name;
  DecisionMap map;
  /// Whether the fit has been timed with nothing else running. If not, its times may yet be
  /// replaced.
  bool timedAlone = false;
  /// Whether the pin belongs to a step of a lesson, and is removed with that step.
  bool lent = false;

  const MethodFit& result() const { return map.result; }
};

/// Pins as a table. Each cell has its text, and a number to sort by if it is one.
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

/// Tabulates the pins. The less common settings get a column only if the pins differ in them.
PinTable pinTable(std::span<const Pin> pins);

Figure pinnedMap(const Pin& pin);

/// Plots the first pin's scores minus the second's. If their maps are of different data, slices or
/// windows, the figure only says so.
Figure pinnedDifference(const Pin& first, const Pin& second);

/// For each point, whether it is on the Pareto front: whether no other point is at least as low in
/// both coordinates and lower in one.
std::vector<bool> paretoFront(std::span<const Point> points);

/// Plots test error against training time, for the pins that have the same data as the last pin.
Figure pinnedTradeOffs(std::span<const Pin> pins);

}  // namespace bochner
