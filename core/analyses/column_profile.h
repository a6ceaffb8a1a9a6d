#pragma once

#include <string_view>

#include "core/base/execution.h"
#include "core/base/geometry.h"
#include "core/data/dataset.h"

namespace bochner {

/// Counts in equal bins over `range` or, if there are `labels`, of the commonest categories.
struct Histogram {
  std::vector<Index> counts{};
  Interval range{};
  std::vector<std::string> labels{};
};

/// What one column of a data set holds.
struct ColumnProfile {
  enum class Role { Input, Target, LeftOut };

  std::string_view roleName() const;
  /// "number", "date", "category", "text" or "empty".
  std::string_view typeName() const;
  /// A summary such as "18 to 80" or "3 categories" or, for a column of text, an example cell.
  std::string describeValues() const;

  const Column* column = nullptr;
  Role role = Role::Input;
  Index missing = 0;
  Interval values{};  ///< The range of the column's numbers or dates.
  Histogram histogram{};
};

/// A profile of every column, in the order of the file. The profiles point into `data`, which this
/// keeps alive.
struct ColumnProfiles {
  std::shared_ptr<const Dataset> data;
  std::vector<ColumnProfile> columns{};
};

ColumnProfiles profileColumns(std::shared_ptr<const Dataset> data, const Execution& execution);

}  // namespace bochner
