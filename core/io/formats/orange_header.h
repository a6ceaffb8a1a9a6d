#pragma once

#include "core/io/formats/table_layout.h"

namespace bochner {

/// Absent unless the rows start as Orange's files do: with a line each of names, types and flags,
/// or with names such as "cD#species".
std::optional<TableLayout> readOrangeHeader(const HeadRows& rows);

}  // namespace bochner
