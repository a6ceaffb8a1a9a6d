#pragma once

#include "core/io/formats/head_row.h"

namespace bochner {

/// Finds a header whose names look like numbers, such as years, dates or wavelengths. If a row
/// above the data has numbers that are unlike those of their columns in `body`, its numeric cells
/// are changed to words, so that it will be taken for the header.
void findNamesAmongNumbers(HeadRows& rows, const HeadRows& body);

// A header may have two rows, in which a name above spans the blanks to its right.

/// Extends `names`, which came from the upper row: a name that spans several columns has each
/// column's name from `lower` appended.
void addNamesBelow(std::vector<std::string>& names, const HeadRow& lower);

/// Extends `names`, which came from the lower row: a blank takes the name in `upper`, and a
/// repeated name has that put before it.
void addGroupsAbove(std::vector<std::string>& names, const HeadRow& upper);

}  // namespace bochner
