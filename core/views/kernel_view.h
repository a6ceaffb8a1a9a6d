#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/base/geometry.h"
#include "core/base/index.h"
#include "core/solvers/core_set.h"

namespace bochner {

/// What the Kernel tab looks at.
struct KernelView {
  enum class Page { Shape, Draws, Matrices, Bounds, Design, Terms, Evidence };
  static constexpr std::array<std::string_view, 7> kPageIds{"shape",  "draws", "matrices", "bounds",
                                                            "design", "terms", "evidence"};

  Page page = Page::Shape;
  std::optional<Point> probe{};  ///< Absent: the middle of the data.
  Index draw = 1;  ///< The draw that is shown alone, counted from 1. At most D is used.
  std::optional<double> frame{};  ///< If it is set, the Shape page keeps the axes of this ℓ.

  bool operator==(const KernelView&) const = default;
};

}  // namespace bochner
