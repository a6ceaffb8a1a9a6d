#pragma once

#include <span>

#include "core/figures/figure.h"

namespace bochner {

/// The figures of one plot, which belong side by side.
struct FigureGroup {
  std::size_t count = 1;
  bool ownRows = false;  ///< Whether each of its figures has a row to itself.
};

/// Breaks the groups' figures, in their order, into rows that make them as large as they can be on
/// a page that is `shape` times as wide as it is high. A group is kept in one row, and apart from
/// others, unless that costs much room. Returns the number of figures in each row.
std::vector<std::size_t> rowLengths(std::span<const FigureGroup> groups, double shape);

struct RowNeed {
  double share = 1;
  std::optional<double> most{};  ///< The most height that the row can use.
};

/// Divides the height among the rows by their shares. What one cannot use goes to those that have
/// no limit, if there are any.
std::vector<double> rowHeights(std::span<const RowNeed> rows, double height);

/// The plots' figures, in the rows that rowLengths() chooses.
Sheet arranged(const std::vector<std::vector<Figure>>& plots, double shape);

/// The most that a figure should be stretched, as its width over its height.
double widestShape(const Figure& figure);

}  // namespace bochner
