#pragma once

#include <optional>
#include <set>
#include <string>

namespace bochner {

/// What was found about a table as a whole, beyond the meaning of each cell. It decides the default
/// split and parts of the encoding. Saved files hold it, so that they keep their numbers when the
/// rules for finding it change. Generated and bundled data have none of these traits.
struct Traits {
  /// The column that names subjects, batches or the like, each of which has several rows.
  std::optional<std::string> groupColumn{};
  std::optional<std::string> timeColumn{};  ///< The column of time that the rows are in order of.
  /// Whether many rows are copies of others, and too detailed to be alike by chance.
  bool hasCopies = false;
  bool targetIsCount = false;  ///< Whether the target is whole numbers, none of them negative.
  /// The inputs of numbers that are missing often enough for a model to learn what that means.
  std::set<std::string> columnsWithGaps{};

  bool operator==(const Traits&) const = default;
};

}  // namespace bochner
