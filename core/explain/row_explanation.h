#pragma once

#include "core/analyses/fits.h"

namespace bochner {

/// What moved one row's prediction, and the training rows that are most like it.
struct RowExplanation {
  struct Neighbour {
    RowPlace row;
    double likeness = 0;  ///< The kernel's value.
  };

  RowPlace row;
  std::string response;  ///< The name of what is explained.
  double typical = 0;    ///< Its mean over some training rows.
  double own = 0;
  /// Each input column's Shapley value: what it adds, on average over the orders in which the row's
  /// values could replace a training row's. They add up to `own` less `typical`. There are none
  /// past kMostExplainedColumns.
  Vector contributions{};
  Index orders = 0;  ///< That were sampled.
  std::vector<Neighbour> neighbours{};
};

constexpr Index kMostExplainedColumns = 1000;

/// For more than two classes, it explains the one that is predicted.
RowExplanation explainRow(const Setup& setup, const MethodFit& result, RowPlace row,
                          const Execution& execution);

}  // namespace bochner
