#pragma once

#include <cstdint>
#include <vector>

#include "core/data/dataset.h"

namespace bochner {

/// A division of a data set's rows into groups.
struct RowGrouping {
  std::vector<Index> groupOfRow{};  ///< Groups are numbered from 0, in the order that they appear.
  Index count = 0;
};

/// Groups the rows by their value in the column. A row whose value is missing is a group by itself.
RowGrouping groupsBy(const Column& column, Index rows);

/// Groups the rows that are equal in every input and in the target.
RowGrouping groupsOfCopies(const Dataset& data);

/// A hash of each row's inputs and target, which is the same for copies.
std::vector<std::uint64_t> hashOfEachRow(const Dataset& data);

}  // namespace bochner
