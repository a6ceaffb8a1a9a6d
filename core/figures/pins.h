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
  bool timedAlone = false;  ///< Otherwise its times may yet be bettered.
  bool lent = false;        ///< It belongs to a step of a lesson, and goes with that.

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
    bool differs = false;  ///< It is a setting, and the pins do not agree on it.
  };

  std::vector<Column> columns;
};

/// Rarer settings get a column only if the pins differ in them.
PinTable pinTable(std::span<const Pin> pins);

Figure pinnedMap(const Pin& pin);

/// The first's score less the second's; or, if their maps show different things, a figure that says
/// so.
Figure pinnedDifference(const Pin& first, const Pin& second);

/// Which points no other beats in both coordinates, where less is better.
std::vector<bool> bestTradeOffs(std::span<const Point> points);

/// Test error against training time, for the pins of the last one's data.
Figure pinnedTradeOffs(std::span<const Pin> pins);

}  // namespace bochner
