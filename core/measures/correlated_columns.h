#pragma once

#include "core/data/prepared_data.h"

namespace bochner {

/// A division of the input columns into groups, each in ascending order, and in the order of their
/// first columns.
using ColumnGroups = std::vector<std::vector<Index>>;

/// Columns that go this closely together cannot be changed one at a time without leaving the data.
constexpr double kCloseCorrelation = 0.8;
/// Columns that go this closely together are near copies of each other.
constexpr double kNearCopyCorrelation = 0.999;

/// Groups the columns so that, within a group, every pair's correlation on the training rows is at
/// least `least` in size. Only numbers and columns of two categories have a correlation. In very
/// wide data, or with very few rows, every column is left by itself.
ColumnGroups correlatedColumns(const PreparedData& data, double least);

/// The columns' names, joined by " + ".
std::string nameOfGroup(const std::vector<Index>& group, const Encoder& encoder);

}  // namespace bochner
