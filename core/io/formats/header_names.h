#pragma once

#include "core/io/formats/head_row.h"

namespace bochner {

/// Names may look like numbers: years, dates or wavelengths. Down to the first row of data, this
/// makes words of the cells of a row whose numbers are all unlike those of `body` in such a way.
void findNamesAmongNumbers(HeadRows& rows, const HeadRows& body);

// A header may have two rows, in which a name above spans the blanks to its right.

/// For names from the upper row: a name that spans several columns gains each one's lower name.
void addNamesBelow(std::vector<std::string>& names, const HeadRow& lower);

/// For names from the lower row: a blank takes the name above, and a repeated one gains it.
void addGroupsAbove(std::vector<std::string>& names, const HeadRow& upper);

}  // namespace bochner
