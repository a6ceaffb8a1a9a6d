#pragma once

#include "core/io/formats/head_row.h"

namespace bochner {

/// Whether the field is a word such as Total, Mean or Max.
bool namesAStatistic(std::string_view field);

/// Whether `row` is a summary of the rows that `table` has so far: whether its numbers equal the
/// statistic that its first field names or, if it names none, their columns' totals.
bool summarises(Record row, const Table& table);

}  // namespace bochner
