#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/base/index.h"

namespace bochner {

/// What is to be explained. Columns are counted among the model's input columns, from 0.
struct ExplainView {
  enum class Page { Inputs, Errors, Threshold };
  static constexpr std::array<std::string_view, 3> kPageIds{"inputs", "errors", "threshold"};

  Page page = Page::Inputs;
  /// Absent: the one that matters most or, for errors, the one that they follow most.
  std::optional<Index> column{};
  std::optional<Index> secondColumn{};  ///< For a heat map of effects.
  std::optional<Index> shownClass{};    ///< Among more than two. Absent: a rare one, or the last.

  bool operator==(const ExplainView&) const = default;
};

}  // namespace bochner
