#pragma once

#include "core/analyses/fits.h"
#include "core/measures/correlated_columns.h"

namespace bochner {

/// What moved one row's prediction, and the training rows that are most like it.
struct RowExplanation {
  struct Neighbour {
    RowPlace row;
    double likeness = 0;  ///< The kernel's value between this row and the explained one.
  };

  RowPlace row;
  std::string response;   ///< The name of the quantity that is explained; see responseOf().
  double typical = 0;     ///< The mean response over some training rows.
  double own = 0;         ///< The response for this row.
  ColumnGroups groups{};  ///< The input columns, with those that go closely together as one.
  /// Each group's Shapley value: what it adds, on average over the orders in which the row's
  /// values could replace a training row's. These add up to own − typical. The vector is empty if
  /// there are more than kMostExplainedColumns columns.
  Vector contributions{};
  Index orders = 0;  ///< How many such orders were sampled.
  std::vector<Neighbour> neighbours{};
};

constexpr Index kMostExplainedColumns = 1000;

/// Explains the prediction of one row. With more than two classes, it explains the class that is
/// predicted.
RowExplanation explainRow(const Setup& setup, const MethodFit& result, RowPlace row,
                          const Execution& execution);

}  // namespace bochner
