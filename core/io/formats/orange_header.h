#pragma once

#include "core/io/formats/table_layout.h"

namespace bochner {

/// Reads a header in the format of the Orange data-mining program: a line each of names, types and
/// flags, or names with prefixes such as "cD#species". The result is absent if the rows have no
/// such header.
std::optional<TableLayout> readOrangeHeader(const HeadRows& rows);

}  // namespace bochner
