#pragma once

#include <optional>

#include "core/base/index.h"

namespace bochner {

/// What is to be explained. Columns are counted among the model's input columns, from 0.
struct ExplainView {
  /// The column to show. If absent, it is the most important one or, on the Errors page, the one
  /// that is most correlated with the errors.
  std::optional<Index> column{};
  std::optional<Index> secondColumn{};  ///< A second column, for a heat map of effects.
  /// The class to explain, if there are more than two. If absent, it is a rare class, or else the
  /// last.
  std::optional<Index> shownClass{};

  bool operator==(const ExplainView&) const = default;
};

}  // namespace bochner
