#pragma once

#include "core/io/formats/head_row.h"

namespace bochner {

/// Whether the field is a word such as Total, Mean or Max.
bool namesAStatistic(std::string_view field);

/// Whether the row's numbers are the statistic that its first field names, or else the total, of
/// the rows that the table has so far.
bool summarises(Record row, const Table& table);

}  // namespace bochner
