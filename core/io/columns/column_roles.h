#pragma once

#include "core/io/columns/column_reader.h"

namespace bochner {

/// Why the column is no input, in a few words; empty if it is one.
std::string reasonToLeaveOut(const ColumnReader& column);

struct TargetChoice {
  Index column = 0;
  std::string reason{};             ///< Such as "the last column".
  bool surprising = false;          ///< Whether the user should be told unasked.
  std::optional<Index> likelier{};  ///< Another column, whose name suggests that it is the target.
};

/// The column that the file names as its target, or else the last that can be one. `chosen` has the
/// roles that the user gave.
TargetChoice defaultTarget(const Reading& reading, const std::map<Index, ColumnRole>& chosen);

}  // namespace bochner
